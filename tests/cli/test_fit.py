"""`pendulum fit`, on a measurement that `pendulum trace` makes."""

import csv
import math
import random
import unittest

from command import CommandTest

BARS = "--shape bars --length1 0.25 --length2 0.2 --mass2 0.5 --gravity 9.81 --friction1 0.002"
RELEASE = "--state 100deg,130deg,0,0 --until 6 --every 0.02"


class FitTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.truth = self.rows(f"trace {BARS} {RELEASE}")
        dice = random.Random(1)
        lines = ["#multi:", "\tmass A\t\tmass B\t\t", "t\tx\ty\tx\ty\t"]
        for row in self.truth:
            x1, y1 = 250 * math.sin(row["theta1"]), -250 * math.cos(row["theta1"])
            x2, y2 = x1 + 200 * math.sin(row["theta2"]), y1 - 200 * math.cos(row["theta2"])
            cells = [row["t"], *(300 + value + dice.gauss(0, 0.1) for value in (x1, y1, x2, y2))]
            lines.append("".join(f"{cell:.6E}\t" for cell in cells))
        (self.folder / "swing.txt").write_text("\n".join(lines) + "\n")

    def fit(self, line):
        output, messages = self.pendulum(f"fit swing.txt {line}")
        self.assertEqual(output.splitlines()[0], "parameter,value,uncertainty")
        return {row["parameter"]: float(row["value"])
                for row in csv.DictReader(output.splitlines())}, messages

    def test_numbers_behind_the_graphs(self):
        output, _ = self.pendulum("fit swing.txt --of motion --view 1,3")
        rows = list(csv.DictReader(output.splitlines()))
        self.assertEqual((len(rows), rows[49]["model1"]), (len(self.truth), ""))
        for row, truth in zip(rows[50:60], self.truth[50:60]):
            for name in ["theta", "model"]:
                self.assertAlmostEqual(float(row[f"{name}1"]), truth["theta1"], delta=0.01)
            self.assertLess(abs(float(row["residual2"])), 0.01)

    def test_the_saved_model_moves_as_the_pendulum_did(self):
        values, messages = self.fit("--gravity 9.81 --save-model bench.model -o fit.svg")
        self.assertEqual(list(values)[:8],
                         ["C/A", "B/A", "W1/A", "W2/A", "k1/A", "k2/A", "length1", "rms"])
        inertia = 0.25**2 / 3 + 0.5 * 0.25**2
        self.assertAlmostEqual(values["C/A"], 0.5 * 0.25 * 0.1 / inertia, delta=1e-3)
        self.assertAlmostEqual(values["k1/A"], 0.002 / inertia, delta=5e-3)
        self.assertAlmostEqual(values["length1"], 0.25, delta=5e-4)
        self.assertIn("the pivot is at", messages)
        self.assertIn("<svg", (self.folder / "fit.svg").read_text())

        for fitted, true in zip(self.rows(f"trace --model bench.model {RELEASE}")[:50], self.truth):
            for angle in ("theta1", "theta2"):
                self.assertLess(abs(math.remainder(fitted[angle] - true[angle], math.tau)), 0.02)

    def test_a_wrong_clock_shows_in_the_length(self):
        values, _ = self.fit("--gravity 9.81 --columns=-,x1,y1,x2,y2 --rate 25")
        self.assertAlmostEqual(values["length1"], 4 * 0.25, delta=2e-3)

    def test_bad_input_leaves_nothing(self):
        for line, cause in [("--columns t,x1,y1,x2,z2", '"z2"'),
                            ("--columns t,x1,y1", "one point"),
                            ("--columns t,theta1,theta2", "swing.txt: "),
                            ("--rate 0", "--rate"),
                            ("--save-model swing.txt", "would replace the measurement"),
                            ("--save-model nowhere/bench.model", "nowhere"),
                            ("-o fit.atlas", "--save-model")]:
            with self.subTest(line):
                output, messages = self.pendulum(f"fit swing.txt {line}", status=2)
                self.assertIn(cause, messages)
                self.assertEqual((output, self.files()), ("", ["swing.txt"]))


if __name__ == "__main__":
    unittest.main()
