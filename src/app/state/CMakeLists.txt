add_layer(state engine plot store)
