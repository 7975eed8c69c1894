cmake_minimum_required(VERSION 3.25)
project(playproof VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Check a tabletop game by playing it, then print it")

option(PLAYPROOF_TESTS "Build the tests" OFF)
option(PLAYPROOF_WERROR "Treat warnings in src/ as errors" OFF)
option(PLAYPROOF_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(PLAYPROOF_FUZZ "Build the libFuzzer targets, as fuzz/run does" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Stages.cmake)

file(GLOB stage_lists CONFIGURE_DEPENDS src/*/CMakeLists.txt)
foreach(stage_list IN LISTS stage_lists)
  cmake_path(GET stage_list PARENT_PATH stage_folder)
  add_subdirectory(${stage_folder})
endforeach()

if(PLAYPROOF_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(reference)
endif()

if(PLAYPROOF_TESTS OR PLAYPROOF_FUZZ)
  add_subdirectory(fuzz)
endif()

include(cmake/Install.cmake)
