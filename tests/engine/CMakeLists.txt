add_c_tests(engine)
mark_threaded(async-call batch engine)
