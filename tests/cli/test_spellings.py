"""A start gives the same motion however it is typed, or a message that says what was meant."""

import math
import unittest

from command import CommandTest

ONCE = "section --crossings 2"


class Spellings(CommandTest):
    def test_expressions_and_units(self):
        plain = f"{math.pi / 2},{3 * math.pi / 7},{math.pi / 4},0.25 --mass2 {1 / 3}"
        typed = "'π/2, 3*pi/7, 45deg/s, 1/4 rad/s' --mass2 1/3"
        expected = self.rows(f"{ONCE} --state {plain}")
        self.assertEqual(self.rows(f"{ONCE} --state {typed}"), expected)
        (self.folder / "a.csv").write_text("θ1;θ2;ω1;ω2\n0,5*pi;3π/7;45°/s;1/4\n", encoding="utf-8")
        self.assertEqual(self.rows(f"{ONCE} --starts a.csv --mass2 1/3"), expected)
        rows = self.rows("trace --system simple --state 0,90deg/s --until 1 --every 1/30")
        self.assertEqual((len(rows), rows[0]["omega"]), (31, math.pi / 2))

    def test_momenta(self):
        model = "--mass2 3 --length2 0.4"
        first = self.rows(f"trace {model} --state 1,-2,L1=0.7,L2=-0.3 --until 0 --every 1")[0]
        self.assertAlmostEqual(first["L1"], 0.7, places=14)
        self.assertAlmostEqual(first["L2"], -0.3, places=14)
        (self.folder / "a.csv").write_text("theta1,theta2,p1,p2\n1,-2,0.7,-0.3\n")
        self.assertEqual(self.rows(f"{ONCE} {model} --starts a.csv"),
                         self.rows(f"{ONCE} {model} --state 1,-2,p1=0.7,p2=-0.3"))

    def test_listed_trajectories_are_starts(self):
        for number, model in enumerate(["", "--mass2 3 --gravity 9.81 --section theta1"]):
            for starts in ["--energy 1.2 --start 0.1,0.5 --start 0,-0.3", "--state 1,2,0.3,-1",
                           "--state 0.3,0,1,-1 --state 0,0.3,-1,1 --state 0,0,1.1,0.7"]:
                self.pendulum(f"{ONCE} {model} {starts} -o {number}.atlas")
            self.pendulum(f"info {number}.atlas --trajectories -o a.csv")
            self.assertEqual(self.pendulum(f"{ONCE} {model} --starts a.csv"),
                             self.pendulum(f"export {number}.atlas"))
        self.assertIn("--mass2 3 --gravity 9.81 --section theta1",
                      self.pendulum("section --crossings 1 --starts a.csv --max-time 1e-9",
                                    status=1)[1])

    def test_messages_say_what_was_meant(self):
        for line, status, advice in [
                (f"{ONCE} --state 120,0,0,0", 0, "for degrees write 120deg"),
                (f"{ONCE} --energy 0.1 --start 30,0", 2, "for degrees write 30deg"),
                (f"{ONCE} --energy -2 --start 0,0", 2, "pivot, add 3, which gives 1"),
                (f"{ONCE} --energy -4 --start 0,0", 2, "add 3, which is still too little"),
                ("chaos --energy 0 --mass2 2 --length2 3 --gravity 10", 0, "pivot, add 90,"),
                (f"{ONCE} --state 0,0,-6,-6 --max-time 9", 1, "--section theta1"),
                (f"{ONCE} --state 0,0,-6,-6 --max-time 9 --section theta1", 1, "--section theta2")]:
            with self.subTest(line):
                self.assertIn(advice, self.pendulum(line, status=status)[1])


if __name__ == "__main__":
    unittest.main()
