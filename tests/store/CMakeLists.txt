add_c_tests(store)
