"""Widgets as a screen reader sees them.

This speaks AT-SPI over D-Bus itself: the client library binds a process to one bus for good, and
asks one question at a time of a window that may be busy drawing.
"""

from typing import NamedTuple

from gi.repository import Gio, GLib

from desktop import PATIENCE

ATSPI = "org.a11y.atspi."
PROPERTIES = "org.freedesktop.DBus.Properties"
ROOT_PATH = "/org/a11y/atspi/accessible/root"
WINDOW_COORDINATES = 1
STATE_BITS = {"checked": 4, "expanded": 10, "focused": 12, "pressed": 20, "selected": 23,
              "sensitive": 24, "invalid": 36}


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def at(self, across, down):
        """The point at these fractions of the width and the height."""
        return self.x + across * self.width, self.y + down * self.height

    @property
    def center(self):
        return self.at(0.5, 0.5)

    @property
    def box(self):
        return tuple(round(value) for value in (*self.at(0, 0), *self.at(1, 1)))


class Peer:
    """One program on the bus."""

    def __init__(self, bus, name):
        self.bus, self.name = bus, name

    def call(self, path, interface, method, signature=None, *arguments):
        parameters = GLib.Variant(signature, arguments) if signature else None
        return self.bus.call_sync(self.name, path, interface, method, parameters, None,
                                  Gio.DBusCallFlags.NONE, PATIENCE * 1000).unpack()

    def call_each(self, paths, interface, method, parameters=None):
        """Asks all at once. The answer is None for a widget that has gone meanwhile."""
        answers = {}

        def keep(bus, result, path):
            try:
                answers[path] = bus.call_finish(result).unpack()[0]
            except GLib.Error:
                answers[path] = None

        for path in paths:
            self.bus.call(self.name, path, interface, method, parameters, None,
                          Gio.DBusCallFlags.NONE, PATIENCE * 1000, None, keep, path)
        while len(answers) < len(set(paths)):
            GLib.MainContext.default().iteration(True)
        return [answers[path] for path in paths]


class Node:
    """A widget. Each property is read afresh."""

    def __init__(self, peer, locate, path=ROOT_PATH, window=None):
        """`locate` gives the rectangle of a node on the screen."""
        self._peer, self._locate, self._path, self._window = peer, locate, path, window

    def __repr__(self):
        return f"<{self.role} {self.name!r}>"

    def __eq__(self, other):
        return isinstance(other, Node) and (self._peer, self._path) == (other._peer, other._path)

    def __hash__(self):
        return hash(self._path)

    def _call(self, interface, method, *arguments):
        return self._peer.call(self._path, ATSPI + interface, method, *arguments)[0]

    def _get(self, interface, name):
        return self._peer.call(self._path, PROPERTIES, "Get", "(ss)", ATSPI + interface, name)[0]

    def _child(self, path):
        is_window = self._path == ROOT_PATH
        return Node(self._peer, self._locate, path, None if is_window else self.window)

    @property
    def window(self):
        return self._window or self

    @property
    def name(self):
        return self._get("Accessible", "Name")

    @property
    def description(self):
        return self._get("Accessible", "Description")

    @property
    def role(self):
        return self._call("Accessible", "GetRoleName")

    @property
    def text(self):
        """What a label or an entry shows."""
        return self._call("Text", "GetText", "(ii)", 0, self._get("Text", "CharacterCount"))

    @property
    def value(self):
        """The number of a slider, spin button or progress bar."""
        return self._get("Value", "CurrentValue")

    @property
    def states(self):
        low, high = self._call("Accessible", "GetState")
        return {name for name, bit in STATE_BITS.items() if (high << 32 | low) >> bit & 1}

    @property
    def extents(self):
        """Inside its window, in GTK's units."""
        return Rect(*self._call("Component", "GetExtents", "(u)", WINDOW_COORDINATES))

    @property
    def rect(self):
        """On the screen, in pixels."""
        return self._locate(self)

    @property
    def center(self):
        return self.rect.center

    @property
    def parent(self):
        return Node(self._peer, self._locate, self._get("Accessible", "Parent")[1], self._window)

    @property
    def children(self):
        return [self._child(path) for _, path in self._call("Accessible", "GetChildren")]

    def activate(self):
        """Presses a button or flips a switch without the pointer."""
        if not self._call("Action", "DoAction", "(i)", 0):
            raise AssertionError(f"{self} refused to be activated")

    def _walk(self):
        """Every descendant with its depth, in reading order."""
        children, level = {}, [self]
        while level:
            answers = self._ask(level, ATSPI + "Accessible", "GetChildren")
            for node, answer in zip(level, answers):
                children[node] = [node._child(path) for _, path in answer or []]
            level = [child for node in level for child in children[node]]

        def below(node, depth):
            for child in children[node]:
                yield child, depth
                yield from below(child, depth + 1)

        return list(below(self, 0))

    def _ask(self, nodes, *question):
        return self._peer.call_each([node._path for node in nodes], *question)

    def find_all(self, name=None, role=None):
        """The present descendants that match. `name` is a whole name or a compiled pattern."""
        nodes = [node for node, _ in self._walk()]
        if name is not None:
            question = GLib.Variant("(ss)", (ATSPI + "Accessible", "Name"))
            names = self._ask(nodes, PROPERTIES, "Get", question)
            matches = name.search if hasattr(name, "search") else name.__eq__
            nodes = [node for node, its in zip(nodes, names) if its is not None and matches(its)]
        if role is not None:
            roles = self._ask(nodes, ATSPI + "Accessible", "GetRoleName")
            nodes = [node for node, its in zip(nodes, roles) if its == role]
        return nodes

    def focused_among(self, nodes):
        """Those of `nodes` that have the keyboard."""
        states = self._ask(nodes, ATSPI + "Accessible", "GetState")
        return [node for node, its in zip(nodes, states)
                if its and its[0] >> STATE_BITS["focused"] & 1]

    def dump(self):
        """The tree as text, to see what there is to find."""
        return "\n".join("  " * depth + repr(node) for node, depth in self._walk())
