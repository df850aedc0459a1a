"""The simple pendulum and its phase portrait."""

import math

import numpy as np

import harness
from harness import RIGHT
from map_probe import FIRST_COLOR, SECOND_COLOR, MapTest
from pendulum_view import towards
from systems_probe import FormTest


class Simple(MapTest, FormTest):
    def setUp(self):
        self.launch().activate("system", "simple")
        self.app.set_state("degrees", False)
        self.attach()

    def attach(self):
        self.attach_map(name="Phase portrait")
        self.pendulum = self.app.find("Pendulum", "image")
        rect = self.pendulum.rect
        room = min(rect.width, rect.height) / 2
        self.pivot, self.radius = rect.center, 4 + room * 0.05
        self.unit = (room - self.radius - 8) / 1.5

    def bob(self, angle, length):
        return towards(self.pivot, angle, length * self.unit)

    def expect(self, theta, omega, length, tolerance=0.03):
        self.expect_numbers(self.pendulum, (theta, omega, length), tolerance)

    def expect_curve(self, color, theta, omega, shown=True):
        self.app.wait_until(lambda: self.shows(color, theta, omega) == shown,
                            f"a curve through {theta}, {omega} to be {shown}")

    def test_bob_handle_keys_and_double_click(self):
        app = self.app
        app.drag(towards(self.bob(math.pi / 2, 1), math.pi, self.radius * 1.6 + 7),
                 towards(self.bob(math.pi / 2, 1), math.pi, 80))
        app.wait_until(lambda: self.numbers(self.pendulum)[1] > 0.1, "a push")
        app.drag(self.bob(math.pi / 2, 1), self.bob(0.8, 1.3))
        self.expect(0.8, 0, 1.3)
        app.key("ctrl+z")
        app.wait_until(lambda: self.numbers(self.pendulum)[1] > 0.1, "the whole drag undone")
        app.key("Left", "Down", "ctrl+Right")
        self.expect(math.radians(85), 0.01, 1.1, 1e-4)
        self.double_click_starts_and_stops(self.pendulum.rect.at(0.1, 0.9))
        self.assertTrue(app.enabled("remove"))

    def test_each_drag_of_a_slider_is_one_step(self):
        app = self.app
        self.open_setup()
        slider, length = app.find("Length slider").rect, app.find("Length", "text box")
        for start, end, value in (0.5, 1, "20"), (0.99, 0, "0.05"):
            app.drag(slider.at(start, 0.4), slider.at(end, 0.4))
            app.wait_until(lambda: length.text == value, f"a length of {value}")
        for value in "20", "1":
            app.activate("undo")
            self.assertEqual(length.text, value)
        self.assertFalse(app.enabled("undo"))

    def test_preview_seed_select_remove_and_undo(self):
        app = self.app
        app.press(self.place(1, 1), RIGHT)
        app.glide(self.place(2.5, 0))
        self.expect(2.5, 0, 1)
        self.assertFalse(app.enabled("clear-map"))
        app.release(RIGHT)
        self.expect_curve(FIRST_COLOR, 0, 2 * math.sin(1.25))
        app.click(self.place(0, 3), RIGHT)
        self.expect_curve(SECOND_COLOR, 3.1, math.sqrt(5))
        self.assertFalse(self.shows(SECOND_COLOR, 0, -3))
        app.wait_until(lambda: self.reading("Time") > 1, "some motion")
        app.key("space")
        self.wait_for_ring(*app.wait_until(lambda: self.numbers(self.pendulum))[:2])

        app.click(self.place(0, -1.9))
        self.expect(2.5, 0, 1)
        app.key("Page_Down")
        self.expect(0, 3, 1)
        app.click(self.place(0, 0), RIGHT, "ctrl")
        self.expect_curve(SECOND_COLOR, 3.1, math.sqrt(5), shown=False)
        app.key("ctrl+z")
        self.expect_curve(SECOND_COLOR, 3.1, math.sqrt(5))

        app.drag(self.place(1, 2), self.place(3, -1))
        self.wait_for_view(np.array([1, 3, -1, 2]), pixels=4)
        app.key("BackSpace")
        self.wait_for_view(self.whole)

        app.restart()
        self.attach()
        self.expect_curve(FIRST_COLOR, 0, 2 * math.sin(1.25))
        self.expect(0, 3, 1)

    def test_expressions_units_and_bare_degrees(self):
        self.open_setup()
        self.enter("θ", "120")
        self.says("for degrees write 120deg")
        self.enter("θ", "3*pi/7")
        self.enter("ω", "30deg/s")
        self.enter("Length", "0,5*3")
        self.expect(3 * math.pi / 7, math.pi / 6, 1.5, 1e-4)

    def test_typed_values_and_period(self):
        app = self.app
        self.open_setup()
        self.enter("Length", "-1")
        self.says("the length is -1, but must be more than 0")
        self.enter("Length", "4")
        self.enter("θ", "3")
        app.key("Escape")
        self.expect(3, 0, 4, 1e-9)
        self.assertAlmostEqual(self.reading("Exact period"), 2 * 16.1555, 3)
        self.assertIsNone(self.reading("Measured period"))
        app.key(*["period"] * 4, "F5")
        measured = app.wait_until(lambda: self.reading("Measured period"), "a period")
        self.assertLess(abs(measured / self.reading("Exact period") - 1), 1e-12)


if __name__ == "__main__":
    harness.main()
