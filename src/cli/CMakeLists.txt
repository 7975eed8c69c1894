playproof_stage(cli USES app doctor serve EXCEPT main.cpp)
target_compile_definitions(playproof_cli PRIVATE PLAYPROOF_VERSION="${PROJECT_VERSION}")

# The table of commands is the list of files in commands/.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/commands commands/*.cpp)
list(TRANSFORM commands REPLACE "(.*)\\.cpp" "COMMAND(\\1_command)")
list(JOIN commands "\n" commands)
file(CONFIGURE OUTPUT command_list.inc CONTENT "${commands}\n")
target_include_directories(playproof_cli PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_executable(playproof main.cpp)
target_compile_options(playproof PRIVATE ${PLAYPROOF_WARNINGS})
target_link_libraries(playproof PRIVATE playproof_cli)
# The loader looks for each symbol in every library in turn, so those that have most go first.
if(LINUX AND NOT PLAYPROOF_SANITIZE)
  find_library(PLAYPROOF_CRYPTO crypto)
  target_link_options(playproof PRIVATE
    LINKER:--push-state,--no-as-needed,-lc,-lstdc++,-lglib-2.0$<$<BOOL:${PLAYPROOF_CRYPTO}>:,-lcrypto>,--pop-state)
endif()
set_target_properties(playproof PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
