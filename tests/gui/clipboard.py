"""Pastes as another program would: writes the clipboard's contents of one MIME type."""

import sys

import gi

gi.require_version("Gtk", "4.0")
gi.require_version("Gdk", "4.0")
from gi.repository import Gdk, GLib, Gtk  # noqa: E402

Gtk.init()
clipboard = Gdk.Display.get_default().get_clipboard()


def wait_for(start, finish, *arguments):
    results = []
    start(*arguments, GLib.PRIORITY_DEFAULT, None, lambda _, result: results.append(result))
    while not results:
        GLib.MainContext.default().iteration(True)
    return finish(results[0])


stream, _ = wait_for(clipboard.read_async, clipboard.read_finish, [sys.argv[1]])
while block := wait_for(stream.read_bytes_async, stream.read_bytes_finish, 1 << 16).get_data():
    sys.stdout.buffer.write(block)
