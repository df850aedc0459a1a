"""The locator: typed and named views, and the end of the backdrop."""

import re

import numpy as np

import harness
from map_probe import MapTest

ISLAND = (0.47511, 0.48209, 1.09123, 1.10457)
SAND, BLUE = (0xEB, 0xD5, 0xC3), (0xAF, 0xC0, 0xD6)


class Views(MapTest):
    def type_into(self, name, text):
        self.app.click(self.app.find(name, "text box"))
        self.app.key("ctrl+a")
        self.app.type(text)
        self.app.key("Return")

    def open_popover(self):
        self.app.click(self.app.find("Views"))

    def test_a_typed_view_is_kept_over_a_restart(self):
        self.open_map()
        app = self.app
        self.open_popover()
        self.type_into("View", "0.5,0.4,0,1")
        app.find(re.compile("^Left must be less than right"))
        self.type_into("View", ",".join(map(str, ISLAND)))
        self.wait_for_view(np.array(ISLAND))
        app.find("×300")

        def has_sand_and_curves():
            counts = {color: n for n, color in app.screenshot(self.canvas).getcolors(1 << 24)}
            return min(counts.get(SAND, 0), counts.get(BLUE, 0)) > 300

        app.wait_until(has_sand_and_curves, "a full backdrop")
        self.open_popover()
        self.type_into("Name of the View", "R&D <45>")
        app.find(re.compile("^R&D <45>$"), "label")
        app.keep_picture("locator")
        app.key("Escape")
        app.activate("energy", 2.0)

        app.restart()
        self.attach_map()
        self.open_popover()
        app.click(app.find(re.compile("^R&D <45>$"), "label"))
        self.wait_for_view(np.array(ISLAND))

    def test_the_window_says_where_the_backdrop_ends(self):
        self.open_map()
        self.app.activate("zoom-to", (0.1, 0.1 + 1e-10, 0.2, 0.2 + 1e-10))
        self.app.find(re.compile("^The backdrop ends at"))


if __name__ == "__main__":
    harness.main()
