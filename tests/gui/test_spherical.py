"""The spherical pendulum."""

import math

import numpy as np
from PIL import Image, ImageFilter

import harness
from systems_probe import FormTest

UPPER, LOWER = 0, 1
TILT, BEARING, SWING, SWEEP = range(4)


class Spherical(FormTest):
    backdrop = False

    def open(self, **options):
        app = self.launch(**options)
        app.set_state("show-trail", False)
        app.activate("system", "spherical")
        self.view = app.find("Spherical pendulum")
        return app

    def pose(self):
        return np.reshape(self.app.wait_until(lambda: self.numbers(self.view), "a stop"), (2, 4))

    def patches(self, rod, size):
        """The middles of all squares of this size that have a bob's hue."""
        rect = self.view.rect
        red, _, blue = np.moveaxis(np.asarray(self.app.screenshot(rect), dtype=int), 2, 0)
        mask = Image.fromarray(np.uint8((red - blue if rod == LOWER else blue - red) > 45))
        rows, columns = np.nonzero(np.asarray(mask.filter(ImageFilter.MinFilter(size))))
        return np.column_stack([columns + rect.x, rows + rect.y])

    def bob(self, rod):
        return np.mean(self.app.wait_until(lambda: list(self.patches(rod, 15)), "a bob"), axis=0)

    def handle(self, rod):
        bob, patches = self.bob(rod), self.patches(rod, 5)
        tip = max(patches, key=lambda place: math.dist(place, bob))
        return np.mean([place for place in patches if math.dist(place, tip) < 12], axis=0)

    def drag(self, find, rod, offset):
        """What is dragged has to end up under the pointer."""
        start = find(rod)
        self.app.drag(tuple(start), tuple(start + offset))
        self.app.wait_until(lambda: math.dist(find(rod), start + offset) < 8,
                            lambda: f"it at {start + offset}, not {find(rod)}")
        return self.pose()

    def test_drag_both_bobs_and_push(self):
        app = self.open()
        # With the lower rod pointing away, neither bob hides the other.
        app.click(self.view.rect.at(0.1, 0.9))
        app.key("2", *["ctrl+Right"] * 24)
        self.expect_numbers(self.view, [math.pi / 2, 0, 0, 0, 2 * math.pi / 3, math.pi / 3])
        before = self.pose()
        after = self.drag(self.bob, UPPER, (-40, 60))
        self.assertLess(after[UPPER, TILT], before[UPPER, TILT])
        self.assertEqual(list(after[LOWER]), [*before[LOWER, :SWING], 0, 0])
        before, after = after, self.drag(self.bob, LOWER, (-30, 25))
        self.assertEqual(list(after[UPPER]), list(before[UPPER]))

        pushes = [self.drag(self.handle, UPPER, offset) for offset in ((60, -60), (-190, 110))]
        for pushed in pushes:
            self.assertTrue(np.array_equal(pushed[:, :SWING], after[:, :SWING]))
        self.assertLess(np.dot(*(pushed[UPPER, SWING:] for pushed in pushes)), 0)

        self.double_click_starts_and_stops(self.view.rect.at(0.1, 0.1))
        app.restart()
        self.view = app.find("Spherical pendulum")
        self.expect_numbers(self.view, pushes[1].flatten())

    def test_presets_keys_and_typed_values(self):
        app = self.open()
        self.open_setup()
        self.enter("Mass 2", "0")
        self.says("^Not changed: mass2 is 0")
        self.enter("Mass 2", "2")
        app.key("Escape")
        app.click(app.find("Conical"))
        app.wait_until(lambda: self.reading("Time") > 3, "some motion")
        app.key("F5")
        self.assertAlmostEqual(self.pose()[LOWER, TILT], math.pi / 3, 4)
        self.assertLess(abs(self.reading("Energy error")), 1e-12)
        self.assertLess(abs(self.reading("Momentum error")), 1e-12)

        app.click(app.find("Planar"))
        app.find("Stop", "button")
        app.key("ctrl+r")
        app.click(self.view.rect.at(0.1, 0.1))
        app.key("2", "ctrl+Down", "ctrl+Right", "1", "ctrl+shift+Left")
        self.expect_numbers(self.view, [math.pi / 3, 0, 0, -0.1, *np.radians([115, 5]), 0, 0])
        self.assertEqual(app.state("preset"), "")

    def test_without_opengl_it_says_so_and_runs(self):
        app = self.open(env={"LIBGL_DRIVERS_PATH": "/nonexistent"})
        self.says("needs OpenGL")
        app.click(app.find("Chaotic"))
        app.wait_until(lambda: self.reading("Time") > 0, "some motion")


if __name__ == "__main__":
    harness.main()
