"""Three visits, by pointer and keyboard alone: a student's, a teacher's and a researcher's.

With WALK_PICTURES set to a folder, they leave screenshots there.
"""

import subprocess

import numpy as np

import harness
from export import ExportTest
from map_probe import FIRST_COLOR, MapTest

SMALL_SCREEN = 1024, 640


class Student(MapTest):
    def setUp(self):
        self.launch().resize(*SMALL_SCREEN)

    def test_chaos_is_one_click_away(self):
        app = self.app
        self.attach_map()
        self.assertGreater(self.canvas.rect.width, 0.65 * SMALL_SCREEN[0])
        app.find("Guided Tour", "button")
        app.keep_picture("student-first")
        app.click(app.find("Show Chaos", "button"))
        app.find("E = 4.5", "label")
        app.wait_until(lambda: len({(x // 40, y // 40) for x, y in self.pixels_of(FIRST_COLOR)})
                       > 80, "a chaotic sea")
        app.keep_picture("student-chaos")

    def test_every_view_fits_beside_the_panel(self):
        app = self.app
        app.key("F9")
        app.find("Find an Orbit", "button")
        for view, sign in [("Shell", "Energy shell"), ("Phase", "Phase space"),
                           ("Butterfly", "Released pendulums")]:
            app.click(app.find(view, "tab"))
            app.find(sign)
            app.keep_picture("student-" + view)
            self.assertEqual(app.screenshot().size, SMALL_SCREEN)

    def test_help_is_there_whichever_the_pendulum(self):
        app = self.app
        app.key("ctrl+2", "F1")
        app.focus(app.find("Guided Tour", "window"))
        app.key("Escape")
        app.wait_until(lambda: len(app.root.children) == 1, "the tour to close")
        app.focus()
        app.key("ctrl+question")
        keys = app.find("Back to the start", "label").window
        app.keep_picture("student-keys", keys)
        self.assertLessEqual(keys.extents.width, SMALL_SCREEN[0])
        self.assertLessEqual(keys.extents.height, SMALL_SCREEN[1])


class Teacher(MapTest):
    def tab_to(self, name, role=None):
        widget = self.app.find(name, role)
        self.app.wait_until(lambda: "focused" in widget.states or self.app.key("Tab"), name)

    def test_keyboard_at_scale_two_with_german_numbers(self):
        app = self.launch(launch=False)
        subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", app.home / "de_DE.UTF-8"],
                       check=True)
        app.launch(env={"GDK_SCALE": "2", "LOCPATH": str(app.home), "LC_NUMERIC": "de_DE.UTF-8"})
        app.key("alt+e", "ctrl+a")
        app.type("0,8")
        app.key("Return")
        app.find("E = 0,8", "label")

        self.tab_to("Poincaré map")
        app.key("Up", "Up", "Return")
        self.wait_for_trajectories(1, r"2\.000")
        app.key("space", "plus")
        app.find("Start", "button")
        app.find("Reset Zoom", "button")
        app.keep_picture("teacher-map")

        app.key("alt+4")
        self.tab_to("Release", "button")
        app.key("Return")
        app.find("Stop", "button")
        app.key("F5")
        app.find("Start", "button")
        app.keep_picture("teacher-butterfly")

        app.restart(env={"LOCPATH": str(app.home), "LC_NUMERIC": "C"})
        app.find("E = 0.8", "label")
        self.wait_for_trajectories(1, 2000)


class Researcher(ExportTest, MapTest):
    def test_from_fill_to_files_and_on_the_next_day(self):
        app = self.launch()
        app.click(app.find("Energy", "text box"))
        app.key("ctrl+a")
        app.type("9.7")
        app.key("Return")
        self.shows(r"^E = 9\.7$")
        app.click(app.find("Fill", "button"))
        self.shows(r"^\d\d trajectories")
        app.wait_until(lambda: app.enabled("fill"), "the end of Fill")

        app.key("F9")
        find_orbit = app.find("Find an Orbit", "button")
        self.attach_map()
        app.drag(self.place(2.2, -1.8), self.place(3.14, -3.4))
        self.wait_for_view([2.2, 3.14, -3.4, -1.8], pixels=20)
        app.click(find_orbit)
        self.shows("^Point at the Map$")
        app.click(self.place(3.05, -2.7))
        self.shows(r"Stable, with trace 0\.41098")
        app.key("ctrl+r")
        app.keep_picture("researcher-orbit")

        app.key("ctrl+e")
        dialog = app.find("Export Figure", "window")
        app.focus(dialog)
        app.click(app.find("PDF", "button", dialog))
        app.click(app.find("Export…", "button", dialog))
        self.assertEqual(self.save_as("chain.pdf").read_bytes()[:5], b"%PDF-")
        app.key("ctrl+shift+e")
        points = np.load(self.save_as("chain.npy"))
        summary = f"{len(set(points['trajectory']))} trajectories, {len(points)} points"
        app.find(summary)

        zoom = self.view()
        app.key("ctrl+q")
        app.wait_for_exit()
        app.launch()
        app.find(summary)
        self.attach_map()
        self.wait_for_view(zoom)
        app.keep_picture("researcher-next-day")


if __name__ == "__main__":
    harness.main()
