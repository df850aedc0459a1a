add_layer(plot base PkgConfig::CAIRO)
