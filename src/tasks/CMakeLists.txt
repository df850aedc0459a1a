add_layer(tasks engine plot store)
