add_layer(engine base Threads::Threads)
