# Writes the schemas, the editor annotations and the manual's reference tables from the program's
# own declarations. It is a tool for developers: scripts/reference runs it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(write_reference ${sources})
get_property(all_stages GLOBAL PROPERTY PLAYPROOF_STAGES)
target_link_libraries(write_reference PRIVATE ${all_stages})
target_compile_options(write_reference PRIVATE -O0 ${PLAYPROOF_WARNINGS})
set_target_properties(write_reference PROPERTIES
  UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_test(NAME reference/fresh COMMAND write_reference --check ${PROJECT_SOURCE_DIR})
