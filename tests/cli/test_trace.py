"""What `pendulum trace` lists."""

import math
import unittest

from command import TESTS, CommandTest, parse_rows


class TraceTest(CommandTest):
    def test_first_row_is_the_start(self):
        output, _ = self.pendulum("trace --system planar --state 0,0,1,2 --until 0 --every 1")
        self.assertEqual(output, "t,theta1,theta2,omega1,omega2,L1,L2,energy_error\n"
                                 "0,0,0,1,2,4,3,0\n")

    def test_times_are_as_typed(self):
        for until in ("0.3", "0.39"):
            rows = self.rows(f"trace --state 1,0,0,0 --until {until} --every 0.1")
            self.assertEqual([row["t"] for row in rows], [0, 0.1, 0.2, 0.3])

    def test_slow_normal_mode(self):
        size, rate = 1e-5, math.sqrt(2 - math.sqrt(2))
        rows = self.rows(f"trace --state {size},{size * math.sqrt(2)},0,0 --until 20 --every 0.5")
        self.assertEqual(len(rows), 41)
        for row in rows:
            phase = rate * row["t"]
            self.assertAlmostEqual(row["theta1"] / size, math.cos(phase), delta=1e-8)
            self.assertAlmostEqual(row["omega1"] / size, -rate * math.sin(phase), delta=1e-8)

    def test_sampling_does_not_change_the_motion(self):
        for method in ("taylor", "lpa", "heun"):
            line = f"trace --state 2,2,0,0 --method {method} --until 10"
            dense, _ = self.pendulum(f"{line} --every 0.01")
            sparse, _ = self.pendulum(f"{line} --every 10")
            self.assertEqual(dense.splitlines()[-1], sparse.splitlines()[-1])

    def test_motions_that_never_cross_are_traced(self):
        for state in ("0,0,0,0", "0,0,-6,-6"):
            rows = self.rows(f"trace --state {state} --until 20000 --every 10000")
            self.assertEqual([row["t"] for row in rows], [0, 10000, 20000])

    def test_a_state_that_is_passed_over_gets_a_warning(self):
        last = "--state 2,0,0,0 --until 1 --every 1"
        output, messages = self.pendulum(f"trace --state 1,0,0,0 {last}")
        self.assertEqual(output, self.pendulum(f"trace {last}")[0])
        self.assertIn("only the last --state", messages)

    def test_coarse_steps(self):
        line = "trace --state 2,1,0,0 --method lpa --every 1"
        self.assertIn("unreliable", self.pendulum(f"{line} --dt 0.02 --until 5")[1])
        self.assertIn("diverged", self.pendulum(f"{line} --dt 2 --until 1000", status=1)[1])

    def test_simple_pendulum_creeps_up_the_separatrix(self):
        rows = self.rows("trace --system simple --length1 2 --gravity 8 --state 0deg,4"
                         " --until 2 --every 0.25")
        self.assertEqual(list(rows[0]), ["t", "theta", "omega", "energy_error"])
        self.assertEqual(len(rows), 9)
        for row in rows:
            phase = 2 * row["t"]
            self.assertAlmostEqual(row["theta"], 2 * math.atan(math.sinh(phase)), delta=1e-13)
            self.assertAlmostEqual(row["omega"], 4 / math.cosh(phase), delta=1e-13)

    def test_spherical_pendulum_meets_the_reference(self):
        table = parse_rows((TESTS / "reference/spherical.csv").read_text())
        case = [row for row in table if row["case"] == 6]
        names = list(case[0])
        model = " ".join(f"--{name} {case[0][name]}" for name in names[1:6])
        state = ",".join(str(case[0][name]) for name in names[7:])
        rows = self.rows(f"trace --system spherical {model} --state={state}"
                         f" --until {case[-1]['t']} --every {case[1]['t']}")
        self.assertEqual(list(rows[0]), names[6:] + ["energy_error"])
        for name in names[6:]:
            self.assertAlmostEqual(rows[-1][name], case[-1][name], delta=1e-10)

    def test_other_systems_refuse_what_does_not_fit(self):
        for options, words in {
            "spherical --state 0,0,-2,0,3,-2,0,0,0,0,0,0": "length 2 and 3",
            "spherical --state 1,0,0,2,0,0,1,0,0,1,0,0": "change length1",
            "spherical --state 1,0,0,0": "12 numbers",
            "simple --state 1,0,0,0": "theta,omega",
            "simple --state 1,0 --method lpa": "only taylor",
            "triple --state 1,0": "spherical",
        }.items():
            output, messages = self.pendulum(f"trace --system {options} --until 1 --every 1", 2)
            self.assertEqual(output, "")
            self.assertIn(words, messages)


if __name__ == "__main__":
    unittest.main()
