add_layer(ui state PkgConfig::GTK)
target_precompile_headers(ui PRIVATE <adwaita.h>)
target_compile_definitions(ui PUBLIC
  APP_ID="${APP_ID}" RESOURCE_PATH="/org/doublependulum/Explorer"
  LOCALE_DIR="${CMAKE_INSTALL_FULL_LOCALEDIR}"
  GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8 GDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8
  ADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2 ADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2)

pkg_check_modules(X11 QUIET IMPORTED_TARGET gtk4-x11 x11)
if(X11_FOUND)
  target_link_libraries(ui PUBLIC PkgConfig::X11)
  target_compile_definitions(ui PUBLIC HAVE_X11)
endif()
