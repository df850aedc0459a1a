add_layer(state engine plot store)
target_include_directories(state PUBLIC analysis atlas live playback session systems views)
