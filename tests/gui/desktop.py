"""A private desktop: an X server, a session bus and a home, with a pointer and a keyboard."""

import contextlib
import ctypes
import math
import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from gi.repository import Gio
from PIL import ImageGrab

LEFT, MIDDLE, RIGHT = 1, 2, 3
# Seconds; only a failing test waits this long.
PATIENCE = float(os.environ.get("PENDULUM_TEST_PATIENCE", 60))

# The bus can start the accessibility registry and nothing else, so no portal or daemon joins in.
BUS_CONFIG = """<busconfig>
  <type>session</type>
  <listen>{address}</listen>
  <servicedir>/usr/share/dbus-1/accessibility-services</servicedir>
  <policy context="default">
    <allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>
  </policy>
  <limit name="max_replies_per_connection">50000</limit>
</busconfig>"""

PR_SET_PDEATHSIG = 1
MOTION_GAP = 0.05  # seconds; GTK merges moves that come closer together
DOUBLE_CLICK_TIME, DOUBLE_CLICK_DISTANCE = 0.45, 12  # a little over GTK's seconds and pixels


def wait_until(condition, what=None, timeout=PATIENCE):
    """Polls `condition` and returns its first true value. `what` is a text, or makes one."""
    start = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - start
        if waited > timeout:
            wanted = what() if callable(what) else what or "a condition"
            raise AssertionError(f"waited {timeout} s in vain for {wanted}")
        time.sleep(min(0.02 + waited / 4, 0.25))  # the asking slows the program down
    return value


class Desktop:
    """Places are (x, y) in screen pixels, or anything that has a `center`."""

    def __init__(self):
        self._cleanup = contextlib.ExitStack()
        self._last_press = (-math.inf, None, None)
        self._pointer = (0, 0)
        self.home = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="dp-")))
        address = f"unix:path={self.home}/bus"
        self.environment = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(self.home),
            "XDG_RUNTIME_DIR": str(self.home),
            "DBUS_SESSION_BUS_ADDRESS": address,
            "AT_SPI_BUS_ADDRESS": address,
        }
        try:
            self._start_display()
            self._start_bus(address)
        except BaseException:
            self.close()
            raise

    def close(self):
        self._cleanup.close()

    def spawn(self, command, environment=None, **options):
        """Starts a program that ends with the desktop, or with this process if that is killed."""
        prctl = ctypes.CDLL(None).prctl
        process = subprocess.Popen(
            [str(word) for word in command], env=self.environment | (environment or {}),
            cwd=self.home, start_new_session=True,
            preexec_fn=lambda: prctl(PR_SET_PDEATHSIG, signal.SIGTERM), **options)
        self._cleanup.callback(_end_group, process)
        return process

    def _start_server(self, *command):
        """Returns the line that the server prints once it listens."""
        log = self.home / f"{command[0]}.log"
        with log.open("w") as errors:
            server = self.spawn(command, stdout=subprocess.PIPE, stderr=errors, text=True)
        self._cleanup.callback(server.stdout.close)
        line = server.stdout.readline().strip()
        if not line:
            raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()}")
        return line

    def _start_display(self):
        self.environment["DISPLAY"] = ":" + self._start_server(
            "Xvfb", "-displayfd", 1, "-screen", 0, "1920x1200x24", "-nolisten", "tcp", "-noreset")
        self.xdotool("mousemove", 1919, 1199)

    def _start_bus(self, address):
        config = self.home / "bus.conf"
        config.write_text(BUS_CONFIG.format(address=address))
        self._start_server("dbus-daemon", "--nofork", "--print-address", f"--config-file={config}")
        flags = Gio.DBusConnectionFlags
        self.bus = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)
        self._cleanup.callback(self.bus.close_sync)

    def xdotool(self, *words, check=True):
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=check,
                              stdout=subprocess.PIPE, text=True, timeout=PATIENCE).stdout

    def grab(self, box=None):
        """The screen, or its part (left, top, right, bottom), as an RGB image."""
        return ImageGrab.grab(box, xdisplay=self.environment["DISPLAY"]).convert("RGB")

    @contextlib.contextmanager
    def holding(self, modifiers):
        """Holds keys such as "shift" or "ctrl+shift" down."""
        if modifiers:
            self.xdotool("keydown", modifiers)
        try:
            yield
        finally:
            if modifiers:
                self.xdotool("keyup", modifiers)

    def move(self, place):
        self._pointer = tuple(round(value) for value in _point(place))
        self.xdotool("mousemove", *self._pointer, "sleep", MOTION_GAP)

    def press(self, place=None, button=LEFT):
        self._send_press(place, button, "mousedown", button)

    def release(self, button=LEFT):
        self.xdotool("mouseup", button)

    def click(self, place=None, button=LEFT, modifiers=None, count=1):
        """A double click is count=2; separate calls never add up to one."""
        with self.holding(modifiers):
            self._send_press(place, button, "click", "--repeat", count, "--delay", 30, button)

    def _send_press(self, place, button, *command):
        if place is not None:
            self.move(place)
        when, where, which = self._last_press
        if which == button and math.dist(where, self._pointer) <= DOUBLE_CLICK_DISTANCE:
            time.sleep(max(0, when + DOUBLE_CLICK_TIME - time.monotonic()))
        self.xdotool(*command)
        self._last_press = (time.monotonic(), self._pointer, button)

    def glide(self, place, steps=4):
        """Moves the pointer there along a straight line."""
        (x0, y0), (x1, y1) = self._pointer, _point(place)
        for step in range(1, steps + 1):
            self.move((x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps))

    def drag(self, start, end, button=LEFT, modifiers=None, steps=4):
        with self.holding(modifiers):
            self.press(start, button)
            self.glide(end, steps)
            self.release(button)

    def scroll(self, place, notches, modifiers=None):
        """Positive notches turn the wheel up, away from the user."""
        self.move(place)
        with self.holding(modifiers):
            self.xdotool("click", "--repeat", abs(notches), "--delay", 30, 4 if notches > 0 else 5)

    def key(self, *chords):
        """Presses each of "Return", "ctrl+z" and the like in turn."""
        self.xdotool("key", *chords)

    def type(self, text):
        self.xdotool("type", "--", text)


def _point(place):
    return getattr(place, "center", place)


def _end_group(process):
    if process.poll() is not None:
        return
    os.killpg(process.pid, signal.SIGTERM)
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
