"""Each kind of subject: its numbers, and a command that draws the same pixels."""

import re
import shutil

import numpy as np

import harness
from export import ExportTest


class Subjects(ExportTest):
    def test_energies_and_zooms_of_the_map(self):
        app = self.launch_small("--energy", 2, settings="mono=true\ndegrees=true\n")
        self.seed(0.3, 0.5)
        app.activate("energy", 1.0)
        self.seed(0.1, 0.4)
        app.restart()
        app.activate("zoom-to", (-0.5, 0.5, 0, 1))
        self.open_dialog()
        self.press("^Zooms")
        self.assertIn("--backdrop", self.run_command()[0])
        app.find("Backdrop", "switch", self.dialog).activate()
        self.assert_command_draws_the_same()

        self.press("^Energies")
        self.assertEqual(app.find("Energies of the panels", "text box").text, "1 2")
        self.shows("^480 × 360 pixels")
        self.assert_command_draws_the_same()
        points = self.save_numbers("points.npy")
        self.assertEqual({(row["trajectory"], round(row["energy"], 9)) for row in points},
                         {(1, 1), (2, 2)})
        self.type_into("Energies of the panels", "text box", "1 two")
        self.shows("two")
        self.assertNotIn("sensitive", app.find("Export…", "button").states)

    def test_analyses_of_an_atlas(self):
        app = self.launch_small()
        shutil.copyfile(harness.HERE.parent / "fixtures/window-1.atlas", app.home / "it's.atlas")
        app.activate("open-atlas-at", str(app.home / "it's.atlas"))
        self.shows("^3 trajectories")
        app.activate("heat-map")
        app.activate("view", "orbits")
        graph = app.find("Bifurcation tree").rect
        app.drag(graph.at(0.3, 0.3), graph.at(0.7, 0.7))
        self.open_dialog("Export “Bifurcation tree”")
        self.assert_command_draws_the_same()
        self.assertIn("--view", self.paste("text/plain;charset=utf-8").decode())
        self.assertAlmostEqual(self.save_numbers("tree.npy")["energy"].max(), 5.999557, 5)
        self.pick("Subject", "Manifolds")
        self.assertEqual(set(self.save_numbers("manifolds.npy")["kind"]), {"stable", "unstable"})
        self.pick("Subject", "Chaotic Share")
        self.assert_command_draws_the_same()

    def test_time_plots_and_butterfly(self):
        app = self.launch_small()
        app.activate("pose", (2.0, 2.0, 0, 0))
        app.activate("view", "butterfly")
        self.open_dialog()
        self.shows("^Release two pendulums or more")
        self.close_dialog()
        app.click(app.find("Release", "button"))
        self.shows(r"^[1-9]\d* crossings?$")
        self.open_dialog()
        self.assert_command_draws_the_same()
        self.pick("Subject", "Time Plots")
        self.assert_command_draws_the_same()
        table = self.save_numbers("motion.npy")
        np.testing.assert_allclose(table["kinetic"] + table["potential"], 3 * (1 - np.cos(2)))

    def test_portrait(self):
        app = self.launch_small(settings="backdrop=true\n")
        app.key("ctrl+2")
        app.click(app.find("Phase portrait").rect.at(0.6, 0.5), button=harness.RIGHT)
        self.open_dialog()
        self.assert_command_draws_the_same()

    def test_fractal_is_computed_again_and_can_be_stopped(self):
        app = self.launch_small(settings="\n[org/doublependulum/Explorer/views]\nflip-limit=4.0\n")
        app.activate("view", "fractal")
        self.open_dialog()
        self.shows("^480 × 360 pixels")
        self.assert_command_draws_the_same()
        self.assertEqual(self.save_numbers("cells.npy").shape, (360, 480))

        older = app.home / "out" / "poster.png"
        older.parent.mkdir()
        self.type_into("Width", "spin button", 16000)
        self.type_into("Height", "spin button", 16000)
        self.press("^Export")
        self.choose_file("out/poster.png")
        app.find("Exporting the figure", "progress bar")
        older.write_text("older")
        self.press("^Stop")
        self.shows("^Stopped")
        self.assertEqual([path.read_text() for path in older.parent.iterdir()], ["older"])

    def test_zooms_of_the_fractal(self):
        app = self.launch_small(settings="\n[org/doublependulum/Explorer/views]\nflip-limit=4.0\n")
        app.activate("view", "fractal")
        plot = app.find("Fractal of releases").rect
        app.drag(plot.at(0.7, 0.1), plot.at(0.9, 0.3))
        self.open_dialog()
        self.press("^Zooms")
        app.find(re.compile("^All releases"), within=self.dialog)
        self.assert_command_draws_the_same()
        self.assertRegex(self.paste("text/plain;charset=utf-8").decode(), r"--view all --view \d")


if __name__ == "__main__":
    harness.main()
