"""The energy shell, the pages' switch, and saving a 3D picture."""

import re

import numpy as np
from PIL import Image

import harness

BLUE, AMBER = 1, -1


def pixels_like(image, color):
    """The (x, y) of each pixel of this hue, however much distance has paled it."""
    red, _, blue = np.array(image.convert("RGB"), int).transpose(2, 0, 1)
    return np.argwhere(color * (blue - red) > 55)[:, ::-1]


class ShellTest(harness.GuiTest):
    def start(self):
        app = self.launch("--energy", 0.1)
        app.click(app.find("Shell"))
        self.view = app.find("Energy shell", "image")
        app.find(re.compile("^Press Start or Fill"), "label")
        app.activate("seed", (0.0, 0.52))
        app.activate("seed", (0.0, -0.1))
        app.activate("reset")
        app.find(re.compile("^2 trajectories, 4,?000 points"), "label")
        return app

    def wait_for(self, color, condition=lambda points: len(points) > 100):
        def look():
            points = pixels_like(self.app.screenshot(self.view), color)
            return [points] if condition(points) else None

        return self.app.wait_until(look, "another picture")[0]


class Shell(ShellTest):
    def test_a_click_selects_and_the_picture_follows_the_map(self):
        app = self.start()
        self.wait_for(AMBER)
        blue = self.wait_for(BLUE)
        x, y = blue[len(blue) // 2]
        app.click((self.view.rect.x + x, self.view.rect.y + y))
        self.wait_for(BLUE, lambda points: len(points) > 1.2 * len(blue))
        app.activate("remove")
        self.wait_for(BLUE, lambda points: len(points) == 0)
        app.activate("undo")
        self.wait_for(BLUE)

    def test_mirror_and_turn(self):
        app = self.start()
        middle = self.view.rect.height / 2
        self.assertLess(self.wait_for(BLUE)[:, 1].max(), middle)
        app.click(app.find("Mirror L"))
        self.wait_for(BLUE, lambda points: (points[:, 1] > middle).sum() > 10)
        app.click(app.find("Mirror L"))
        before = self.wait_for(BLUE, lambda points: len(points) and points[:, 1].max() < middle)
        app.drag(self.view.rect.at(0.3, 0.9), self.view.rect.at(0.5, 0.9))
        self.wait_for(BLUE, lambda points: len(points)
                      and points[:, 0].mean() > before[:, 0].mean() + 30)

    def test_saves_a_picture(self):
        app = self.start()
        self.wait_for(BLUE)
        app.excuse_leaks()
        app.click(app.find("Save Picture", "button", self.view.parent))
        app.focus(app.wait_until(lambda: app.root.children[1:], "the dialog")[0])
        app.key("ctrl+a")
        app.type(str(app.home / "shell"))
        app.key("Return")
        app.find(re.compile("^Saved shell.png"), "label")
        with Image.open(app.home / "shell.png") as picture:
            self.assertGreaterEqual(picture.width, 2 * self.view.rect.width)
            self.assertGreater(len(pixels_like(picture, BLUE)), 400)
            lettering = np.array(picture.convert("RGB")).max(2) < 70
            self.assertGreater(lettering.sum(), 200)


class Pages(harness.GuiTest):
    def test_keys_and_memory(self):
        app = self.launch()
        self.assertEqual(app.find_all("Phase space"), [])
        for key, name in [(2, "shell"), (4, "butterfly"), (1, "map"), (3, "phase")]:
            app.key(f"alt+{key}")
            app.wait_until(lambda: app.state("view") == name, name)
        app.restart()
        app.find("Phase space", "image")


if __name__ == "__main__":
    harness.main()
