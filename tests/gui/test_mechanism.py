"""The 3D pendulum, judged by where its bobs are on the screen."""

import math
import re
from typing import NamedTuple

import numpy as np

import harness
from harness import MIDDLE, RIGHT, GuiTest

ORBIT_PER_PIXEL = 0.008  # rad


class Blob(NamedTuple):
    x: float
    y: float
    area: int


class Bobs(NamedTuple):
    upper: Blob
    lower: Blob


def blob(mask):
    rows, columns = np.nonzero(mask)
    return Blob(columns.mean(), rows.mean(), len(rows)) if len(rows) else None


class MechanismTest(GuiTest):
    backdrop = False

    def start(self, **options):
        self.launch(**options)
        self.view = self.app.find("Pendulum in 3D", "image")
        self.home = self.wait_for(lambda bobs: True)

    def bobs(self, view):
        red, green, blue = np.array(self.app.screenshot(view), int).transpose(2, 0, 1)
        bobs = Bobs(blob((blue > red + 100) & (red < 70)), blob(green > blue + 80))
        return bobs if all(bobs) else None

    def wait_for(self, condition):
        def look():
            self.seen = self.bobs(self.view)
            return self.seen if self.seen and condition(self.seen) else None

        return self.app.wait_until(look, lambda: f"another picture than {self.seen}")

    def wait_for_home(self):
        self.wait_for(lambda bobs: bobs == self.home)

    def drag_by(self, right, down, **options):
        x, y = self.view.rect.at(0.2, 0.4)
        self.app.drag((x, y), (x + right, y + down), **options)

    def go_home(self):
        self.app.key("Home")
        self.wait_for_home()


class Pointer(MechanismTest):
    def setUp(self):
        self.start()

    def test_orbit_shows_the_back(self):
        middle = self.view.rect.width / 2
        side = self.home.lower.x - middle
        self.drag_by(-math.pi / ORBIT_PER_PIXEL, 0)
        self.wait_for(lambda bobs: 0.6 < (middle - bobs.lower.x) / side < 1.4)
        self.app.click(self.app.find("Reset Camera", "button"))
        self.wait_for_home()

    def test_pan_carries_the_picture_with_the_pointer(self):
        goal = (self.home.upper.x + 30, self.home.upper.y - 12)
        for options in {"button": RIGHT}, {"button": MIDDLE}, {"modifiers": "shift"}:
            with self.subTest(**options):
                self.drag_by(30, -12, **options)
                self.wait_for(lambda bobs: math.dist(bobs.upper[:2], goal) < 3)
                self.go_home()

    def test_wheel_zooms(self):
        self.app.scroll(self.view, 2)
        self.wait_for(lambda bobs: 1.6 < bobs.lower.area / self.home.lower.area < 2.1)
        self.app.scroll(self.view, -4)
        self.wait_for(lambda bobs: 0.45 < bobs.lower.area / self.home.lower.area < 0.65)

    def test_double_click_starts_and_stops(self):
        self.app.click(self.view.rect.at(0.2, 0.5))  # A click elsewhere is no part of it.
        self.app.click(self.view, count=2)
        self.app.find("Stop", "button")
        self.wait_for(lambda bobs: math.dist(bobs.upper[:2], self.home.upper[:2]) > 3)
        self.app.click(self.view, count=2)
        self.app.find("Start", "button")


class Keyboard(MechanismTest):
    def setUp(self):
        self.start()
        self.app.click(self.view)

    def test_each_key_flies_its_way(self):
        upper, lower = self.home
        for key, arrived in {
            "w": lambda bobs: bobs.lower.area > 1.1 * lower.area,
            "s": lambda bobs: bobs.lower.area < 0.9 * lower.area,
            "a": lambda bobs: bobs.upper.x > upper.x + 10,
            "d": lambda bobs: bobs.upper.x < upper.x - 10,
            "q": lambda bobs: bobs.upper.y < upper.y - 10,
            "e": lambda bobs: bobs.upper.y > upper.y + 10,
            "Left": lambda bobs: bobs.lower.x > lower.x + 1,
            "Right": lambda bobs: bobs.lower.x < lower.x - 1,
            "Up": lambda bobs: abs(bobs.lower.y - lower.y) > 1,
            "Down": lambda bobs: abs(bobs.lower.y - lower.y) > 1,
        }.items():
            with self.subTest(key):
                self.app.xdotool("key", "--delay", 0, *[key] * 5)
                self.wait_for(arrived)
                self.go_home()

    def test_a_held_key_flies_until_released(self):
        with self.app.holding("s"):
            self.wait_for(lambda bobs: bobs.lower.area < self.home.lower.area / 2)
        self.go_home()


class Pose(MechanismTest):
    def test_follows_a_drag_in_the_flat_view(self):
        self.start()
        flat = self.app.find("Pendulum", "image")
        bob = self.app.wait_until(lambda: self.bobs(flat), "the flat pendulum").upper
        self.app.press((flat.rect.x + bob.x, flat.rect.y + bob.y))
        middle = self.view.rect.width / 2
        for place, arrived in [
            ((0.1, 0.5), lambda upper: upper.x < middle - 15),
            ((0.5, 0.05), lambda upper: upper.y < 0.35 * self.view.rect.height),
            ((0.9, 0.5), lambda upper: upper.x > middle + 15),
        ]:
            self.app.glide(flat.rect.at(*place))
            self.wait_for(lambda bobs: arrived(bobs.upper))
        self.app.release()


class Displays(MechanismTest):
    def test_falls_back_to_gles(self):
        self.start()
        self.app.restart(env={"MESA_GL_VERSION_OVERRIDE": "2.1", "G_MESSAGES_DEBUG": "all"})
        self.view = self.app.find("Pendulum in 3D", "image")
        self.wait_for(lambda bobs: math.dist(bobs.lower, self.home.lower) < 2)
        self.assertIn("3D view on OpenGL ES", self.app.output)

    def test_opengl_renderer_shows_the_same(self):
        self.start()
        self.app.restart(env={"GSK_RENDERER": "gl"})
        self.view = self.app.find("Pendulum in 3D", "image")
        self.wait_for(lambda bobs: math.dist(bobs.lower[:2], self.home.lower[:2]) < 1)

    def test_without_opengl_all_else_works(self):
        app = self.launch(env={"LIBGL_DRIVERS_PATH": "/nonexistent"})
        app.find(re.compile("needs OpenGL"), "label")
        app.click(app.find("Pendulum in 3D"), count=2)
        app.click(app.find("Stop", "button"))
        app.find("Start", "button")

    def test_dark_style_at_scale_two(self):
        self.start()
        share = self.home.lower.area / min(self.view.rect[2:]) ** 2
        self.start(dark=True, env={"GDK_SCALE": "2"})
        self.assertAlmostEqual(self.home.lower.area / min(self.view.rect[2:]) ** 2 / share, 1,
                               delta=0.15)
        self.assertLess(max(self.app.screenshot(self.view).getpixel((20, 20))), 80)


if __name__ == "__main__":
    harness.main()
