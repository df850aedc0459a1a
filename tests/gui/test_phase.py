"""Phase space and its time plots."""

import numpy as np

import harness


class Phase(harness.GuiTest):
    backdrop = False

    def start(self, pose):
        app = self.launch()
        app.activate("pose", pose)
        app.click(app.find("Phase"))
        self.view = app.find("Phase space", "image")
        self.note = app.find("Press Start to draw the curve", "label")
        return app

    def coloured(self, name="Phase space"):
        pixels = np.array(self.app.screenshot(self.app.find(name, "image")), int)
        return pixels.max(2) - pixels.min(2) > 70

    def test_the_curve_grows_and_resets(self):
        app = self.start((0.9, 0.5, 0.0, 0.0))
        plots = ["Angles over time", "Energies over time"]
        app.click(self.view, count=2)
        app.wait_until(lambda: self.coloured().sum() > 1500, "a curve")
        for name in plots:
            app.wait_until(lambda: self.coloured(name).sum() > 500, name)
        app.activate("reset")
        app.wait_until(lambda: self.coloured().sum() < 300, "the start alone")

    def test_choosing_an_axis_moves_the_state(self):
        app = self.start((0.0, 1.0, 0.0, 0.0))

        def head():
            places = np.argwhere(self.coloured())
            return places.mean(0) if len(places) else np.full(2, np.nan)

        app.wait_until(lambda: head()[1] > self.view.rect.width / 2 + 40, "θ2 to the right")
        app.click(app.find("Axis Across"))
        app.key("Up", "Return")
        app.wait_until(lambda: abs(head()[1] - self.view.rect.width / 2) < 5, "θ1 = 0")

    def test_says_when_it_cannot_follow(self):
        app = self.start((2.0, 2.5, 0.0, 0.0))
        app.key(*["period"] * 8)
        button = app.find("Start", "button")

        def warned():
            if button.name == "Start":  # At this speed a run soon pauses by itself.
                app.activate("play")
            return self.note.name.startswith("Too fast to follow")

        app.wait_until(warned, "the warning")
        app.activate("reset")


if __name__ == "__main__":
    harness.main()
