# Not a test: it needs files that the project does not carry.
add_executable(compare-foerster compare-foerster.c)
target_link_libraries(compare-foerster PRIVATE store m)
