set(DATA ${PROJECT_SOURCE_DIR}/data)

add_subdirectory(state)

pkg_get_variable(COMPILE_RESOURCES gio-2.0 glib_compile_resources)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE ${DATA}
     ${DATA}/*.ui ${DATA}/*.css ${DATA}/*.svg ${DATA}/shaders/* ${DATA}/tour/*)
list(TRANSFORM resources REPLACE ".+" "<file>\\0</file>" OUTPUT_VARIABLE entries)
list(JOIN entries "\n" entries)
list(TRANSFORM resources PREPEND ${DATA}/)
file(CONFIGURE OUTPUT resources.xml CONTENT
  "<gresources><gresource prefix='/org/doublependulum/Explorer'>${entries}</gresource></gresources>")
add_custom_command(OUTPUT resources.c
  COMMAND ${COMPILE_RESOURCES} --generate-source --sourcedir ${DATA} --target resources.c resources.xml
  DEPENDS ${resources} ${CMAKE_CURRENT_BINARY_DIR}/resources.xml)
set_source_files_properties(resources.c PROPERTIES COMPILE_OPTIONS -w)

# The program looks beside itself for its schema, so that it runs without being installed.
file(GLOB schema_sources CONFIGURE_DEPENDS ${DATA}/*.gschema.xml)
set(schemas ${PROJECT_BINARY_DIR}/schemas)
add_custom_command(OUTPUT ${schemas}/gschemas.compiled
  COMMAND ${CMAKE_COMMAND} -E make_directory ${schemas}
  COMMAND ${COMPILE_SCHEMAS} --strict --targetdir ${schemas} ${DATA}
  DEPENDS ${schema_sources})

add_custom_target(schema DEPENDS ${schemas}/gschemas.compiled)
add_dependencies(state schema)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/src/app/state/")
add_executable(double-pendulum ${sources} resources.c)
set_target_properties(double-pendulum PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(double-pendulum PRIVATE state PkgConfig::GTK)
target_compile_definitions(double-pendulum PRIVATE
  APP_ID="${APP_ID}" RESOURCE_PATH="/org/doublependulum/Explorer"
  LOCALE_DIR="${CMAKE_INSTALL_FULL_LOCALEDIR}"
  GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8 GDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8
  ADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2 ADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2)
install(TARGETS double-pendulum)

pkg_check_modules(X11 QUIET IMPORTED_TARGET gtk4-x11 x11)
if(X11_FOUND)
  target_link_libraries(double-pendulum PRIVATE PkgConfig::X11)
  target_compile_definitions(double-pendulum PRIVATE HAVE_X11)
endif()
