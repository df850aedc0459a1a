add_library(section-command STATIC ${PROJECT_SOURCE_DIR}/src/app/export/section-command.c)
target_include_directories(section-command PUBLIC ${PROJECT_SOURCE_DIR}/src/app/export)
target_link_libraries(section-command PUBLIC base m)
add_c_tests(section-command)
