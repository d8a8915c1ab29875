add_room(corpus EXCLUDE "^(programs|runtime)/"
         LIBRARIES Zydis::Zydis tomlplusplus::tomlplusplus fmt::fmt)

# assay finds its data relative to itself, in the build tree as when installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/assay)
foreach(folder programs runtime)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder}
       ${PROJECT_BINARY_DIR}/share/assay/${folder} SYMBOLIC)
endforeach()
