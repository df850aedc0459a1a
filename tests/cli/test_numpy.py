"""NumPy loads the same numbers from .npy and from CSV."""

import re
import unittest

import numpy

from command import TESTS, CommandTest


class Numpy(CommandTest):
    def test_both_formats_hold_the_same(self):
        for line, rows in (("section --energy 3 --start 0.3,0.5 --start 0,1", 2000),
                           ("trace --state 1,2,0,0 --until 1 --every 0.25", 5)):
            self.pendulum(f"{line} -o table.csv")
            self.pendulum(f"{line} -o table.npy")
            text = numpy.genfromtxt(self.folder / "table.csv", delimiter=",", names=True)
            binary = numpy.load(self.folder / "table.npy", mmap_mode="r")
            self.assertEqual(binary.shape, (rows,))
            self.assertEqual(binary.dtype.names, text.dtype.names)
            for column in text.dtype.names:
                numpy.testing.assert_array_equal(binary[column], text[column])

    def test_documented_recipe_reads_a_list_of_trajectories(self):
        self.pendulum("section --energy 3 --start 0.3,0.5 --start 0,1 --mass2 2 -o a.atlas")
        self.pendulum("info a.atlas --trajectories -o map.csv")
        page = (TESTS.parent / "docs/file-formats.md").read_text(encoding="utf-8")
        recipe = re.search(r"numpy\.genfromtxt\(.*", page)[0]
        table = eval(recipe.replace('"map.csv"', "path"),
                     {"numpy": numpy, "path": self.folder / "map.csv"})
        self.assertEqual([list(table[name]) for name in ["L1", "mass2"]], [[0.5, 1], [2, 2]])

    def test_no_rows(self):
        self.pendulum("section --energy 1 --start 0,0 --max-time 0.001 -o none.npy", status=1)
        self.assertEqual(numpy.load(self.folder / "none.npy").shape, (0,))


if __name__ == "__main__":
    unittest.main()
