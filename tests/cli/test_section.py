"""What `pendulum section` finds."""

import csv
import math
import unittest

from command import TESTS, CommandTest, parse_rows

MODEL = ("mass1", "mass2", "length1", "length2", "gravity")


def reference(name):
    with open(TESTS / "reference" / name) as file:
        return list(csv.DictReader(file))


class SectionTest(CommandTest):
    def assert_meets(self, rows, expected, start):
        m1, m2, l1, _, _ = (float(start[name]) for name in MODEL)
        largest_momentum = math.sqrt(2 * (m1 + m2) * l1 ** 2 * rows[0]["energy"])
        self.assertEqual(len(rows), len(expected))
        for row, texts in zip(rows, expected):
            want = {name: float(text) for name, text in texts.items()}
            errors = (row["t"] / want["t"] - 1,
                      math.remainder(row["theta1"] - want["theta1"], math.tau),
                      (row["L1"] - want["L1"]) / largest_momentum,
                      (row["L2"] - want["L2"]) / largest_momentum)
            self.assertEqual(row["n"], want["n"])
            self.assertLessEqual(max(map(abs, errors)), want["tolerance"])

    def test_reference_crossings(self):
        crossings = reference("crossings.csv")
        for start in reference("starts.csv"):
            expected = [row for row in crossings if row["case"] == start["case"]]
            model = " ".join(f"--{name} {start[name]}" for name in MODEL)
            ways = ["--state {theta1},{theta2},{omega1},{omega2}"]
            if start["kind"] == "section":
                ways.append("--energy {energy} --start {theta1},{L1}")
            for way in ways:
                line = f"section {model} {way.format(**start)} --crossings {len(expected)}"
                with self.subTest(line):
                    self.assert_meets(self.rows(line), expected, start)

    def test_defaults_and_columns(self):
        rows = self.rows("section --energy 0.8 --start -0.3,1")
        self.assertEqual(",".join(rows[0]), "trajectory,energy,n,t,theta1,L1,L2,energy_error")
        self.assertEqual([row["n"] for row in rows], list(range(1, 1001)))
        self.assertEqual({(row["trajectory"], row["energy"]) for row in rows}, {(1, 0.8)})
        self.assertLess(max(abs(row["energy_error"]) for row in rows), 1e-11)

    def test_spellings_agree(self):
        outputs = {self.pendulum(f"section --energy 3 {start} --crossings 1e1")[0] for start in (
            f"--start {-math.pi / 4},1", "--start=-45deg,1", "--start '−45°, 1' -o -")}
        self.assertEqual(len(outputs), 1)

    def test_rows_are_ordered_and_the_same_on_any_threads_and_kernel(self):
        starts = " ".join(f"--start {i / 100},0.5" for i in range(100))
        line = f"section --energy 4.5 {starts} --crossings 40"
        output, _ = self.pendulum(f"{line} --threads 1")
        self.assertEqual([(row["trajectory"], row["n"]) for row in parse_rows(output)],
                         [(i, n) for i in range(1, 101) for n in range(1, 41)])
        self.assertEqual(self.pendulum(f"{line} --threads 3")[0], output)
        self.assertEqual(self.pendulum(line, env={"PENDULUM_KERNEL": "scalar"})[0], output)

    def test_other_section_lies_on_the_trace(self):
        motion = "--state 0.4,-0.2,0.1,0.3"
        row = self.rows(f"section --section theta1 {motion} --crossings 3")[-1]
        self.assertEqual(",".join(row), "trajectory,energy,n,t,theta2,L1,L2,energy_error")
        state = self.rows(f"trace {motion} --until {row['t']} --every {row['t']}")[-1]
        self.assertAlmostEqual(state["theta1"], 0, delta=1e-12)
        for name in ("theta2", "L1", "L2"):
            self.assertAlmostEqual(row[name], state[name], delta=1e-12)

    def test_short_rods_change_only_the_time_scale(self):
        line = "section --state 0.5,0.2,0,0 --crossings 20"
        scaled = self.rows(f"{line} --length1 0.01 --length2 0.01 --gravity 9.81")
        self.assertEqual(len(scaled), 20)
        for row, unit in zip(scaled, self.rows(line)):
            self.assertAlmostEqual(row["theta1"], unit["theta1"], delta=1e-10)
            self.assertAlmostEqual(row["t"] * math.sqrt(981), unit["t"], delta=1e-9)

    def test_max_time(self):
        line = "section --state 0,0,6,6 --max-time 20"
        self.assertEqual(len(self.rows(line)), 18)
        self.assertEqual(len(self.rows(f"{line} --crossings 5")), 5)
        self.assertEqual(len(self.rows("section --state 0,0,6,6 --max-time 1e9")), 1000)
        output, messages = self.pendulum(f"{line} --crossings 19", status=1)
        self.assertEqual(len(parse_rows(output)), 18)
        self.assertIn("only 18 of 19 crossings", messages)

    def test_motions_that_never_cross(self):
        for start in ("--state 0,0,-6,-6", "--state 0,0,0,0", "--energy 0 --start 0,0",
                      "--state 0,0,0,0 --max-time 1e300", "--state 0,0,0,0 --method lpa"):
            with self.subTest(start):
                output, messages = self.pendulum(f"section {start}", status=1)
                self.assertEqual(parse_rows(output), [])
                self.assertIn("no crossing within", messages)

    def test_the_others_finish(self):
        _, messages = self.pendulum(
            "section --state 0,0,-6,-6 --state 0,0,6,6 --max-time 20 -o a.csv", status=1)
        self.assertIn("trajectory 1: no crossing within 20;", messages)
        rows = parse_rows((self.folder / "a.csv").read_text())
        self.assertEqual([row["trajectory"] for row in rows], [2] * 18)

    def test_coarse_steps_are_called_unreliable(self):
        line = "section --energy 1 --start 0.3,0.5 --crossings 3 --method lpa"
        self.assertIn("trajectory 1 is unreliable", self.pendulum(f"{line} --dt 0.05")[1])
        self.assertEqual(len(self.rows(f"{line} --dt 0.00002")), 3)

    def test_divergence_fails(self):
        _, messages = self.pendulum("section --state 2,1,0,0 --method lpa --dt 2", status=1)
        self.assertIn("diverged", messages)


if __name__ == "__main__":
    unittest.main()
