add_c_tests(core)
