add_c_tests(plot)
