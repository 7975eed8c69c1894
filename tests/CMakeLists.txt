# Each folder here is one program, test_<folder>, and each of its *_test.cpp files one CTest test.
# A folder named after a stage links that stage; any other links them all.

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC playproof_load)
# Tests spend their time in the product, so optimising them only slows the build.
target_compile_options(test_support PUBLIC -O0)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "PLAYPROOF_REPOSITORY=\"${PROJECT_SOURCE_DIR}\";PLAYPROOF_BUILD=\"${PROJECT_BINARY_DIR}\"")
set_target_properties(test_support PROPERTIES UNITY_BUILD OFF)

get_property(all_stages GLOBAL PROPERTY PLAYPROOF_STAGES)
add_custom_target(all_tests)

# The play side, with its jumps, signals and arena, and all that parses a user's file.
set(sanitized_areas script rules bots training runs playtest lab checking balancing base spreadsheet
    load finished faces audit)
add_custom_target(sanitized_tests)

file(GLOB test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
foreach(test_file IN LISTS test_files)
  cmake_path(GET test_file PARENT_PATH area)
  if(NOT TARGET test_${area})
    file(GLOB sources CONFIGURE_DEPENDS ${area}/*.cpp)
    add_executable(test_${area} ${sources})
    if(TARGET playproof_${area})
      target_link_libraries(test_${area} PRIVATE test_support playproof_${area})
    else()
      target_link_libraries(test_${area} PRIVATE test_support ${all_stages})
      add_dependencies(test_${area} playproof)
    endif()
    add_dependencies(all_tests test_${area})
  endif()
  string(REGEX REPLACE "_test\\.cpp$" "" test_name ${test_file})
  add_test(NAME ${test_name} COMMAND test_${area} --source-file=*/${test_file})
  set_tests_properties(${test_name} PROPERTIES
    ENVIRONMENT PLAYPROOF_INVARIANTS=1 FAIL_REGULAR_EXPRESSION "test cases: +0 \\|" TIMEOUT 900)
  if(area IN_LIST sanitized_areas)
    add_dependencies(sanitized_tests test_${area})
    set_tests_properties(${test_name} PROPERTIES LABELS sanitized)
  endif()
endforeach()

# The tests of the platform, and those that rest on its timer, again without Linux's extras.
add_executable(test_plain_posix
  base/platform_test.cpp rules/limits_test.cpp ${PROJECT_SOURCE_DIR}/src/base/platform.cpp)
set_target_properties(test_plain_posix PROPERTIES UNITY_BUILD OFF)
target_compile_definitions(test_plain_posix PRIVATE PLAYPROOF_PLAIN_POSIX)
target_link_libraries(test_plain_posix PRIVATE test_support playproof_rules)
add_test(NAME base/plain_posix COMMAND test_plain_posix)
set_tests_properties(base/plain_posix PROPERTIES ENVIRONMENT PLAYPROOF_INVARIANTS=1)

# Node runs the tests of the page, in Chromium, and those of the promises to earlier releases.
file(GLOB page_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.js)
foreach(test_file IN LISTS page_tests)
  string(REGEX REPLACE "_test\\.js$" "" test_name ${test_file})
  add_test(NAME ${test_name} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${test_file})
  set_tests_properties(${test_name} PROPERTIES
    ENVIRONMENT "PLAYPROOF_INVARIANTS=1;PLAYPROOF=$<TARGET_FILE:playproof>" TIMEOUT 900)
endforeach()
