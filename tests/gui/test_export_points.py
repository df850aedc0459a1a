"""Tables of points from the window, and the command that computes them again."""

import io
import re
import shlex
import sqlite3
import subprocess

import numpy

import harness
from export import ExportTest


def load_csv(file):
    return numpy.genfromtxt(file, delimiter=",", names=True, ndmin=1)


class Points(ExportTest):
    def export(self, name):
        self.app.key("ctrl+shift+e")
        return self.save_as(name)

    def assert_command_gives(self, table):
        self.app.key("ctrl+shift+c")
        self.shows("^Copied the command")
        program, *words = shlex.split(self.paste("text/plain;charset=utf-8").decode())
        output = subprocess.check_output([harness.BUILD_DIR / program, *words], text=True)
        again = load_csv(io.StringIO(output))
        self.assertGreaterEqual(len(again), len(table))
        self.assertEqual(again.dtype.names, table.dtype.names)
        for column in table.dtype.names[1:]:
            numpy.testing.assert_array_equal(again[column][:len(table)], table[column])

    def test_clicked_start_in_both_formats(self):
        app = self.launch("--energy", 3)
        app.click(app.find("Poincaré map").rect.at(0.43, 0.37), button=harness.RIGHT)
        self.settle()
        self.assert_command_gives(load_csv(self.export("points.csv")))
        self.assert_command_gives(numpy.load(self.export("points.npy")))

    def test_released_pose(self):
        app = self.launch()
        app.activate("pose", (2.0, -1.1, 0.3, 0.0))
        app.activate("play")
        for _ in range(12):
            if app.enabled("faster"):
                app.activate("faster")
        self.shows(r"^[1-9]\d+ crossings$")
        app.activate("play")
        self.assert_command_gives(numpy.load(self.export("points.npy")))

    def test_only_what_is_on_show(self):
        app = self.launch()
        app.activate("copy-command")
        self.shows("^Copied the command that draws “backdrop-E1.png”")
        app.set_state("backdrop", False)
        app.activate("copy-command")
        self.shows("^Nothing was copied: the map has no trajectories")
        app.activate("export-points")
        self.shows("^There is nothing to export")
        self.seed(0.3, 0.5)
        app.click(app.find("Hide", "button"))
        self.seed(0.1, 0.2)
        self.shows("^2 trajectories, 4000 points")
        self.assertEqual(set(numpy.load(self.export("shown.npy"))["trajectory"]), {2})

    def open_changed_atlas(self, statement):
        app = self.launch(launch=False)
        path = app.home / "changed.atlas"
        subprocess.run([harness.BUILD_DIR / "pendulum", "section", "--energy", "1", "--start",
                        "0.1,0.5", "--crossings", "3000", "-o", path], check=True)
        atlas = sqlite3.connect(path)
        with atlas:
            atlas.execute(statement)
        atlas.close()
        app.launch(path)
        return app

    def test_nothing_is_exported_with_points_missing(self):
        app = self.open_changed_atlas("DELETE FROM chunk WHERE first > 0")
        self.shows("^Some points are missing")
        for action in "export-points", "export-figure", "copy-picture", "fill":
            app.activate("energy", -1.0)
            self.shows("the energy is -1")
            app.activate(action)
            self.shows("cannot be read. Recompute or hide it first")
            self.assertEqual(len(app.root.children), 1)

    def test_command_of_an_imported_trajectory_says_so(self):
        app = self.open_changed_atlas("UPDATE trajectory SET numerics = 0")
        app.click(app.find(re.compile("^3000 points"), "label"))
        app.wait_until(lambda: app.enabled("remove"))
        app.activate("copy-command")
        self.shows("^Copied the command that recomputes")


if __name__ == "__main__":
    harness.main()
