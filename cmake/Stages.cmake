# playproof_stage(NAME [USES stage...] [PACKAGES pkg-config-name...] [EXCEPT file...])
# The library playproof_NAME, from every .cpp file below the calling folder.
function(playproof_stage name)
  cmake_parse_arguments(PARSE_ARGV 1 stage "" "" "USES;PACKAGES;EXCEPT")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(REMOVE_ITEM sources "" ${stage_EXCEPT})
  add_library(playproof_${name} STATIC ${sources})
  target_include_directories(playproof_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(playproof_${name} PRIVATE ${PLAYPROOF_WARNINGS})
  list(TRANSFORM stage_USES PREPEND playproof_)
  target_link_libraries(playproof_${name} PUBLIC ${stage_USES})
  if(stage_PACKAGES)
    playproof_link_packages(playproof_${name} ${stage_PACKAGES})
  endif()
  set_property(GLOBAL APPEND PROPERTY PLAYPROOF_STAGES playproof_${name})
endfunction()

function(playproof_link_packages target)
  pkg_check_modules(${target}_packages REQUIRED QUIET IMPORTED_TARGET GLOBAL ${ARGN})
  target_link_libraries(${target} PUBLIC PkgConfig::${target}_packages)
endfunction()

# playproof_late_library(STAGE MACRO PACKAGE)
# Gives the stage that package's headers, and in MACRO the name of its file, for a `LateLibrary`.
function(playproof_late_library stage macro package)
  pkg_check_modules(${macro} REQUIRED QUIET ${package})
  list(GET ${macro}_LINK_LIBRARIES 0 link)
  file(REAL_PATH ${link} library)
  string(REGEX MATCH "[^/]+(\\.so\\.[0-9]+|\\.dylib)" file_name ${library})
  target_include_directories(playproof_${stage} SYSTEM PUBLIC ${${macro}_INCLUDE_DIRS})
  target_compile_definitions(playproof_${stage} PRIVATE ${macro}="${file_name}")
  set_property(GLOBAL APPEND PROPERTY PLAYPROOF_LATE_LIBRARIES ${library})
endfunction()

# playproof_embed(STAGE FUNCTION FOLDER)
# Compiles every file below FOLDER into the stage, as `EmbeddedFolder playproof::FUNCTION()`.
function(playproof_embed stage function folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  # The list is a dependency too, so that a deleted file leaves the program.
  file(CONFIGURE OUTPUT ${source}.list CONTENT "${files}" @ONLY)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -Dfolder=${folder} -Dfunction=${function} -Dsource=${source} -P ${script}
    DEPENDS ${files} ${source}.list ${script}
    VERBATIM)
  target_sources(playproof_${stage} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
