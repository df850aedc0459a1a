add_library(section-command STATIC ${PROJECT_SOURCE_DIR}/src/app/ui/export/section-command.c)
target_link_libraries(section-command PUBLIC base m)
add_c_tests(section-command)
