"""The pictures of every command, their options, and the numbers behind them."""

import math
import shutil
import sqlite3
import unittest

import numpy
from command import TESTS, CommandTest
from PIL import Image

SMALL = "--size 400x300"
SECTION = "section --energy 1 --start 0.3,0.5 --crossings 20"
RELEASE = "trace --state 2,2,0,0"
DRAWING_COMMANDS = [
    SECTION,
    f"{RELEASE} --until 3",
    f"{RELEASE} --until 3 --copies 3",
    "trace --system simple --state 1,0",
    "trace --system spherical --state 1,0,0,1,1,0,0,0,0,0,0,0 --until 2",
    "lyapunov --energy 1 --start 0,1 --time 50",
    "chaos --energy 0.5,4 --samples 2",
    "orbit --energy 1 --near 0,-1 --continue-to 1.1",
    "manifold --energy 1.5 --near 0,-1.29 --length 0.3",
    "field --of flip-time --time 3",
]
VIEWS = """[('island', {'mass1': 1.0}, 0, 1.9, (0.1, 0.9, 0.5, 1.5)),
            ('a, b = c', {'mass1': 1.0}, 0, 1.9, (0.4, 0.6, 0.9, 1.1))]"""


class FigureTest(CommandTest):
    def picture(self, line):
        self.pendulum(f"{line} -o picture.png")
        with Image.open(self.folder / "picture.png") as image:
            self.info = image.info
            return numpy.asarray(image.convert("RGB")).astype(int)

    def table(self, line):
        self.pendulum(f"{line} -o table.npy")
        return numpy.load(self.folder / "table.npy")

    def assert_refused(self, cases):
        before = self.files()
        for line, cause in cases:
            with self.subTest(line):
                self.assertIn(cause, self.pendulum(line, status=2, errors="replace")[1])
        self.assertEqual(self.files(), before)


def colourful(pixels):
    return numpy.ptp(pixels, axis=2) > 40


class Options(FigureTest):
    def test_every_command_draws_at_a_size_on_paper(self):
        for line in DRAWING_COMMANDS:
            with self.subTest(line):
                pixels = self.picture(f"{line} --size 4x3in --dpi 100 --title ''")
                self.assertEqual(pixels.shape, (300, 400, 3))
                self.assertAlmostEqual(self.info["dpi"][0], 100, delta=0.1)
                self.assertGreater(colourful(pixels).sum(), 20)

    def test_each_option_shows(self):
        line = f"{SECTION} --size 86x65mm --dpi 100"
        plain = self.picture(line)
        for option in ["--font-size 11", "--point-size 4", "--title x", "--no-legend", "--degrees",
                       "--si", "--view 0,1,0,1"]:
            with self.subTest(option):
                self.assertFalse(numpy.array_equal(self.picture(f"{line} {option}"), plain))
        self.assertEqual(colourful(self.picture(f"{line} --mono")).sum(), 0)

    def test_refusals_come_before_the_work(self):
        endless = "section --energy 1 --start 0,1 --crossings 1e12"
        self.assert_refused([
            (f"{endless} --size 86furlongs -o a.png", "86x65mm"),
            (f"{endless} --size 86mm --dpi 0 -o a.png", "--dpi"),
            (f"{endless} --size 20mm --font-size 30 -o a.pdf", "no room"),
            (f"{endless} --title \udcff -o a.svg", "UTF-8"),
            (f"{endless} --mono -o a.csv", "need a picture"),
            (f"{RELEASE} --until 1e12 --size 20mm --font-size 30 -o a.pdf", "no room"),
            (f"{RELEASE} --until 1 --view 0,1,0,1 -o a.png", "choose one with --of"),
            (f"{RELEASE} --until 1 --of fan", "--copies"),
            (f"{RELEASE} --until 1 --of portrait", "not for --system planar"),
            ("lyapunov --energy 1 --start 0,1 --time 1e12 --view 0,9 -o a.png", "logarithmic"),
            ("backdrop --energy 1,2 --view all --view 0,1,0,1 -o a.png", "2 maps and 2 views"),
            ("field --of flip-time --title x -o a.npy", "need a picture"),
            ("field --of flip-time --title x --bare -o a.png", "--bare"),
            ("merge a.atlas --mono -o b.atlas", ".field"),
        ])


class Panels(FigureTest):
    def test_each_energy_has_its_own_points(self):
        line = "section --state 0.5,0,0,0 --state 1,0,0,0 --size 800x300 --no-legend --crossings"
        few, many = (colourful(self.picture(f"{line} {count}")) for count in (1, 100))
        for half in (slice(400), slice(400, None)):
            self.assertGreater(many[:, half].sum(), 5 * few[:, half].sum())

    def test_backdrop_says_which_view_a_row_is_of(self):
        rows = self.table("backdrop --energy 0.05 --view all --view 0.05,0.06,0.1,0.11 --points 50")
        self.assertEqual(rows.dtype.names, ("curve", "n", "theta1", "L1", "class", "view"))
        whole, zoom = rows[rows["view"] == 1], rows[rows["view"] == 2]
        self.assertGreaterEqual(len(zoom), 50)
        self.assertLessEqual(abs(zoom["theta1"] - 0.055).max(), 0.005)
        self.assertLess(whole["theta1"].min(), 0)
        self.assertFalse(set(whole["curve"]) & set(zoom["curve"]))

    def test_a_field_on_paper_survives_its_shards(self):
        size = "--size 60x50mm --dpi 100"
        line = f"field --of flip-time --time 3 {size}"
        rows, columns = self.table(line).shape
        self.assertTrue(100 < columns < 60 / 25.4 * 100 and 80 < rows < 50 / 25.4 * 100)
        self.pendulum(f"{line} -o whole.field")
        numpy.testing.assert_array_equal(self.picture(f"merge whole.field {size}"),
                                         self.picture(line))


