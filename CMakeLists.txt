cmake_minimum_required(VERSION 4.4)
project(assay VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Differential verification harness for assemblers and linkers")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "assay needs GCC 16 or later, and this is ${CMAKE_CXX_COMPILER_VERSION}")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # There are none, and scanning reads every source twice.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

option(CMAKE_UNITY_BUILD "Compile each folder as one unit: several times quicker from scratch" ON)
option(ASSAY_TESTS "Build the tests" ON)
option(ASSAY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ASSAY_FUZZ "Build the libFuzzer targets; needs clang" OFF)

# Designated initialisers leave the other members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)
# Position-dependent programs have nothing to relocate at start-up.
add_compile_options(-fno-pie)
add_link_options(-no-pie)
if(ASSAY_SANITIZE)
  # vptr needs the RTTI that smith does without.
  add_compile_options(-Og -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(ASSAY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(GNUInstallDirs)
include(cmake/Libraries.cmake)
include(cmake/Unicorn.cmake)
include(cmake/Rooms.cmake)
enable_testing()

# What users run; each folder adds its own.
add_custom_target(programs)

add_subdirectory(toolchain)
add_subdirectory(oracle)
add_subdirectory(corpus)
add_subdirectory(mutants)
add_subdirectory(reports)
add_subdirectory(harness)

include(cmake/Install.cmake)
