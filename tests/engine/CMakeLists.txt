add_c_tests(engine)
target_sources(test-engine-fill PRIVATE ../core/table.c)
