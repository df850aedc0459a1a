add_layer(base core PkgConfig::GLIB Threads::Threads)
target_compile_definitions(base PUBLIC
  GETTEXT_PACKAGE="${PROJECT_NAME}" PROJECT_VERSION="${PROJECT_VERSION}")

target_sources(base PRIVATE number-format.cpp)
target_compile_features(base PRIVATE cxx_std_17)
target_include_directories(base SYSTEM PRIVATE ${FMT_INCLUDE_DIRS})
