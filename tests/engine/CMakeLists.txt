add_c_tests(engine)
mark_threaded(engine)
