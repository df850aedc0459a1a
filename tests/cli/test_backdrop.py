"""`pendulum backdrop`, and `section --fill --within`."""

import collections
import csv
import unittest

from command import CommandTest

VIEW = (0.47511, 0.48209, 1.09123, 1.10457)  # an island of period 45, magnified 300 times
RANGE = ",".join(map(str, VIEW))


def place(row):
    left, right, bottom, top = VIEW
    return ((float(row["theta1"]) - left) / (right - left),
            (float(row["L1"]) - bottom) / (top - bottom))


def in_view(row):
    return all(0 <= share <= 1 for share in place(row))


class Backdrop(CommandTest):
    def table(self, line):
        return list(csv.DictReader(self.pendulum(line)[0].splitlines()))

    def test_a_magnified_view_is_full(self):
        rows = self.table(f"backdrop --energy 1 --view {RANGE}")
        self.assertEqual(list(rows[0]), ["curve", "n", "theta1", "L1", "class"])
        self.assertGreaterEqual(len(rows), 50000)
        self.assertTrue(all(map(in_view, rows)))
        classes = collections.Counter(row["class"] for row in rows)
        self.assertGreater(classes["regular"], 15000)
        self.assertGreater(classes["chaotic"], 10000)
        cells = {tuple(int(24 * share) for share in place(row)) for row in rows}
        self.assertEqual(len(cells), 24 * 24)
        starts = [row["curve"] for row in rows if row["n"] == "0"]
        self.assertEqual(starts, list(dict.fromkeys(row["curve"] for row in rows)))

    def test_threads_do_not_change_it(self):
        line = "backdrop --energy 0.05,0.1 --view 0.05,0.056,0.1,0.111 --points 10 --threads"
        rows = self.table(f"{line} 1")
        self.assertEqual(rows, self.table(f"{line} 3"))
        self.assertEqual((rows[0]["energy"], rows[-1]["energy"]), ("0.05", "0.1"))

    def test_picture(self):
        self.pendulum("backdrop --energy 0.05 --points 2000 --size 300x200 -o map.png")
        self.assertEqual((self.folder / "map.png").read_bytes()[:4], b"\x89PNG")

    def test_refusals(self):
        for line, cause in [
            ("backdrop --energy 0", "at rest"),
            ("backdrop --energy 1 --view 1,1.04,1.9,2", "outside the allowed region"),
            ("backdrop --energy 1 --view 0,1e-11,0,1e-11", "magnified"),
            ("backdrop --energy 1 --view 1,0,0,1", "left must be less than right"),
            ("backdrop --energy 1 --friction1 0.1", "friction"),
            ("backdrop --energy 1 --dark", "need a picture"),
            ("backdrop --energy 1 -o x.atlas", "no backdrop"),
            ("section --energy 1 --start 0,1 --within 0,1,0,1", "--within needs --fill"),
            ("section --energy 1 --fill 3 --within 5,6,0,1", "--within lies outside"),
        ]:
            with self.subTest(line):
                self.assertIn(cause, self.pendulum(line, status=2)[1])
        self.assertEqual(self.files(), [])

    def test_fill_within(self):
        rows = self.rows(f"section --energy 1 --fill 6 --within {RANGE} --crossings 900")
        seen = collections.Counter(row["trajectory"] for row in rows if in_view(row))
        self.assertEqual(len(rows), 6 * 900)
        self.assertEqual(len(seen), 6)


if __name__ == "__main__":
    unittest.main()
