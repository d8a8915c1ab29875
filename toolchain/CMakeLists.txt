add_room(toolchain EXCLUDE "^(pdp8|i8080|selfhost)/")

# add_smith_program(NAME SOURCE LIBRARY): a program that users run, such as smith.
function(add_smith_program name source library)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${library})
  target_compile_options(${name} PRIVATE -fno-exceptions -fno-rtti)
  if(NOT ASSAY_SANITIZE)
    # On a small input, loading shared libraries would take longer than the work.
    # So does mapping pages, of which these flags leave fewer.
    target_link_options(${name} PRIVATE -static LINKER:--gc-sections,-z,noseparate-code)
  endif()
  add_dependencies(programs ${name})
  install(TARGETS ${name})
endfunction()

target_compile_options(toolchain PRIVATE -fno-exceptions -fno-rtti -ffunction-sections)
if(NOT ASSAY_SANITIZE)
  # Vector loads of fields that were just stored one by one would stall, and `rep stos`, which gcc
  # would clear each instruction's fields with, is slow to start.
  target_compile_options(toolchain PRIVATE $<$<CONFIG:Release>:-O3 -fno-tree-vectorize>
    $<$<CXX_COMPILER_ID:GNU>:-mstringop-strategy=libcall>)
endif()
add_smith_program(smith main.cc toolchain)
add_subdirectory(pdp8)
add_subdirectory(i8080)
add_subdirectory(selfhost)
