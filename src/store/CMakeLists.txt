add_layer(store base PkgConfig::GIO)
target_link_libraries(store PRIVATE PkgConfig::SQLITE PkgConfig::ICU)
