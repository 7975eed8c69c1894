# `cmake --install` and `cpack`. The program carries its layouts and starter game inside itself, so
# it runs from wherever it is put.
include(GNUInstallDirs)

install(TARGETS playproof)
install(DIRECTORY schemas lua DESTINATION ${CMAKE_INSTALL_DATADIR}/playproof)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
# These are compiled into the program, so their licences go with it.
foreach(package liblua5.4-dev libcli11-dev libicu-dev libtomlplusplus-dev nlohmann-json3-dev wamerican)
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  install(FILES ${licence} DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright.${package} OPTIONAL)
endforeach()

# The program writes its own man page and completions. That is done while installing, so that
# building only the target `playproof` is enough.
install(CODE "set(playproof \"$<TARGET_FILE:playproof>\")
  set(mandir \"${CMAKE_INSTALL_MANDIR}\")
  set(datadir \"${CMAKE_INSTALL_DATADIR}\")")
install(SCRIPT packaging/ShellHelp.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The Playproof project")
set(CPACK_PACKAGE_DESCRIPTION_FILE ${PROJECT_SOURCE_DIR}/packaging/description.txt)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
# Libraries are found from the program itself, but for those that it loads late. Fonts and
# hyphenation patterns are those that a build installs.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
file(STRINGS scripts/packages/build.txt fonts REGEX "^(fonts|hyphen)-")
list(JOIN fonts ", " fonts)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcurl4, libpoppler-glib8, libtiff6, ${fonts}")
include(CPack)

# For scripts/bundle, which cannot see these in the program.
get_property(late_libraries GLOBAL PROPERTY PLAYPROOF_LATE_LIBRARIES)
list(REMOVE_DUPLICATES late_libraries)
list(JOIN late_libraries "\n" late_libraries)
file(CONFIGURE OUTPUT late_libraries.txt CONTENT "${late_libraries}\n")
