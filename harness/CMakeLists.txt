add_room(harness LIBRARIES toolchain pdp8 i8080 oracle corpus mutants reports
         Boost::headers CLI11::CLI11 PkgConfig::xxhash)
target_compile_definitions(harness PUBLIC ASSAY_VERSION="${PROJECT_VERSION}")

add_executable(assay main.cc)
target_link_libraries(assay PRIVATE harness)
if(NOT ASSAY_SANITIZE)
  # The package must start on Debian 12, whose own libstdc++ is older than the compiler's.
  target_link_options(assay PRIVATE -static-libstdc++)
endif()
add_dependencies(assay smith80)  # The reference for cpm runs it.
add_dependencies(programs assay)
if(ASSAY_TESTS AND TARGET harness_test)
  add_dependencies(harness_test programs)
endif()
