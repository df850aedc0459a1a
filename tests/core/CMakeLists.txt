add_c_tests(core)
target_include_directories(test-core-roots PRIVATE ${PROJECT_SOURCE_DIR}/src/core)
