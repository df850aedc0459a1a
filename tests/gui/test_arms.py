"""Rigid arms, friction and model files, through the Set-up."""

import re

import harness
from pendulum_view import AMBER, BLUE, RED, PendulumViewTest, Pose, towards


class Arms(PendulumViewTest):
    def open_setup(self, pose):
        app = self.open(pose)
        app.focus()
        app.key("alt+u")
        app.find("Bars")
        return app

    def enter(self, name, text):
        self.app.click(self.app.find(name, "text box"))
        self.app.key("ctrl+a")
        self.app.type(text)
        self.app.key("Return")

    def choose_file(self, title, path):
        app = self.app
        app.click(app.find(title))
        dialog = app.find(title, "widget")
        app.excuse_leaks()
        app.focus(dialog)
        app.key("ctrl+l" if title == "Open Model" else "ctrl+a")
        app.type(str(path))

        def closed():  # the dialog ignores Return until it has listed the folder
            gone = dialog not in app.root.children
            if not gone:
                app.key("Return")
            return gone
        app.wait_until(closed, "the file dialog to close")
        app.focus()

    def test_bars_are_drawn_and_can_be_held_anywhere(self):
        app = self.open_setup(Pose())
        app.click(app.find("Bars"))
        self.set_pose(Pose(0, 1))
        pivot = self.view.rect.center
        joint = towards(pivot, 0, self.rod)
        for color, place in (BLUE, towards(pivot, 0, 0.75 * self.rod)), \
                            (AMBER, towards(joint, 1, 0.75 * self.rod)):
            app.wait_until(lambda: self.color_at(place) == color, f"a bar at {place}")
        app.drag(towards(joint, 1, 0.55 * self.rod), towards(joint, 2, 0.55 * self.rod))
        self.expect(Pose(0, 2), 0.1)

    def test_a_model_is_saved_and_opened(self):
        app = self.open_setup(Pose(1, 1))
        app.click(app.find("Free"))
        self.enter("Centre 1", "-0.25")
        path = app.home / "mine.ini"
        self.choose_file("Save Model", path)
        app.wait_until(lambda: path.exists() and "center1=-0.25\n" in path.read_text(), "the file")

        app.click(app.find("Bobs"))
        app.wait_until(lambda: not app.find_all("Centre 1"), "the centres to go")
        self.choose_file("Open Model", path)
        app.wait_until(lambda: app.find("Centre 1", "text box").text == "-0.25", "the saved centre")

    def test_a_damped_run_marks_the_map_of_its_falling_energy(self):
        app = self.open_setup(Pose(1, 1))
        self.enter("Friction 1", "0.05")
        app.find(re.compile("without friction"))
        energy = app.find("Energy", "text box")
        start = float(energy.text)
        for _ in range(3):
            app.activate("faster")
        app.click(app.find("Start"))
        app.wait_until(lambda: float(energy.text) < start / 2, "the energy to fall")
        app.click(app.find("Stop"))
        colors = app.screenshot(app.find("Poincaré map")).convert("RGB").getcolors(1 << 24)
        self.assertIn(RED, [color for _, color in colors])
        app.activate("reset")
        app.wait_until(lambda: float(energy.text) == start, "the first map")


if __name__ == "__main__":
    harness.main()
