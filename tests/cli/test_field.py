"""`pendulum field`: its numbers, its files and its shards."""

import csv
import io
import math
import unittest

import numpy as np
from PIL import Image

from command import TESTS, CommandTest

FLIPS = "field --of flip-time"
ODD_VIEW = "--view -2.74,2.95,-2.84,2.73"


class FieldTest(CommandTest):
    def array(self, line, **options):
        self.pendulum(f"{line} -o out.npy", **options)
        return np.load(self.folder / "out.npy")

    def table(self, line):
        return list(csv.DictReader(io.StringIO(self.pendulum(line)[0])))

    def contents(self, name):
        return (self.folder / name).read_bytes()


class Numbers(FieldTest):
    def test_flips_agree_with_the_reference(self):
        with open(TESTS / "reference" / "flips.csv") as file:
            reference = list(csv.DictReader(file))
        tables = {}
        for cell in reference:
            job = "--shape {shape} --view {left},{right},{bottom},{top} --size {size}x{size}"
            job = job.format(**cell)
            if job not in tables:
                tables[job] = self.table(f"{FLIPS} {job} --time 30")
            ours = tables[job][int(cell["row"]) * int(cell["size"]) + int(cell["column"])]
            for angle in "theta1", "theta2":
                self.assertAlmostEqual(float(ours[angle]), float(cell[angle]), delta=1e-14)
            self.assertEqual(ours["value"] == "", cell["flip_time"] == "", cell)
            if cell["flip_time"]:
                self.assertAlmostEqual(float(ours["value"]), float(cell["flip_time"]), delta=1e-3)
        self.assertEqual(len(tables), 2)

    def traced_flip(self, model, theta1, theta2, until):
        """The first sample after an angle has wrapped round, or NaN."""
        self.pendulum(f"trace {model} --state {theta1},{theta2},0,0 --until {until} --every 0.002"
                      " -o trace.npy")
        trace = np.load(self.folder / "trace.npy")
        jumps = np.maximum(*(abs(np.diff(trace[name])) for name in ("theta1", "theta2")))
        return trace["t"][1:][jumps > 3][0] if (jumps > 3).any() else math.nan

    def test_flips_with_arms_and_friction_are_those_of_the_motion(self):
        for model in ("--shape bars --friction1 0.03 --friction2 0.01",
                      "--gravity 9.81 --length2 0.3 --center2 0.1 --inertia2 0.02",
                      "--friction1 2000 --friction2 0.001 --center1 -0.5",
                      "--friction2 0.2"):
            cells = self.table(f"{FLIPS} {model} --view 1.5,3.1,-3,3 --size 3x3 --time 8")
            for cell in cells:
                expected = self.traced_flip(model, cell["theta1"], cell["theta2"], 8)
                np.testing.assert_allclose(float(cell["value"] or "nan"), expected, atol=0.003)

    def test_strong_friction_still_lets_an_arm_be_carried_over(self):
        model = "--friction2 2000"
        cell, = self.table(f"{FLIPS} {model} --view 1.9,2.1,-3.1,-2.9 --size 1x1 --time 20")
        expected = self.traced_flip(model, 2, -3, 20)
        self.assertAlmostEqual(float(cell["value"]), expected, delta=0.003)

    def test_a_graze_over_the_top_is_a_flip(self):
        """Across the edge of a band, the lower arm only just passes the top and falls back."""
        low, high = -1.6, -0.7
        for _ in range(5):
            row = self.array(f"{FLIPS} --view {low},{high},2.5,2.5001 --size 100x1 --time 3")[0]
            edge = np.flatnonzero(np.isnan(row[1:]) != np.isnan(row[:-1]))[0]
            step = (high - low) / 100
            low, high = low + (edge + 0.5) * step, low + (edge + 1.5) * step
        peaks = []
        for theta1 in low - 1e-5, high + 1e-5:
            self.pendulum(f"trace --state {theta1},2.50005,0,0 --until 3 --every 1e-4 -o t.npy")
            peaks.append(abs(np.unwrap(np.load(self.folder / "t.npy")["theta2"])).max())
        self.assertLess(min(peaks), math.pi)
        self.assertGreater(max(peaks), math.pi)

    def test_threads_kernels_and_the_symmetry_change_nothing(self):
        for job in (f"{FLIPS} {ODD_VIEW} --size 130x70 --time 12",
                    f"{FLIPS} {ODD_VIEW} --size 20x20 --time 20 --friction2 0.01",
                    f"{FLIPS} --view 1.7,1.700001,1.7,1.700001 --size 7x5",
                    f"field --of lyapunov {ODD_VIEW} --size 7x6 --time 30"):
            first = self.array(f"{job} --threads 1")
            self.assertGreater(len(np.unique(first[~np.isnan(first)])), 10)
            np.testing.assert_array_equal(first, self.array(f"{job} --threads 3"))
            np.testing.assert_array_equal(first, self.array(job, env={"PENDULUM_KERNEL": "scalar"}))
        for quantity in "flip-time", "lyapunov":
            job = f"field --of {quantity} --time 40"
            np.testing.assert_array_equal(self.array(f"{job} --view -3,3,-3,3 --size 12x12")[6:],
                                          self.array(f"{job} --view -3,3,-3,0 --size 12x6"))

    def test_a_cell_within_rounding_of_rest_has_an_exponent(self):
        cells = self.array("field --of lyapunov --view -0.1,0.3,-0.1,0.3 --size 10x10")
        self.assertFalse(np.isnan(cells).any())

    def test_a_map_has_islands_a_sea_and_an_outside(self):
        cells = self.table("field --of lyapunov --energy 13 --view -1.25,3.75,-3.25,16.25"
                           " --size 2x3")
        self.assertEqual(list(cells[0]), ["row", "column", "theta1", "L1", "value"])
        values = {(float(cell["theta1"]), float(cell["L1"])): cell["value"] for cell in cells}
        self.assertEqual(values[0, 13], "")
        self.assertLess(float(values[0, 6.5]), 0.01)
        self.assertGreater(float(values[2.5, 0]), 0.1)


