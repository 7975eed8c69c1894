playproof_stage(script USES base)

# Calls into a shared Lua cost a tenth of all play, so its archive is taken where there is one.
pkg_check_modules(lua REQUIRED QUIET lua5.4)
find_library(PLAYPROOF_LUA NAMES liblua5.4.a ${lua_LIBRARIES} HINTS ${lua_LIBDIR} REQUIRED)
target_include_directories(playproof_script SYSTEM PUBLIC ${lua_INCLUDE_DIRS})
target_link_libraries(playproof_script PUBLIC ${PLAYPROOF_LUA} ${CMAKE_DL_LIBS})
