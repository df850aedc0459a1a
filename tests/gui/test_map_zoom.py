"""Zooming and panning the map, and how it looks."""

import re

import numpy as np

import harness
from harness import MIDDLE, RIGHT
from map_probe import FIRST_COLOR, MapTest


def zoomed(view, anchor, factor):
    anchor = np.repeat(anchor, 2)
    return anchor + (view - anchor) / factor


class Zooming(MapTest):
    def band(self, x_min, x_max, y_min, y_max):
        self.app.drag(self.place(x_min, y_max), self.place(x_max, y_min))
        self.wait_for_view(np.array([x_min, x_max, y_min, y_max]), pixels=4)
        return self.view()

    def drag_up_and_left(self, distance, hint):
        x, y = self.area.center
        self.app.press((x, y))
        self.app.glide((x - distance, y - distance))
        self.app.find(re.compile(hint))
        self.app.release()

    def test_band_back_and_reset(self):
        self.open_map()
        app = self.app
        self.assertEqual(app.find_all("Reset Zoom"), [])
        first = self.band(-0.5, 0.7, -0.5, 1.5)
        self.band(-0.2, 0.4, 0, 1)
        self.drag_up_and_left(30, "back one step")
        self.wait_for_view(first, pixels=0)

        self.band(-0.2, 0.4, 0, 1)
        self.drag_up_and_left(150, "^Release to see all")
        self.wait_for_view(self.whole, pixels=0)

        app.press(self.place(0.1, 0.1))
        app.glide(self.place(0.2, -0.1))
        app.find("Release to zoom in")
        app.key("Escape")
        app.release()
        app.drag(self.place(0.7, 1.5), self.place(-0.5, -0.5))
        self.wait_for_view(first, pixels=4)
        app.click(app.find("Reset Zoom"))
        self.wait_for_view(self.whole, pixels=0)
        app.wait_until(lambda: not app.find_all("Reset Zoom"), "the button to go")

    def test_wheel_pan_and_keys(self):
        self.open_map()
        app, anchor = self.app, (0.3, -0.6)
        app.move(self.place(*anchor))
        self.wait_for_readout(*anchor)
        app.scroll(self.place(*anchor), 1)
        app.find("Reset Zoom")
        app.key("Home")
        self.wait_for_view(self.whole, pixels=0)
        app.scroll(self.place(*anchor), 4)
        self.wait_for_view(zoomed(self.whole, anchor, 1.25 ** 4), pixels=3)

        x, y = np.round(self.area.center)
        for options in [{"button": MIDDLE}, {"modifiers": "ctrl"}]:
            before = self.view()
            app.drag((x, y), (x + 60, y + 40), **options)
            self.wait_for_view(before + np.repeat(self.pixel_size(before) * (-60, 40), 2))
        app.key("BackSpace")
        self.wait_for_view(before, pixels=0)
        app.key("Home")
        self.wait_for_view(self.whole, pixels=0)

        app.move(self.place(*anchor))
        app.key("plus", "plus", "minus")
        self.wait_for_view(zoomed(self.whole, anchor, 2), pixels=3)
        app.scroll(self.area.center, -6)
        self.wait_for_view(self.whole, pixels=0)

    def test_a_billion_times(self):
        self.open_map()
        app, place = self.app, self.place(0.3, -0.8)
        app.click(place)
        app.key(*["plus"] * 30)
        app.wait_until(lambda: 1e9 < np.ptp(self.whole[:2]) / np.ptp(self.view()[:2]) < 1.1e9,
                       "the magnification")
        x_min, x_max, y_min, y_max = self.view()
        start = (0.75 * x_min + 0.25 * x_max, 0.25 * y_min + 0.75 * y_max)
        app.click(self.place(*start), RIGHT)
        self.wait_for_readout(*start)
        self.stop_at_start()
        self.wait_for_ring(*start)
        app.wait_until(lambda: self.shows(FIRST_COLOR, *start, reach=6), "the mark of the start")

    def test_dark_and_sharp_at_scale_two(self):
        self.open_map(scale=2, dark=True)
        x, y = self.area.at(0, 0.03)
        across_the_frame = (round(x) - 2, round(y), round(x) + 2, round(y) + 1)
        frame, forbidden = (0x85, 0x87, 0x8D), (0x28, 0x28, 0x2A)
        self.app.wait_until(
            lambda: list(self.app.grab(across_the_frame).getdata())
            == [frame, frame, forbidden, forbidden], "a crisp frame")


if __name__ == "__main__":
    harness.main()
