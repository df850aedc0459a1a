include_directories(${PROJECT_SOURCE_DIR}/include)
add_c_tests(library m)

set(tests ${PROJECT_SOURCE_DIR}/tests)
add_python_tests(${CMAKE_COMMAND} -E env PYTHONPATH=${tests}/cli:${tests}/gui)
if(NOT TARGET double-pendulum)
  set_tests_properties(release/settings release/window PROPERTIES DISABLED TRUE)
endif()
