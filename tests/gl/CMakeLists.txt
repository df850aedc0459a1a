if(NOT TARGET double-pendulum)
  return()
endif()

add_c_tests(ui resources)

# CTest starts a program through its emulator, which here gives it a display of its own.
set_target_properties(test-gl-canvas PROPERTIES CROSSCOMPILING_EMULATOR
  "${CMAKE_CURRENT_SOURCE_DIR}/on-display")
