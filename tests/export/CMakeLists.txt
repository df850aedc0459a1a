add_library(command-line STATIC ${PROJECT_SOURCE_DIR}/src/app/ui/export/command-line.c)
target_link_libraries(command-line PUBLIC base m)
add_c_tests(command-line)
