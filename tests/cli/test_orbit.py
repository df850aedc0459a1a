"""Branches, the bifurcation tree and manifolds, from `pendulum orbit` and `manifold`."""

import csv
import math
import unittest

from command import CommandTest

ANTIPHASE = "orbit --energy 1 --near 0,-1"
# Located with heyoka's variational equations.
CASCADE = [(1.430785, "pitchfork", 1), (2.902600, "pitchfork", 1), (3.039782, "period-doubling", 1),
           (3.052838, "period-doubling", 2), (3.054348, "period-doubling", 4),
           (3.054521, "period-doubling", 8)]
# The pendulum and the saddle orbit of Kaheman, Bramburger, Kutz and Brunton.
ARMS = ("--mass1 0.09384397479834065 --center1 0.10856521461039578 "
        "--inertia1 0.00043752942975691005 --length1 0.17271920381751893 "
        "--mass2 0.13759597049941155 --center2 0.11677901844565573 "
        "--inertia2 0.001268829392577409 --length2 0.2 --gravity 9.808580233621502")
SADDLE = "0,3.141592653589793,14.75091676562244,8.84629055058124"


class OrbitCommandTest(CommandTest):
    def table(self, line):
        return list(csv.DictReader(self.pendulum(line)[0].splitlines()))

    def test_cascade(self):
        rows = self.table(f"{ANTIPHASE} --continue-to 3.0546 --branches 5")
        self.assertEqual(list(rows[0])[-4:], ["turns2", "branch", "parent", "event"])
        events = [row for row in rows if row["event"]]
        self.assertEqual(len(events), 1 + 2 + 4 * 4)
        for row in events:
            energy, event, period = CASCADE[row["branch"].count(".")]
            self.assertAlmostEqual(float(row["energy"]), energy, delta=1e-6)
            self.assertEqual([row["event"], int(row["period"])], [event, period])
            self.assertEqual(row["parent"], row["branch"].rpartition(".")[0])

    def test_vary(self):
        rows = self.rows(f"{ANTIPHASE} --continue-to 3 --vary mass2")
        self.assertEqual(list(rows[0])[-1], "mass2")
        self.assertEqual({row["energy"] for row in rows}, {1})
        self.assertEqual([rows[0]["mass2"], rows[-1]["mass2"]], [1, 3])
        [found] = self.rows(f"orbit --energy 1 --mass2 3 --near 0,{rows[-1]['L1']}")
        self.assertAlmostEqual(found["trace"], rows[-1]["trace"], delta=1e-10)

    def test_state_of_rigid_arms(self):
        for period in ("--period 1", ""):
            [row] = self.rows(f"orbit {ARMS} --section theta1 --state {SADDLE} {period}")
            self.assertAlmostEqual(row["energy"], 0.69064460539, delta=1e-10)
            self.assertAlmostEqual(row["time"], 0.9445642569, delta=1e-9)
            self.assertAlmostEqual(row["trace"], 1997.27, delta=0.01)

    def test_state_off_the_section(self):
        [row] = self.rows("orbit --state 0.05,0.0707,0,0")
        self.assertEqual(row["period"], 1)
        self.assertAlmostEqual(row["time"], 2 * math.pi / math.sqrt(2 - math.sqrt(2)), delta=0.01)

    def test_a_parent_is_called_one(self):
        _, messages = self.pendulum("orbit --energy 1 --near 0.001,-0.957 --period 6")
        self.assertIn("only its parent of period 1", messages)

    def test_bad_input(self):
        for options, cause in [("--branches 2", "need --continue-to"),
                               ("--continue-to 2 --branches 1.5", "whole number"),
                               ("--continue-to 2 --vary colour", "mass1"),
                               ("--continue-to -1 --vary mass2", "mass2"),
                               ("--continue-to 1 --vary friction1", "friction"),
                               ("--period 5001", "5000"), ("--state 0,0,1,1", "own energy"),
                               ("-o tree.atlas", ".png")]:
            self.assertIn(cause, self.pendulum(f"{ANTIPHASE} {options}", status=2)[1])
        self.assertEqual(self.files(), [])

    def test_manifold_has_its_length(self):
        rows = self.table("manifold --energy 1.5 --near 0,-1.29 --length 2")
        self.assertEqual(list(rows[0]), ["kind", "piece", "theta1", "L1"])
        width, height = 2 * math.acos(1 - 1.5 / 2), 2 * math.sqrt(4 * 1.5)
        lengths = {"stable": 0, "unstable": 0}
        for a, b in zip(rows, rows[1:]):
            if a["piece"] == b["piece"]:
                lengths[a["kind"]] += math.hypot((float(a["theta1"]) - float(b["theta1"])) / width,
                                                 (float(a["L1"]) - float(b["L1"])) / height)
        for length in lengths.values():
            self.assertAlmostEqual(length, 2, delta=0.05)

    def test_manifold_needs_an_unstable_orbit(self):
        line = "manifold --energy 1 --near 0,-0.96 --period 1"
        self.assertIn("no unstable orbit", self.pendulum(line, status=1)[1])

    def test_pictures(self):
        self.pendulum(f"{ANTIPHASE} --continue-to 2 --branches 1 -o tree.svg")
        self.assertIn("stroke-dasharray", (self.folder / "tree.svg").read_text())
        self.pendulum("manifold --energy 1.5 --near 0,-1.29 --length 1 -o curves.png")
        self.assertEqual((self.folder / "curves.png").read_bytes()[:4], b"\x89PNG")


if __name__ == "__main__":
    unittest.main()
