"""The map in the coordinates of its axes, for the tests of its gestures."""

import re

import numpy as np

from harness import GuiTest, Rect

MARGINS = (72, 36, 22, 48)  # around the axes: left, top, right, bottom
LOCATOR_REACH = 115  # pixels
INK = (0x2A, 0x2C, 0x30)
FIRST_COLOR, SECOND_COLOR = (0x1F, 0x7F, 0xC4), (0xE6, 0x9F, 0x00)
NUMBER = r"(-?[\d.]+)"


class MapTest(GuiTest):
    def open_map(self, energy=1, scale=1, **options):
        self.launch("--energy", energy, env={"GDK_SCALE": str(scale)}, **options)
        self.attach_map(scale)

    def attach_map(self, scale=1, name="Poincaré map"):
        self.canvas = self.app.find(name)
        x, y, width, height = self.canvas.rect
        left, top, right, bottom = (margin * scale for margin in MARGINS)
        self.area = Rect(x + left, y + top, width - left - right, height - top - bottom)
        self.whole = self.view()

    def view(self):
        """The least and greatest angle, and the least and greatest momentum."""
        ranges = re.findall(f"from {NUMBER} to {NUMBER},? ?", self.canvas.description)
        return np.array([float(number.rstrip(".")) for pair in ranges for number in pair])

    def place(self, angle, momentum):
        x_min, x_max, y_min, y_max = self.view()
        return self.area.at((angle - x_min) / (x_max - x_min), (y_max - momentum) / (y_max - y_min))

    def pixel_size(self, view):
        return np.array([(view[1] - view[0]) / self.area.width,
                         (view[3] - view[2]) / self.area.height])

    def wait_for_view(self, expected, pixels=2):
        """The tolerance is in pixels of the expected view."""
        slack = pixels * np.repeat(self.pixel_size(expected), 2)
        self.app.wait_until(lambda: np.all(abs(self.view() - expected) <= slack),
                            f"the view {expected}")

    def wait_for_readout(self, *expected):
        def agrees():
            labels = self.app.find_all(re.compile("^θ1 = "), "label", self.canvas.parent)
            found = labels and re.fullmatch(f"θ1 = {NUMBER} +L1 = {NUMBER}", labels[0].text)
            return found and np.all(abs(np.array(found.groups(), float) - expected)
                                    <= 2 * self.pixel_size(self.view()))

        self.app.wait_until(agrees, f"the readout {expected}")

    def wait_for_trajectories(self, count, points=r"\d+"):
        self.app.find(re.compile(f"^{count} trajector(y|ies), {points} point"))

    def pixels_of(self, color, within=0):
        """The places on the screen, inside the axes, that have this colour."""
        pixels = np.array(self.app.screenshot(self.area), int)
        rows, columns = np.nonzero(np.all(abs(pixels - color) <= within, 2))
        return np.column_stack([columns, rows]) + self.area.box[:2] + 0.5

    def shows(self, color, angle, momentum, reach=4):
        distances = np.linalg.norm(self.pixels_of(color) - self.place(angle, momentum), axis=1)
        return bool(np.any(distances <= reach))

    def ring(self):
        ink = self.pixels_of(INK)
        # The locator in the corner of a zoomed map has ink too.
        ink = ink[(abs(ink - self.area.at(0, 1)) > LOCATOR_REACH).any(1)]
        return (ink.min(0) + ink.max(0)) / 2 if len(ink) else np.full(2, np.inf)

    def wait_for_ring(self, angle, momentum):
        place = self.place(angle, momentum)
        self.app.wait_until(lambda: np.linalg.norm(self.ring() - place) <= 2.5,
                            f"the ring at {angle}, {momentum}")

    def stop_at_start(self):
        self.app.find("Stop", "button")
        self.app.activate("play")
        self.app.activate("reset")
