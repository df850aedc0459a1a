add_c_tests(base)
