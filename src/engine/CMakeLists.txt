add_layer(engine base PkgConfig::GIO Threads::Threads)
