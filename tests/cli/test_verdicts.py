"""Fill's colours and the backdrop's classes agree with `pendulum lyapunov`."""

import csv
import unittest

from command import CommandTest

SEA = "8e939c"


class VerdictTest(CommandTest):
    def table(self, line):
        return list(csv.DictReader(self.pendulum(line)[0].splitlines()))

    def fill_is_grey(self, starts):
        self.pendulum(f"section {starts} --crossings 1 -o fill.atlas")
        rows = self.table("info fill.atlas --trajectories")
        return [row["colour"].endswith(SEA) for row in rows]

    def test_fill_greys_the_chaotic_starts_alone(self):
        starts = "--energy 1.2 --fill 50"
        classes = [row["class"] for row in self.table(f"lyapunov {starts}")]
        self.assertEqual(set(classes), {"regular", "chaotic"})
        self.assertEqual(self.fill_is_grey(starts), [name == "chaotic" for name in classes])

    def test_nothing_is_chaotic_without_gravity(self):
        model = "--gravity 0 --energy 1"
        self.assertEqual(self.fill_is_grey(f"{model} --fill 30"), [False] * 30)
        rows = self.table(f"backdrop {model} --points 1000")
        self.assertEqual({row["class"] for row in rows}, {"regular"})

    def test_backdrop_curves(self):
        model = "--energy 1.2"
        rows = self.table(f"backdrop {model} --points 1000")
        followed = {row["curve"] for row in rows if row["n"] != "0"}
        curves = [row for row in rows if row["n"] == "0" and row["curve"] in followed][::2]
        starts = " ".join(f"--start={row['theta1']},{row['L1']}" for row in curves)
        pairs = {(curve["class"], row["class"])
                 for curve, row in zip(curves, self.table(f"lyapunov {model} {starts}"))}
        self.assertEqual({pair for pair in pairs if "undecided" not in pair},
                         {("regular", "regular"), ("chaotic", "chaotic")})


if __name__ == "__main__":
    unittest.main()
