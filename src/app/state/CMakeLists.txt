add_layer(state tasks)
target_precompile_headers(state PRIVATE <gio/gio.h>)
