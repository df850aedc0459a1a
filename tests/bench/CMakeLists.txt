# The window's own objects with another main(). window.py runs it.
if(TARGET double-pendulum)
  pkg_check_modules(X11 QUIET IMPORTED_TARGET gtk4-x11 x11)
  file(GLOB sources CONFIGURE_DEPENDS window/*.c)
  add_executable(bench-window ${sources}
    "$<FILTER:$<TARGET_OBJECTS:double-pendulum>,EXCLUDE,/main\\.c\\.o$>")
  add_dependencies(bench-window double-pendulum)
  set_target_properties(bench-window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  foreach(property COMPILE_DEFINITIONS LINK_LIBRARIES)
    get_target_property(value double-pendulum ${property})
    set_target_properties(bench-window PROPERTIES ${property} "${value}")
  endforeach()
endif()
