add_layer(state tasks)
