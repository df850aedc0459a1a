add_c_tests(plot)
mark_threaded(dots rendering)

# Fontconfig keeps its caches until the process ends.
get_property(tests DIRECTORY PROPERTY TESTS)
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT
  "LSAN_OPTIONS=suppressions='${PROJECT_SOURCE_DIR}/tests/gui/leaks.supp':print_suppressions=0")
