if(TARGET double-pendulum)
  add_python_tests()
endif()