class Numbers(FigureTest):
    def test_energies_add_up(self):
        rows = self.table(f"{RELEASE} --friction1 0.1 --until 9 --view 2,4 --of energy")
        self.assertEqual((rows["t"][0], rows["t"][-1]), (2, 4))
        height = 3 - 2 * numpy.cos(rows["theta1"]) - numpy.cos(rows["theta2"])
        numpy.testing.assert_allclose(rows["potential"], height, atol=1e-12)
        numpy.testing.assert_allclose(rows["kinetic"] + height + rows["heat"],
                                      3 - 3 * math.cos(2), rtol=1e-10)
        self.assertGreater(rows["heat"][-1], 0.01)

    def test_portrait_keeps_to_each_energy(self):
        rows = self.table("trace --system simple --length1 4 --state 1,0 --state 0,-3"
                          " --of portrait")
        energy = 2 * rows["omega"] ** 2 + 1 - numpy.cos(rows["theta"])
        numpy.testing.assert_allclose(energy, numpy.where(rows["curve"] == 1, 1 - math.cos(1), 18))
        self.assertLess(rows["omega"][rows["curve"] == 2].max(), 0)

    def test_copies_are_the_motions_of_their_starts(self):
        copies = f"{RELEASE} --copies 3 --difference 0.25 --until 5"
        fan = self.table(f"{copies} --of fan")
        last = self.table("trace --state 2.25,2,0,0 --until 5 --every 5")[-1]
        for name in ["t", "theta1", "theta2", "omega1", "omega2"]:
            self.assertAlmostEqual(fan[name][2], last[name], delta=1e-12)
        self.assertEqual(self.table(f"{copies} --of separation")[0].tolist(), (0, 0.25))

    def test_convergence_ends_at_the_exponent(self):
        line = "lyapunov --energy 2 --start 0,1 --start 0,0 --time 100"
        record = self.table(f"{line} --of convergence")
        numpy.testing.assert_allclose(record["lyapunov"][record["t"] == record["t"].max()],
                                      self.table(line)["lyapunov"])


class Saved(FigureTest):
    def setUp(self):
        super().setUp()
        shutil.copyfile(TESTS / "fixtures/window-1.atlas", self.folder / "a.atlas")

    def change(self, *statement):
        database = sqlite3.connect(self.folder / "a.atlas")
        with database:
            database.execute(*statement)
        database.close()

    def test_numbers(self):
        line = "export a.atlas --energy 1.9 --of"
        orbit, = self.table(f"{line} orbits")
        self.assertEqual((orbit["trajectory"], orbit["energy"]), (3, 1.9))
        curves = self.table(f"{line} manifolds")
        self.assertEqual(set(curves["kind"]), {"stable", "unstable"})
        self.assertLess(numpy.hypot(curves["theta1"] - orbit["theta1"],
                                    curves["L1"] - orbit["L1"]).min(), 1e-3)
        self.assertEqual(self.table(f"{line} exponents")[1].tolist(),
                         (2, 0.064692729722196141, "chaotic"))
        self.assertEqual(self.table(f"{line} tree")[0][["energy", "branch"]].tolist(), (0.001, "A"))
        self.assertEqual(self.table(f"{line} chaos")[0].tolist(), (0.1, 0, 256))
        for subject in ["convergence", "tree", "chaos"]:
            self.assertGreater(colourful(self.picture(f"{line} {subject} {SMALL}")).sum(), 100)

    def test_a_branch_on_the_axis_is_drawn_level(self):
        drawn = colourful(self.picture(f"export a.atlas --energy 1.9 --of tree {SMALL}"))
        self.assertIn(drawn.any(axis=1).sum(), range(1, 12))

    def test_manifolds_are_drawn(self):
        line = f"export a.atlas --energy 1.9 --no-legend {SMALL}"
        drawn = colourful(self.picture(line)).sum()
        self.change("DELETE FROM note WHERE key = 'manifolds'")
        self.assertGreater(drawn, colourful(self.picture(line)).sum() + 1000)

    def test_named_views(self):
        self.change("DELETE FROM note WHERE key = 'manifolds'")
        self.change("INSERT INTO note VALUES (0, 'views', ?)", [VIEWS])
        line = "export a.atlas --size 900x400 --view all"
        numpy.testing.assert_array_equal(
            self.picture(f"{line} --view island --view 'a, b = c'"),
            self.picture(f"{line} --energy 1.9 --view island=0.1,0.9,0.5,1.5"
                         " --view 'a, b = c=0.4,0.6,0.9,1.1'"))
        self.assert_refused([("export a.atlas --view isle -o b.png", '"island", "a, b = c"'),
                             ("export a.atlas --energy 0.5 --view island -o b.png", "another map"),
                             ("export a.atlas --of tree", "several models"),
                             ("export a.atlas --energy 0.5 --of orbits", "no periodic orbit")])


if __name__ == "__main__":
    unittest.main()
