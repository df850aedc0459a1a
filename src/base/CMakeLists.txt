add_layer(base core PkgConfig::GLIB Threads::Threads)
target_compile_definitions(base PUBLIC
  GETTEXT_PACKAGE="${PROJECT_NAME}" PROJECT_VERSION="${PROJECT_VERSION}")

target_sources(base PRIVATE number-format.cpp)
target_compile_features(base PRIVATE cxx_std_17)
target_include_directories(base SYSTEM PRIVATE ${FMT_INCLUDE_DIRS})
# GCC 12 warns inside fmt 12's write_exponent(), though the header is a system one.
set_source_files_properties(number-format.cpp PROPERTIES COMPILE_OPTIONS -Wno-array-bounds)
