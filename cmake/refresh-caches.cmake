# Runs at the end of an installation. A staged one leaves the caches to the package manager.
if(NOT "$ENV{DESTDIR}" STREQUAL "")
  return()
endif()
get_filename_component(share "${share}" ABSOLUTE BASE_DIR "${CMAKE_INSTALL_PREFIX}")

# The window cannot start without its schemas, but it can without the rest.
execute_process(COMMAND "${compile_schemas}" "${share}/glib-2.0/schemas" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND update-mime-database "${share}/mime" ERROR_QUIET)
execute_process(COMMAND update-desktop-database "${share}/applications" ERROR_QUIET)
if(EXISTS "${share}/icons/hicolor/icon-theme.cache")
  execute_process(COMMAND gtk-update-icon-cache --quiet --force --ignore-theme-index
                          "${share}/icons/hicolor")
endif()
