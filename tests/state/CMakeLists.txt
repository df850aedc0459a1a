if(TARGET state)
  add_compile_definitions(SCHEMA_DIR="${PROJECT_BINARY_DIR}/schemas")
  add_c_tests(state)
  # The label brings it under ThreadSanitizer, which cannot see into GLib's slice allocator.
  set_property(TEST state/stress APPEND PROPERTY LABELS engine)
  set_property(TEST state/stress APPEND PROPERTY ENVIRONMENT G_SLICE=always-malloc)
endif()
