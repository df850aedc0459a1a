"""Choosing a pendulum in the header, and the other section in Set-up."""

import math
import re

import numpy as np

import harness
from harness import RIGHT
from map_probe import FIRST_COLOR, MapTest
from systems_probe import FormTest


class Switching(FormTest):
    def test_menu_and_keys_pause_and_keep(self):
        app = self.launch()
        app.activate("seed", (0, 1.2))
        self.says("^1 trajectory")
        app.click(app.find("Choose a Pendulum"))
        app.click(app.find("Simple Pendulum"))
        app.find("Phase portrait")
        app.find("Start", "button")
        self.assertEqual(app.find_all("Poincaré map"), [])
        for action in "fill", "more-points", "export-points":
            self.assertFalse(app.enabled(action), action)

        app.key("space")
        app.wait_until(lambda: self.reading("Time") > 0, "some motion")
        app.key("ctrl+1")
        self.says("^1 trajectory")
        self.assertTrue(app.enabled("fill"))
        app.key("ctrl+2")
        app.find("Start", "button")
        self.assertGreater(self.reading("Time"), 0)

    def test_header_fits_a_small_screen(self):
        app = self.launch()
        app.resize(1024, 640)
        for system in "spherical", "simple", "double":
            app.activate("system", system)
            app.wait_until(lambda: app.screenshot().size == (1024, 640), "1024 by 640")
            app.wait_until(lambda: app.find("Close", "button").rect.box[2] <= 1024, "all in sight")


class OtherSection(MapTest, FormTest):
    def expect_lower_rod(self):
        """At E = 1, θ2 reaches π/2 and L2 reaches √2; θ1 would reach π/3 and L1 2."""
        self.attach_map()
        self.wait_for_view(1.04 * np.array([-math.pi / 2, math.pi / 2, -2 ** 0.5, 2 ** 0.5]))
        self.assertRegex(self.canvas.description, "^θ2 from .*, L2 from")

    def inner_pixels(self):
        """How many are not white, in a square that is well inside the region."""
        box = (*self.place(-0.8, 0.7), *self.place(-0.4, 0.2))
        return int(np.any(np.array(self.app.grab(tuple(map(round, box)))) != 255, axis=2).sum())

    def test_axes_seed_zoom_backdrop_fill_and_restart(self):
        self.open_map()
        app = self.app
        self.open_setup()
        app.click(app.find("θ1 = 0"))
        app.key("Escape")
        self.expect_lower_rod()
        app.wait_until(self.inner_pixels, "the backdrop")
        app.set_state("backdrop", False)

        app.click(self.place(1.2, 0.3), RIGHT)
        self.wait_for_trajectories(1, points="2,?000")
        self.stop_at_start()
        self.wait_for_ring(1.2, 0.3)
        app.set_state("degrees", False)
        self.expect_numbers(app.find("Pendulum", "image"), (0, 1.2), 0.02)
        app.wait_until(lambda: len(self.pixels_of(FIRST_COLOR)) > 200, "the crossings")

        app.drag(self.place(0, 1), self.place(1.3, -0.5))
        self.wait_for_view(np.array([0, 1.3, -0.5, 1]), pixels=4)
        app.click(app.find("Reset Zoom"))
        app.click(app.find("Fill", "button"))
        app.wait_until(lambda: app.enabled("fill") and app.find_all(re.compile(r"^\d\d+ trajec")),
                       "a filled map")
        count = self.says(r"^\d+ trajec").name.split()[0]

        app.restart()
        self.wait_for_trajectories(count)
        self.expect_lower_rod()


if __name__ == "__main__":
    harness.main()
