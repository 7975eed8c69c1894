# Run while installing, with ${playproof}, ${mandir} and ${datadir} set.
function(install_shell_help kind file)
  cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/")
  cmake_path(GET file PARENT_PATH folder)
  message(STATUS "Installing: $ENV{DESTDIR}${file}")
  file(MAKE_DIRECTORY "$ENV{DESTDIR}${folder}")
  if(file MATCHES "\\.gz$")
    set(compress COMMAND gzip -9n)
  endif()
  execute_process(COMMAND "${playproof}" shell-help ${kind} ${compress}
                  OUTPUT_FILE "$ENV{DESTDIR}${file}" COMMAND_ERROR_IS_FATAL ANY)
  file(CHMOD "$ENV{DESTDIR}${file}" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
  set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} "${file}" PARENT_SCOPE)
endfunction()

# Debian's zsh looks in one folder for packages, and in another for all else.
if(CMAKE_INSTALL_PREFIX MATCHES "(^|/)usr$")
  set(zsh_folder vendor-completions)
else()
  set(zsh_folder site-functions)
endif()

install_shell_help(man "${mandir}/man1/playproof.1.gz")
install_shell_help(bash "${datadir}/bash-completion/completions/playproof")
install_shell_help(zsh "${datadir}/zsh/${zsh_folder}/_playproof")
install_shell_help(fish "${datadir}/fish/vendor_completions.d/playproof.fish")
