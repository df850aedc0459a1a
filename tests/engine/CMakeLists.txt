add_c_tests(engine)
mark_threaded(batch engine)
