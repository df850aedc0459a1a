skip_optimisation_if_sanitized()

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

add_subdirectory(ui)

# An object, since nothing refers to it: it registers itself.
add_library(resources OBJECT resources.c)
target_link_libraries(resources PRIVATE PkgConfig::GIO)
add_library(application OBJECT application.c)
target_link_libraries(application PUBLIC ui)

add_executable(double-pendulum main.c)
target_link_libraries(double-pendulum PRIVATE application resources)
set_target_properties(double-pendulum PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS double-pendulum)
