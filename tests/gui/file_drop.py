"""Drags a file onto the window, from another program."""

# A window that offers one file to whoever it is dragged to.
DRAG_SOURCE = """
import ctypes, sys
gtk = ctypes.CDLL("libgtk-4.so.1")
def call(name, *arguments):
    function = getattr(gtk, name)
    function.restype = ctypes.c_void_p
    return ctypes.c_void_p(function(*arguments))
call("gtk_init")
uris = sys.argv[1].encode() + b"\\r\\n"
offer = call("gdk_content_provider_new_for_bytes", b"text/uri-list",
             call("g_bytes_new", uris, ctypes.c_size_t(len(uris))))
source, window = call("gtk_drag_source_new"), call("gtk_window_new")
label = call("gtk_label_new", b"file")
call("gtk_drag_source_set_content", source, offer)
call("gtk_widget_add_controller", label, source)
call("gtk_window_set_child", window, label)
call("gtk_window_set_title", window, b"Source")
call("gtk_window_set_default_size", window, 200, 200)
call("gtk_widget_show", window)
call("g_main_loop_run", call("g_main_loop_new", None, 0))
"""


def drop_file(app, path, has_arrived):
    """Onto the map, again and again until `has_arrived()`."""
    app.spawn(["/usr/bin/python3", "-c", DRAG_SOURCE, path.as_uri()],
              {"GTK_A11Y": "none", "GSK_RENDERER": "cairo", "GIO_USE_VFS": "local"})
    source = app.wait_until(
        lambda: app.xdotool("search", "--onlyvisible", "--name", "^Source$", check=False))
    app.xdotool("windowmove", "--sync", source.strip(), 1500, 900)
    target = app.find("Poincaré map").center

    def drop():
        app.drag((1600, 1000), target, steps=12)
        return has_arrived()

    app.excuse_leaks()
    app.wait_until(drop, "the drop")
