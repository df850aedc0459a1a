"""The backdrop, the energy slider and Fill."""

import math

import numpy as np

import harness
from harness import Rect
from map_probe import MapTest


class Live(MapTest):
    def energy(self):
        return float(self.app.find("Energy", "text box").text)

    def wait_for_energy(self, energy):
        self.app.wait_until(lambda: self.energy() == energy, f"the energy {energy}")

    def on_slider(self, energy, pixels=0):
        x, y, width, height = self.app.find("Energy slider").rect
        return x + width * (math.log10(energy) + 3) / 8 + pixels, y + height / 2

    def tints(self):
        """The shares of the middle of the map that are tinted as sea and as island."""
        x, y, width, height = self.area
        middle = Rect(x + width // 4, y + height // 4, width // 2, height // 2)
        pixels = np.array(self.app.screenshot(middle), int)
        warmth = pixels[..., 0] - pixels[..., 2]
        return np.mean(warmth > 15), np.mean(warmth < -15)

    def wait_for_backdrop(self, chaotic):
        def agrees():
            sea, island = self.tints()
            more, less = (sea, island) if chaotic else (island, sea)
            return more > 0.03 and less < more / 10

        self.app.wait_until(agrees, "a sea" if chaotic else "islands")

    def test_backdrop_follows_the_slider_while_it_is_held(self):
        self.open_map(0.01)
        self.wait_for_backdrop(chaotic=False)
        self.app.press(self.on_slider(0.01))
        self.app.glide(self.on_slider(4))
        self.wait_for_backdrop(chaotic=True)
        self.app.glide(self.on_slider(1e5, 20))
        self.wait_for_energy(1e5)
        self.wait_for_backdrop(chaotic=False)
        self.app.release()

        self.app.key("ctrl+b")
        self.app.wait_until(lambda: self.tints() == (0, 0), "no backdrop")

    def test_backdrop_follows_a_pose_and_a_zoom(self):
        self.open_map(0.01)
        self.app.activate("pose", (1.6, 1.6, 0.0, 0.0))
        self.wait_for_backdrop(chaotic=True)
        self.app.activate("energy", 2.3)
        self.wait_for_energy(2.3)
        self.app.drag(self.place(-0.06, 2.5), self.place(0.06, 2.38))
        self.wait_for_backdrop(chaotic=False)

    def test_slider_stops(self):
        self.open_map(123.456)
        app = self.app
        app.activate("seed", (0.1, 0.5))
        app.click(self.on_slider(0.001, 1))
        self.wait_for_energy(0.001)
        app.click(self.on_slider(123.456, 2))
        self.wait_for_energy(123.456)
        self.wait_for_trajectories(1)

        for key, energy in [("Right", 130), ("Left", 123.456), ("Left", 120), ("End", 1e5),
                            ("Right", 1e5), ("ctrl+Left", 5e4), ("Home", 0.001)]:
            app.key(key)
            self.wait_for_energy(energy)
        app.scroll(self.on_slider(1), 1)
        app.wait_until(lambda: self.energy() > 0.001, "a turn of the wheel")

    def test_fill_and_undo(self):
        self.open_map(0.01)
        app = self.app
        app.click(app.find("Fill", "button"))
        self.wait_for_trajectories(60, 120000)
        app.wait_until(lambda: app.enabled("fill"), "the end of Fill")
        app.key("ctrl+z")
        self.wait_for_trajectories(0)

    def test_cancel(self):
        self.open_map(4.5)
        app = self.app
        app.drag(self.area.at(0.6, 0.4), self.area.at(0.62, 0.42))
        app.find("Reset Zoom")
        app.key("ctrl+f")
        app.find("Progress of Fill")
        app.click(app.find("Cancel", "button"))
        app.wait_until(lambda: app.enabled("fill"), "the end of Fill")
        app.find("Fill", "button")
        self.wait_for_trajectories(0)


if __name__ == "__main__":
    harness.main()
