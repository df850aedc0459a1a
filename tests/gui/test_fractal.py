"""The fractal of releases, by pointer."""

import math
import re

import numpy as np

import harness
from harness import RIGHT
from map_probe import MapTest

CANNOT_FLIP = (0xCD, 0xD3, 0xDA)


class Fractal(MapTest):
    backdrop = False

    def setUp(self):
        self.launch("--energy", 1)
        self.app.set_state("view", "fractal")
        self.attach_map(name="Fractal of releases")

    def says(self, pattern):
        return self.app.find(re.compile(pattern), "label")

    def color_at(self, theta1, theta2):
        x, y = map(int, self.place(theta1, theta2))
        return tuple(np.asarray(self.app.grab((x, y, x + 1, y + 1)))[0, 0, :3])

    def energy(self):
        return float(self.app.find("Energy", "text box").text)

    def test_hovering_reads_and_a_right_click_releases(self):
        app = self.app
        app.activate("zoom-to", (0, 2.5, 0.5, 2.5))
        self.wait_for_view(np.array([0, 2.5, 0.5, 2.5]))
        for place, words in ((0.3, 1), "^Cannot flip"), ((1.5, 1.25), "^No flip by t = 100"):
            app.move(self.place(*place))
            self.says(words)
        app.move(self.place(2.4, 0.9))
        self.says("^Flips at t = ")
        self.assertEqual(self.energy(), 1)
        app.keep_picture("fractal")

        app.click(self.place(2, 1), button=RIGHT)
        self.wait_for_trajectories(1, r"2\d\d\d")
        self.assertAlmostEqual(self.energy(), 3 - 2 * math.cos(2) - math.cos(1), delta=0.03)

    def test_it_follows_the_model_and_says_where_the_zoom_ends(self):
        app = self.app
        app.wait_until(lambda: self.color_at(1.3, 0.1) == CANNOT_FLIP, "the grey middle")
        app.activate("set-parameter", ("length2", 0.2))
        app.wait_until(lambda: self.color_at(1.3, 0.1) != CANNOT_FLIP, "a narrower middle")
        app.activate("zoom-to", (2, 2 + 1e-14, 2, 2 + 1e-14))
        self.says("Double precision ends here")

    def test_the_butterfly_releases_a_rectangle(self):
        app = self.app
        app.drag(self.place(1.5, 2.5), self.place(2.5, 1.5))
        self.wait_for_view(np.array([1.5, 2.5, 1.5, 2.5]), pixels=16)
        app.click(app.find("Release All", "button"))
        self.says("^100 releases from the fractal")

    def test_another_size_draws_no_warning(self):
        self.app.resize(1024, 640)  # small enough for a frame to wait for its picture
        for _ in range(3):
            self.says("^Right-click to release")
            width = self.canvas.extents.width
            self.app.key("alt+m")
            self.app.wait_until(lambda: self.canvas.extents.width != width, "another width")


if __name__ == "__main__":
    harness.main()
