"""Atlases that the release wrote open whole and carry on to the bit."""

import hashlib
import shutil
import sqlite3
import unittest
from contextlib import closing

import numpy
from command import TESTS, CommandTest

FIXTURES = TESTS / "fixtures"

# The starts of each map of window-1.atlas, in the order of `pendulum info`.
WINDOW_MAPS = [
    "--energy 0.5 --method heun --start 0.1,0.2",
    "--energy 1.9 --start 0.1,2.3 --start 0.3,0.2 "
    "--start 9.6519903559670812e-15,-1.5399949034466269",
    "--energy 2 --section theta1 --mass2 0.5 --length1 0.3 --gravity 9.81 "
    "--start 0.42808668770489033,-0.5730003226856506 "
    "--start -0.05653975120630628,0.9631282019609875 "
    "--start 0.008077107315186627,0.01219149622735416",
]


def digest(table):
    """Angles count in single precision: the last bit of atan2 is the C library's own."""
    columns = (table[name].astype("<f4" if name.startswith("theta") else "<f8")
               for name in table.dtype.names)
    return hashlib.sha256(b"".join(column.tobytes() for column in columns)).hexdigest()[:12]


class ReleasedAtlas(CommandTest):
    def copy(self, name):
        shutil.copyfile(FIXTURES / name, self.folder / "a.atlas")

    def table(self, line):
        self.pendulum(f"{line} -o table.npy")
        return numpy.load(self.folder / "table.npy")

    def assert_equals_fresh(self, table, line):
        fresh = self.table(line)
        self.assertEqual(table.shape, fresh.shape)
        for name in fresh.dtype.names:
            # The stored angles came from the C library of another machine.
            ulps = 1 if name.startswith("theta") else 0
            numpy.testing.assert_array_max_ulp(table[name].astype(float),
                                               fresh[name].astype(float), ulps)


class Window(ReleasedAtlas):
    def setUp(self):
        super().setUp()
        self.copy("window-1.atlas")

    def maps(self):
        return [self.table(f"export a.atlas --map {number}") for number in (1, 2, 3)]

    def notes(self, atlas):
        with closing(sqlite3.connect(self.folder / atlas)) as database:
            return sorted(database.execute("SELECT key, text FROM note"))

    def test_it_opens_whole_and_reading_leaves_it_alone(self):
        self.assertEqual(self.pendulum("info a.atlas")[0].splitlines()[1:],
                         ["0.5,1,20,1,1,1,1,1,theta2", "1.9,3,4001,1,1,1,1,1,theta2",
                          "2,3,150,1,0.5,0.3,1,9.81,theta1"])
        self.assertEqual(self.pendulum("info a.atlas --trajectories"),
                         ((FIXTURES / "window-1.csv").read_text(), ""))
        self.assertEqual([digest(table) for table in self.maps()],
                         ["cfeb06f6e40d", "d07b777d921f", "ad34b4bfb552"])
        self.assertEqual((self.folder / "a.atlas").read_bytes(),
                         (FIXTURES / "window-1.atlas").read_bytes())

    def test_it_extends_to_the_bit(self):
        self.pendulum("extend a.atlas --crossings 2100")
        maps = self.maps()
        self.assertEqual([digest(table) for table in maps],
                         ["e737a1cb6954", "e4196f4cdace", "bbf119a82175"])
        for table, starts in zip(maps, WINDOW_MAPS):
            with self.subTest(starts):
                self.assert_equals_fresh(table, f"section {starts} --crossings 2100")

    def test_a_stored_start_is_lengthened_and_not_added_again(self):
        for starts in WINDOW_MAPS:
            self.pendulum(f"section {starts} --crossings 60 -o a.atlas")
        self.assertEqual(self.table("info a.atlas --trajectories")["points"].tolist(),
                         [2000, 2000, 60, 60, 60, 60, 60])

    def test_extend_and_merge_keep_every_note(self):
        notes = self.notes("a.atlas")
        self.assertEqual(len(notes), 14)
        self.pendulum("extend a.atlas --crossings 60")
        self.pendulum("merge a.atlas -o b.atlas")
        self.assertEqual(self.notes("a.atlas"), notes)
        self.assertEqual(self.notes("b.atlas"), notes)


class InterruptedFill(ReleasedAtlas):
    def test_extend_finishes_it_from_the_stored_starts(self):
        self.copy("interrupted-fill-1.atlas")
        with closing(sqlite3.connect(self.folder / "a.atlas")) as atlas:
            starts = atlas.execute("SELECT start_angle, start_momentum FROM trajectory "
                                   "ORDER BY position").fetchall()
        self.assertEqual(self.table("info a.atlas --trajectories")["points"].tolist(),
                         [60, 60, 19, 22, 60, 60, 60, 60, 26, 34, 42, 35, 37, 35, 38, 33] + [0] * 4)

        self.pendulum("extend a.atlas")
        table = self.table("export a.atlas")
        self.assertEqual(digest(table), "4b56564139e5")
        options = " ".join(f"--start {angle!r},{momentum!r}" for angle, momentum in starts)
        self.assert_equals_fresh(table, f"section --energy 0.5 {options} --crossings 60")


if __name__ == "__main__":
    unittest.main()
