add_c_tests(tasks)
target_sources(test-tasks-fill PRIVATE ../core/table.c)
mark_threaded(field)
