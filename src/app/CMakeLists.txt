playproof_stage(app)
playproof_late_library(app PLAYPROOF_LIBCURL libcurl)

# The jobs join every stage before them.
file(GLOB stages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src
     ${PROJECT_SOURCE_DIR}/src/*/CMakeLists.txt)
list(TRANSFORM stages REPLACE "(.*)/CMakeLists.txt" "playproof_\\1")
list(REMOVE_ITEM stages playproof_app playproof_play playproof_serve playproof_cli)
target_link_libraries(playproof_app PUBLIC ${stages})

# What `playproof new` writes.
playproof_embed(app template_files ${PROJECT_SOURCE_DIR}/templates)
playproof_embed(app example_files ${PROJECT_SOURCE_DIR}/examples)
playproof_embed(app schema_files ${PROJECT_SOURCE_DIR}/schemas)
playproof_embed(app lua_api_files ${PROJECT_SOURCE_DIR}/lua)
