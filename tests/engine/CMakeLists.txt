add_c_tests(engine)
