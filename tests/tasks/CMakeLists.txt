add_c_tests(tasks)
target_sources(test-tasks-fill PRIVATE ../core/table.c)
mark_threaded(field)

# Fontconfig keeps its caches until the process ends.
set_property(TEST tasks/film APPEND PROPERTY ENVIRONMENT
  "LSAN_OPTIONS=suppressions='${PROJECT_SOURCE_DIR}/tests/gui/leaks.supp':print_suppressions=0")

mark_long(backdrop /backdrop/arcs /backdrop/no-false-chaos /backdrop/kernels)
mark_long(fill /fill/islands /fill/verdicts /fill/any-count-and-model)
mark_long(fit /fit/intervals)
