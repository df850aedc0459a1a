"""The 2D view of the default pendulum: where its parts should be, and what it tells."""

import cmath
import math
import re
from typing import NamedTuple

import numpy

from harness import GuiTest

UPPER, LOWER = 0, 1
BLUE, AMBER, RED = (0x1F, 0x7F, 0xC4), (0xE6, 0x9F, 0x00), (0xE0, 0x1B, 0x24)


class Pose(NamedTuple):
    theta1: float = 0
    theta2: float = 0
    omega1: float = 0
    omega2: float = 0


def towards(place, angle, distance):
    """From a place, at an angle to the downward vertical."""
    return place[0] + distance * math.sin(angle), place[1] + distance * math.cos(angle)


def near(found, wanted, tolerance=1e-5):
    return found is not None and all(abs(a - b) <= tolerance for a, b in zip(found, wanted))


class PendulumViewTest(GuiTest):
    backdrop = False

    def open(self, pose=Pose(), **options):
        self.launch(**options)
        for preference in "degrees", "show-trail", "show-velocity", "show-acceleration":
            self.app.set_state(preference, False)
        self.view = self.app.find("Pendulum", role="image")
        self.set_pose(pose)
        self.rect = self.view.rect
        room = min(self.rect.width, self.rect.height) / 2
        self.radius = 4 + room * 0.05
        self.rod = (room - self.radius - 8) / 2
        self.pixel = 1 / self.rod  # as an angle
        return self.app

    def set_pose(self, pose):
        self.app.activate("pose", tuple(pose))
        self.expect(pose)

    def pose(self):
        """None while it moves."""
        numbers = re.findall(r"[θω][12] = ([-+.\de]+)", self.view.description)
        return Pose(*map(float, numbers)) if numbers else None

    def wait_for_pose(self, test, what):
        return self.app.wait_until(lambda: (pose := self.pose()) and test(pose) and pose,
                                   lambda: f"{what}, not {self.view.description}")

    def expect(self, wanted, tolerance=1e-5):
        return self.wait_for_pose(lambda pose: near(pose, wanted, tolerance), wanted)

    def expect_motion(self):
        self.app.wait_until(lambda: self.pose() is None, "motion")

    def expect_stop(self):
        return self.wait_for_pose(bool, "a stop")

    def hinge(self, rod, pose):
        return self.rect.center if rod == UPPER else self.bob(UPPER, pose)

    def bob(self, rod, pose):
        return towards(self.hinge(rod, pose), pose[rod], self.rod)

    def handle(self, rod, pose, pulled=0):
        """Of a rod at rest, after a pull in pixels."""
        return towards(self.bob(rod, pose), pose[rod] + math.pi / 2, self.radius * 1.6 + 7 + pulled)

    def pixels(self, color, tolerance=12):
        """The places on the screen, as complex numbers, where the view has a colour."""
        image = numpy.asarray(self.app.screenshot(self.rect), dtype=int)
        rows, columns = numpy.nonzero(abs(image - color).max(axis=2) <= tolerance)
        return columns + self.rect.x + 0.5 + 1j * (rows + self.rect.y + 0.5)

    def count_around(self, color, place, radius):
        return int((abs(self.pixels(color) - complex(*place)) <= radius).sum())

    def color_at(self, place):
        x, y = map(math.floor, place)
        return self.app.grab((x, y, x + 1, y + 1)).getpixel((0, 0))

    def expect_bob(self, color, place):
        self.app.wait_until(lambda: self.count_around(color, place, self.radius) > self.radius ** 2,
                            f"a bob of colour {color} at {place}")

    def bearing(self, color, place):
        """The angle from a place to the middle of all that has a colour."""
        pixels = self.app.wait_until(lambda: list(self.pixels(color)), f"the colour {color}")
        return math.pi / 2 - cmath.phase(numpy.mean(pixels) - complex(*place))
