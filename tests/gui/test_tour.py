"""The guided tour, as a newcomer takes it."""

import re

import harness
from harness import RIGHT


class Tour(harness.GuiTest):
    def setUp(self):
        app = self.launch("--energy", 0.5)
        app.activate("seed", (0, 0.3))
        app.activate("play")
        app.key("F1")
        self.tour = app.find("Guided Tour", "window")
        app.focus(self.tour)

    def says(self, pattern):
        return self.app.find(re.compile(pattern), "label", self.tour)

    def press(self, name):
        self.app.click(self.app.find(name, "button", self.tour))

    def test_lessons_notice_the_user_and_leave_the_user_s_maps_alone(self):
        app = self.app
        self.says("^Try it: Drag a bob")
        right_edge = app.find("Pendulum", "image", self.tour).rect.box[2]
        self.assertAlmostEqual(right_edge, self.tour.rect.box[2], delta=2)
        app.click(app.find("Pendulum", "image", self.tour).rect.at(0.1, 0.1))
        app.key("Right", "F5")
        self.says("^Done: Drag a bob")

        self.press("Next")
        self.says("^Try it: Press Start")
        self.press("Enlarge “Phase curve of the lower rod”")
        self.says("^Phase curve of the lower rod$")
        self.press("Next")
        self.press("In antiphase")
        self.says("^Stable, with trace .* 1 crossing")
        app.find("Figure of the orbit", within=self.tour)

        self.press("Next")
        canvas = app.find("Poincaré map", within=self.tour).rect
        for height in 0.3, 0.5, 0.7:
            self.says("^Try it: Right-click")
            app.click(canvas.at(0.55, height), button=RIGHT)
        self.says("^Done: Right-click")

        app.key("Escape")
        app.wait_until(lambda: len(app.root.children) == 1, "the tour to close")
        app.find("1 trajectory, 2000 points")
        self.assertTrue(app.state("mirror") and app.state("backdrop"))

    def test_the_descent_zooms(self):
        self.app.key(*["Page_Down"] * 5)
        self.press("9 × 21 × 3 × 8")
        self.says("^×110,?000$")
        self.says("^Done: Go down")

    def test_the_fractal_takes_a_release(self):
        self.app.key(*["Page_Down"] * 6)
        self.says("^Try it: Right-click a grainy spot")
        canvas = self.app.find("Fractal of releases", within=self.tour)
        self.app.click(canvas.rect.at(0.8, 0.3), button=RIGHT)
        self.says("^Done: Right-click a grainy spot")
        self.app.keep_picture("tour-fractal")

    def test_a_stop_fills_its_map_and_plays_its_orbits(self):
        app = self.app
        app.key(*["Page_Down"] * 9)
        self.says("^The First Chain$")
        self.press("Chain of three")
        self.says(r"^Stable, with trace 1\.997574\. It repeats after 3 crossings")
        canvas = app.find("Poincaré map", within=self.tour)

        def palette_on_show():
            colours = {c for n, c in app.screenshot(canvas).getcolors(1 << 24) if n > 30}
            return {(0xE6, 0x9F, 0x00), (0x00, 0x9E, 0x73), (0xD5, 0x5E, 0x00)} <= colours

        app.wait_until(palette_on_show, "a filled map")


if __name__ == "__main__":
    harness.main()
