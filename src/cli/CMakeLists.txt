skip_optimisation_if_sanitized()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(pendulum ${sources})
target_link_libraries(pendulum PRIVATE tasks)
set_target_properties(pendulum PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS pendulum)
