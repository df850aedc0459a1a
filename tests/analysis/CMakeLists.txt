add_library(reference_table STATIC ../core/table.c)
target_include_directories(reference_table PUBLIC ../core)
target_link_libraries(reference_table PRIVATE PkgConfig::GLIB m)
add_c_tests(core reference_table)
