set(app ${PROJECT_SOURCE_DIR}/src/app)
add_library(command-line STATIC ${app}/ui/export/command-line.c ${app}/state/round-numbers.c)
target_link_libraries(command-line PUBLIC tasks)
add_c_tests(command-line)