class Files(FieldTest):
    JOB = f"{FLIPS} --size 301x261 --time 6"

    def test_the_bare_picture_tells_the_three_kinds_of_cell_apart(self):
        times = self.array(self.JOB)
        self.pendulum(f"{self.JOB} --bare -o bare.png")
        pixels = np.asarray(Image.open(self.folder / "bare.png"), int)
        self.assertEqual(pixels.shape, (261, 301, 3))
        theta1, theta2 = np.meshgrid(*((np.arange(n) + 0.5) / n * 2 * np.pi - np.pi
                                       for n in (301, 261)))
        cannot = 2 * np.cos(theta1) + np.cos(theta2) > 1
        colors = [set(map(tuple, pixels[kind]))
                  for kind in (cannot, np.isnan(times) & ~cannot, ~np.isnan(times))]
        self.assertEqual([len(each) for each in colors[:2]], [1, 1])
        self.assertEqual(len(set.union(*colors)), sum(map(len, colors)))
        self.assertGreater(pixels[times < 1.5].mean(), pixels[times > 4].mean() + 50)

    def test_shards_join_into_every_kind_of_file(self):
        for job in self.JOB, f"{FLIPS} --size 9x2 --shape bars --friction1 0.01 {ODD_VIEW}":
            for shard in 1, 2, 3:
                self.pendulum(f"{job} --shard {shard}/3 -o part-{{shard}}.field")
            for name in "x.csv", "x.npy", "x.png":
                self.pendulum(f"{job} -o whole-{name}")
                self.pendulum(f"merge part-3.field part-1.field part-2.field -o {name}")
                self.assertEqual(self.contents(name), self.contents(f"whole-{name}"), name)
        shards = [row for i in (1, 2) for row in self.table(f"{job} --shard {i}/2")]
        self.assertEqual(shards, self.table(job))

    def test_shards_that_do_not_fit_are_named(self):
        for shard, time in (1, 5), (2, 6):
            self.pendulum(f"{FLIPS} --size 8x8 --time {time} --shard {shard}/2 -o {shard}.field")
        (self.folder / "cut.field").write_bytes(self.contents("1.field")[:-3])
        (self.folder / "text.field").write_text("row,column\n")
        for inputs, status, words in (("1.field", 1, "shard 2 of 2 is missing"),
                                      ("1.field 2.field", 2, "another job"),
                                      ("cut.field", 2, "cut short"),
                                      ("text.field", 2, "not a .field file")):
            self.assertIn(words, self.pendulum(f"merge {inputs} -o x.npy", status)[1])
        self.assertNotIn("x.npy", self.files())

    def test_bad_input_is_refused_before_any_work(self):
        for line, words in (("field", "--of"), ("field --of lyapunov --friction1 1", "friction"),
                            (f"{FLIPS} --size 16385x2", "16384"), (f"{FLIPS} --bare", "PNG"),
                            (f"{FLIPS} --view 1,1.0000000000000004,0,1", "too narrow"),
                            (f"{FLIPS} --time 1e300", "time"), (f"{FLIPS} -o x.atlas", "must end"),
                            (f"{FLIPS} --shard 1/2 -o x.png", ".field")):
            self.assertIn(words, self.pendulum(line, 2)[1])
        self.assertEqual(self.files(), [])
        (self.folder / "x.npy").mkdir()
        self.assertIn("x.npy", self.pendulum(f"{FLIPS} --size 16000x16000 -o x.npy", 2)[1])


if __name__ == "__main__":
    unittest.main()
