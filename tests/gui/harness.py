"""Drives the real window on a private desktop.

A test derives from GuiTest and ends with `harness.main()`. A script that only wants a look:

    with App("--energy", 1, dark=True) as app:
        app.activate("seed", (0.1, 0.5))
        app.click(app.find("Poincaré map").rect.at(0.5, 0.4), button=RIGHT)
        app.screenshot().save("window.png")
        print(app.root.dump())

The pointer and the keyboard are in desktop.py, and what a widget can tell is in accessible.py.
"""

import os
import platform
import re
import subprocess
import unittest
from pathlib import Path

from gi.repository import GLib

from accessible import ATSPI, ROOT_PATH, Node, Peer, Rect
from desktop import LEFT, MIDDLE, PATIENCE, RIGHT, Desktop, wait_until

__all__ = ["App", "GuiTest", "Rect", "LEFT", "MIDDLE", "RIGHT", "BUILD_DIR", "main", "wait_until"]

HERE = Path(__file__).resolve().parent
BUILD_DIR = Path(os.environ.get("PENDULUM_BUILD_DIR", HERE.parents[1] / "build")).resolve()
APP_ID = "org.doublependulum.Explorer"
APP_PATH = "/" + APP_ID.replace(".", "/")
ACTIONS = "org.gtk.Actions"
# Each launch would spend a second on reading symbols and on fresh pages. The harness names the
# frames of a report itself.
ASAN_OPTIONS = "symbolize=0:quarantine_size_mb=32:verify_asan_link_order=0"
LSAN_OPTIONS = f"suppressions={HERE / 'leaks.supp'}:print_suppressions=0"

main = unittest.main


def _program_environment(dark):
    environment = {
        "G_DEBUG": "fatal-warnings",
        "GDK_BACKEND": "x11",
        "GIO_USE_VFS": "local",
        "GSETTINGS_BACKEND": "keyfile",
        "GSK_RENDERER": "cairo",
        "MESA_SHADER_CACHE_DIR": str(BUILD_DIR / "shader-cache"),
        "ADW_DEBUG_COLOR_SCHEME": "prefer-dark" if dark else "default",
    }
    if "address" in os.environ.get("PENDULUM_SANITIZE", ""):
        environment |= {
            "G_SLICE": "always-malloc",
            "ASAN_OPTIONS": ASAN_OPTIONS,
            "LSAN_OPTIONS": LSAN_OPTIONS,
        }
        # A suppression can name the OpenGL driver only if it is still loaded at the exit.
        for driver in Path("/usr/lib").glob(f"{platform.machine()}-*/dri/swrast_dri.so"):
            environment["LD_PRELOAD"] = str(driver)
    passed_on = ("PENDULUM_", "LD_LIBRARY_PATH", "ASAN_", "UBSAN_", "TSAN_", "GCOV_")
    return environment | {key: os.environ[key] for key in os.environ if key.startswith(passed_on)}


