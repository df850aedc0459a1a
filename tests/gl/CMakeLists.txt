if(NOT TARGET double-pendulum)
  return()
endif()

# The window's 3D layer, its resources, and the mechanism as something to draw.
set(app ${PROJECT_SOURCE_DIR}/src/app/ui)
file(GLOB sources CONFIGURE_DEPENDS ${app}/gl/*.c)
set(resources ${PROJECT_BINARY_DIR}/src/app/resources.c)
set_source_files_properties(${resources} PROPERTIES GENERATED ON COMPILE_OPTIONS -w)
add_library(gl-layer OBJECT ${sources} ${resources}
  ${app}/pendulum/mechanism.c ${app}/widgets/double-click.c ${app}/widgets/file-dialog.c)
add_dependencies(gl-layer double-pendulum)
target_compile_definitions(gl-layer PUBLIC $<TARGET_PROPERTY:double-pendulum,COMPILE_DEFINITIONS>)
target_link_libraries(gl-layer PUBLIC state PkgConfig::GTK)

add_c_tests(gl-layer)

# CTest starts a program through its emulator, which here gives it a display of its own.
set_target_properties(test-gl-canvas PROPERTIES CROSSCOMPILING_EMULATOR
  "${CMAKE_CURRENT_SOURCE_DIR}/on-display")
