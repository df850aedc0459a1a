# The window with another main(). window.py runs it.
if(TARGET double-pendulum)
  file(GLOB sources CONFIGURE_DEPENDS window/*.c)
  add_executable(bench-window ${sources})
  target_link_libraries(bench-window PRIVATE application resources)
  set_target_properties(bench-window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