class App(Desktop):
    """The program on a desktop of its own. Closing it checks that it quits cleanly."""

    program = BUILD_DIR / "double-pendulum"

    def __init__(self, *arguments, env=None, dark=False, launch=True, backdrop=True):
        """With launch=False, `home` can be prepared before a call of launch()."""
        super().__init__()
        self.process = None
        self._program_environment = _program_environment(dark) | (env or {})
        self._log = self.home / "program.log"
        try:
            if not backdrop:
                settings = self.home / ".config/glib-2.0/settings/keyfile"
                settings.parent.mkdir(parents=True)
                settings.write_text(f"[{APP_PATH[1:]}]\nbackdrop=false\n")
            if launch:
                self.launch(*arguments)
        except BaseException:
            super().close()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        try:
            if self.process:
                self.quit()
        finally:
            super().close()

    # Starting and ending

    def launch(self, *arguments, env=None):
        """Returns once the window is on the screen and has the keyboard."""
        environment = self._program_environment | (env or {})
        with self._log.open("w") as log:
            self.process = self.spawn([self.program, *arguments], environment,
                                      stdout=log, stderr=log)
        self._scale = int(environment.get("GDK_SCALE", 1))
        self._found = {}
        self._leaks_excused = False
        self._peer = Peer(self.bus, self.wait_until(self._accessible_name, "accessibility"))
        self._actions = Peer(self.bus, APP_ID)
        self.root = Node(self._peer, self._locate)
        self.window = self.wait_until(lambda: self.root.children, "a window")[0]
        self.wait_until(lambda: self.window.extents.width > 0, "the window's layout")
        self.focus()

    def _accessible_name(self):
        registry = Peer(self.bus, ATSPI + "Registry")
        daemon = Peer(self.bus, "org.freedesktop.DBus")
        for name, _ in registry.call(ROOT_PATH, ATSPI + "Accessible", "GetChildren")[0]:
            if daemon.call("/", daemon.name, "NameHasOwner", "(s)", name)[0]:
                return name
        return None

    def quit(self):
        """Fails on a crash, a warning or a sanitizer's report at any time since the launch."""
        try:
            self.activate("app.quit")
        except GLib.Error:
            pass  # It may be gone before it answers; the exit status tells how.
        self.wait_for_exit()

    def wait_for_exit(self, status=0):
        process, self.process = self.process, None
        try:
            process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"the program did not quit:\n{self.output}") from None
        reports = set(re.findall(r"ERROR: (\w+Sanitizer)", self.output))
        excused = self._leaks_excused and process.returncode == 1 and reports == {"LeakSanitizer"}
        if process.returncode != status and not excused:
            raise AssertionError(f"the program ended with {process.returncode}:\n{self.output}")

    def excuse_leaks(self):
        """Until the next launch. GTK 4.8 leaks in its file dialog, and with each drop or paste on
        X11. No suppression can name those: their stacks end at g_malloc()."""
        self._leaks_excused = True

    def kill(self):
        """Ends the program as a power cut would."""
        process, self.process = self.process, None
        process.kill()
        process.wait()

    def restart(self, *arguments, env=None):
        self.quit()
        self.launch(*arguments, env=env)

    @property
    def output(self):
        """All that the program has printed since its launch."""
        return re.sub(r"(?<=  \()(/\S+)\+(0x\w+)(?=\))", _name_frame,
                      self._log.read_text(errors="replace"))

    def wait_until(self, condition, what=None, timeout=PATIENCE):
        """As wait_until(), but it gives up as soon as the program dies."""
        def checked():
            if self.process and self.process.poll() is not None:
                raise AssertionError(
                    f"the program ended with {self.process.returncode}:\n{self.output}")
            return condition()

        return wait_until(checked, what, timeout)

    # Widgets

    def find(self, name=None, role=None, within=None):
        """Waits for the first widget that matches and has been given room.

        Roles are GTK's own: "button", "text box", "label", "image", "list item" and so on."""
        def search():
            return next(filter(_has_room, self.find_all(name, role, within)), None)

        key = (name, role, within)
        if not (isinstance(name, str) and key in self._found and _is(self._found[key], name)):
            self._found[key] = self.wait_until(search, f"a widget with name {name!r}, role {role}")
        return self._found[key]

    def find_all(self, name=None, role=None, within=None):
        """Does not wait."""
        return (within or self.root).find_all(name, role)

    def _x_windows(self):
        """The rectangle of each X window on show, by its id."""
        windows = {}
        for number in self.xdotool("search", "--onlyvisible", "--pid", self.process.pid,
                                   check=False).split():
            if lines := self.xdotool("getwindowgeometry", "--shell", number, check=False).split():
                windows[number] = Rect(*(int(line.split("=")[1]) for line in lines[1:5]))
        return windows

    def _misfit(self, outer, inner):
        return (abs(outer.width - inner.width * self._scale)
                + abs(outer.height - inner.height * self._scale))

    def _x_window(self, window):
        """The id and the rectangle of the X window that shows an accessible one."""
        windows, inner = self.wait_until(self._x_windows, "a mapped window"), window.extents
        return min(windows.items(), key=lambda item: self._misfit(item[1], inner))

    def _surface(self, node):
        """The extents and the X window of the popover or window that holds a widget.

        GTK 4.8 does not know where a popover is, but the X window of just its size does."""
        windows = self._x_windows().values()
        while len(windows) > 1 and node != node.window:
            if _has_room(node):
                inner = node.extents
                for outer in windows:
                    if self._misfit(outer, inner) == 0:
                        return inner, outer
            node = node.parent
        return node.window.extents, self._x_window(node.window)[1]

    def _locate(self, node):
        (inner, outer), own, scale = self._surface(node), node.extents, self._scale
        (x, y), (inner_x, inner_y) = outer.center, inner.center
        return Rect(x + (own.x - inner_x) * scale, y + (own.y - inner_y) * scale,
                    own.width * scale, own.height * scale)

    def focus(self, window=None):
        """Gives a window the keyboard, as a window manager would. A dialog needs this."""
        self.xdotool("windowfocus", "--sync", self._x_window((window or self.window).window)[0])

    def resize(self, width, height, window=None):
        window = window or self.window
        before = window.extents
        number, outer = self._x_window(window)
        if (outer.width, outer.height) != (width, height):
            self.xdotool("windowsize", number, width, height)
            self.wait_until(lambda: window.extents != before, "the new size")

    def screenshot(self, area=None):
        """A widget, a Rect or else the window, with whatever lies over it, as a PIL image."""
        area = area or self._x_window(self.window)[1]
        return self.grab(getattr(area, "rect", area).box)

    def keep_picture(self, name, area=None):
        """Saves a screenshot if WALK_PICTURES names a folder."""
        if folder := os.environ.get("WALK_PICTURES"):
            self.screenshot(area).save(f"{folder}/{name}.png")

    # Actions

    def _call_action(self, method, signature, name, *arguments):
        group, _, bare = name.rpartition(".")
        path = APP_PATH if group == "app" else APP_PATH + "/window/1"
        return self._actions.call(path, ACTIONS, method, signature, bare, *arguments)

    def _describe(self, name):
        return self._call_action("Describe", "(s)", name)[0]

    def activate(self, name, parameter=None):
        """Runs "app.NAME", or the window's "win.NAME" or plain "NAME", and returns after it."""
        signature = self._describe(name)[1]
        parameters = [GLib.Variant(signature, parameter)] if signature else []
        self._call_action("Activate", "(sava{sv})", name, parameters, {})

    def enabled(self, name):
        return self._describe(name)[0]

    def state(self, name):
        return self._describe(name)[2][0]

    def set_state(self, name, value):
        """Sets a preference to a bool, int, float, str or GLib.Variant."""
        if not isinstance(value, GLib.Variant):
            value = GLib.Variant({bool: "b", int: "i", float: "d", str: "s"}[type(value)], value)
        self._call_action("SetState", "(sva{sv})", name, value, {})


def _name_frame(match):
    module, offset = match.groups()
    if not Path(module).is_relative_to(BUILD_DIR):
        return match[0]
    return subprocess.check_output(["addr2line", "-fpse", module, offset], text=True).strip()


def _has_room(node):
    try:
        return node.extents.width > 0
    except GLib.Error:
        return False


def _is(node, name):
    try:
        return node.name == name and _has_room(node)
    except GLib.Error:
        return False


class GuiTest(unittest.TestCase):
    backdrop = True  # tests that never look at the map spare themselves its computation

    def launch(self, *arguments, **options):
        """Starts an App, also known as self.app, that is closed and checked after the test."""
        self.app = App(*arguments, backdrop=self.backdrop, **options)
        self.addCleanup(self.app.close)
        return self.app
