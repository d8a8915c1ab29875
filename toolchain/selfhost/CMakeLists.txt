# smith as a corpus case: its sources and a small runtime, compiled to assembly and no further.
set(case ${PROJECT_BINARY_DIR}/share/assay/built/smith)
file(MAKE_DIRECTORY ${case})

get_target_property(sources toolchain SOURCES)
list(APPEND sources main.cc)
file(GLOB runtime CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/toolchain runtime/*.cc)

# Each folder is compiled as one unit, since most of the time would go to the library's headers.
foreach(source IN LISTS sources runtime)
  cmake_path(GET source PARENT_PATH folder)
  string(REGEX REPLACE "/$" "" unit "smith/${folder}")
  string(REPLACE "/" "-" unit ${unit})
  list(APPEND units ${unit})
  string(APPEND includes_of_${unit} "#include \"toolchain/${source}\"\n")
endforeach()
list(REMOVE_DUPLICATES units)

# The runtime has no thread-local storage for a stack protector, and none of glibc's checked calls.
set(flags -std=c++23 -O1 -fno-pie -fno-exceptions -fno-rtti -fno-asynchronous-unwind-tables
          -fno-threadsafe-statics -fno-stack-protector -U_FORTIFY_SOURCE)
foreach(unit IN LISTS units)
  file(CONFIGURE OUTPUT ${unit}.cc CONTENT "${includes_of_${unit}}")
  add_custom_command(
    OUTPUT ${case}/${unit}.s
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${CMAKE_CXX_COMPILER} ${flags} -I${PROJECT_SOURCE_DIR}
            -MD -MF ${unit}.d -S ${unit}.cc -o ${case}/${unit}.s
    DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/${unit}.cc
    DEPFILE ${unit}.d
    COMMENT "Compiling ${unit} to assembly"
    VERBATIM)
  list(APPEND assembly ${case}/${unit}.s)
endforeach()

# The case is found by its case.toml, so that comes last.
list(JOIN units ".s\", \"" unit_list)
configure_file(case/case.toml.in case.toml @ONLY)
set(case_files ${CMAKE_CURRENT_SOURCE_DIR}/case/input.s ${CMAKE_CURRENT_SOURCE_DIR}/case/input.ld
               ${CMAKE_CURRENT_BINARY_DIR}/case.toml)
add_custom_command(OUTPUT ${case}/case.toml COMMAND ${CMAKE_COMMAND} -E copy ${case_files} ${case}
                   DEPENDS ${case_files} ${assembly} VERBATIM)
add_custom_target(smith_case DEPENDS ${case}/case.toml)
add_dependencies(programs smith_case)
set_target_properties(smith_case PROPERTIES EXCLUDE_FROM_ALL FALSE)
install(DIRECTORY ${case} DESTINATION share/assay/built)
