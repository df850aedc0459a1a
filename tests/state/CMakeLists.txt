if(TARGET state)
  add_compile_definitions(SCHEMA_DIR="${PROJECT_BINARY_DIR}/schemas")
  add_c_tests(state)
endif()
