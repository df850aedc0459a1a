"""The butterfly effect's three modes."""

import re

import numpy as np

import harness


class Butterfly(harness.GuiTest):
    backdrop = False

    def setUp(self):
        app = self.launch()
        app.activate("pose", (2.0, 2.5, 0.0, 0.0))
        app.click(app.find("Butterfly"))
        self.release = app.find("Release", "button")

    def shows(self, pattern):
        return self.app.find(re.compile(pattern), "label")

    def enter(self, name, text):
        self.app.click(self.app.find(name, "text box"))
        self.app.key("ctrl+a")
        self.app.type(text)

    def coloured(self, view):
        pixels = np.array(self.app.screenshot(view), int)
        return (pixels.max(2) - pixels.min(2) > 70).sum()

    def test_copies_fan_out(self):
        app = self.app
        self.enter("Number of copies", "1001")
        app.key("Return")
        self.shows("1001, but must be a whole number from 2 to 1000")
        self.enter("Number of copies", "60")
        app.key("Return")
        note = self.shows("^60 copies, up to 1e-06 apart")
        flat = app.find("Released pendulums", "image")
        solid = app.find("Released pendulums in 3D", "image")
        together = app.wait_until(lambda: self.coloured(flat), "the copies")
        app.wait_until(lambda: self.coloured(solid), "the copies in 3D")

        app.activate("faster")
        app.activate("faster")
        self.enter("Difference", "1e-3")  # Release takes it without an Enter.
        app.click(self.release)
        app.wait_until(lambda: self.coloured(flat) > 5 * together, "a fan")
        app.activate("reset")
        app.wait_until(lambda: note.name == "60 copies, up to 0.001 apart", "the start")

    def test_methods_show_their_errors(self):
        self.app.click(self.app.find("Methods"))
        note = self.shows("^taylor: dE = .*lpa: dE = .*heun: dE = ")
        self.app.click(self.release)
        self.app.wait_until(lambda: re.search(r"lpa: dE = -?\de-0\d", note.name), "an error")
        for _ in range(6):
            self.app.activate("faster")
        self.app.wait_until(lambda: note.name.startswith("Lagging behind"), "the warning")

    def test_trajectories_side_by_side(self):
        app = self.app
        app.click(app.find("Trajectories"))
        self.shows("^Add up to 12")
        flat = app.find("Released pendulums", "image")
        app.wait_until(lambda: self.coloured(flat) == 0, "an empty dial")
        for momentum in 0.5, -0.5:
            app.activate("seed", (0.0, momentum))
        app.activate("reset")
        app.wait_until(lambda: self.coloured(flat) > 400, "two pendulums")
        plot = app.find("Separation over time", "image")
        app.click(self.release)
        app.wait_until(lambda: self.coloured(plot) > 200, "their separation")


if __name__ == "__main__":
    harness.main()
