"""Atlases in ordinary use: section, info, extend, export, merge and import."""

import ast
import csv
import os
import re
import shutil
import sqlite3
import unittest
from contextlib import closing, redirect_stdout
from io import StringIO
from xml.etree import ElementTree

import numpy
from command import TESTS, CommandTest, parse_rows
from legacy_file import write_legacy_file

STARTS = "--energy 1 --start 0.3,0.5 --start -0.3,1"
HOSTILE = "=1+1'); DROP TABLE map; -- <b>%s%n</b> \"θ\",\n"


class AtlasTest(CommandTest):
    def output(self, line):
        return self.pendulum(line)[0]

    def info(self, line):
        return list(csv.DictReader(StringIO(self.output(f"info {line}"))))

    def column(self, name, atlas="a.atlas"):
        return [row[name] for row in self.info(f"{atlas} --trajectories")]

    def sql(self, statement, *values, atlas="a.atlas"):
        with closing(sqlite3.connect(self.folder / atlas)) as database, database:
            return database.execute(statement, values).fetchall()

    def test_extending_equals_one_run(self):
        for starts in [STARTS, f"{STARTS} --method heun", f"{STARTS} --method lpa --dt 1e-4",
                       f"{STARTS} --section theta1 --mass2 1.3 --gravity 2 --tolerance 1e-9",
                       "--state 2,2,0,0 --state -0.0,1,2,3"]:
            with self.subTest(starts):
                self.pendulum(f"section {starts} --max-time 31 -o a.atlas")
                self.pendulum("extend a.atlas --crossings 40")
                self.pendulum("extend a.atlas --crossings 10")
                self.assertEqual(self.output("export a.atlas"),
                                 self.output(f"section {starts} --crossings 40"))
                self.assertEqual(self.files(), ["a.atlas"])
                (self.folder / "a.atlas").unlink()

    def test_a_start_is_added_once(self):
        self.pendulum(f"section {STARTS} --crossings 3 -o a.atlas")
        self.pendulum("section --energy 1 --start 0,0.1 --start 0.3,0.5 --start 0,0.1 "
                      "--crossings 5 -o a.atlas")
        self.pendulum("section --energy 0.5 --start 0.3,0.5 --crossings 2 -o a.atlas")
        self.assertEqual(self.column("points"), ["5", "3", "5", "2"])
        self.assertEqual(self.column("name"), ["1", "2", "3", "1"])
        self.assertEqual(self.column("L1"), ["0.5", "1", "0.1", "0.5"])
        self.assertEqual([list(row.values())[:3] for row in self.info("a.atlas")],
                         [["0.5", "1", "2"], ["1", "3", "13"]])

    def test_trajectories_that_fall_short_do_so_again(self):
        for starts in ["--state 0,0,0,0", "--state 0,0,-6,-6 --max-time 5",
                       "--state 2,2,3,-3 --method lpa --dt 1"]:
            with self.subTest(starts):
                direct, _ = self.pendulum(f"section {starts}", status=1)
                for _ in range(2):
                    self.pendulum(f"section {starts} -o a.atlas", status=1)
                    self.assertEqual(self.output("export a.atlas"), direct)
                (self.folder / "a.atlas").unlink()

    def test_starts_file_has_its_own_lengths(self):
        (self.folder / "s.csv").write_text("energy,theta1,L1,crossings\n1,0.3,0.5,2\n2,0,1,\n"
                                           "1,-0.3,1,7\n")
        rows = self.rows("section --starts s.csv --crossings 3")
        self.assertEqual([row["trajectory"] for row in rows], [1] * 2 + [2] * 3 + [3] * 7)
        self.assertEqual(rows[:2], self.rows("section --energy 1 --start 0.3,0.5 --crossings 2"))
        (self.folder / "s.csv").write_text("energy,theta1,L1\n1,0.3,0.5\n1,0,9\n")
        self.assertIn("s.csv, line 3", self.pendulum("section --starts s.csv", status=2)[1])

    def test_fill_draws_the_sea_in_grey_and_the_islands_in_colours(self):
        self.pendulum("section --energy 2.3 --fill 12 --crossings 1 -o a.atlas")
        verdicts = csv.DictReader(StringIO(self.output("lyapunov --energy 2.3 --fill 12")))
        self.assertEqual({(colour == "#8e939c", verdict["class"])
                          for colour, verdict in zip(self.column("colour"), verdicts)},
                         {(True, "chaotic"), (False, "regular")})

    def test_fill_gives_each_energy_its_starts(self):
        rows = self.rows("section --energy 0.1,0.2 --fill 2 --crossings 1")
        self.assertEqual([row["energy"] for row in rows], [0.1, 0.1, 0.2, 0.2])

    def test_exports_equal_direct_outputs(self):
        self.pendulum(f"section {STARTS} --crossings 50 -o a.atlas")
        self.pendulum("section --energy 2 --start 0,0 --crossings 5 -o a.atlas")
        picture = "--size 400x300 --dark --no-mirror --view -20deg,0.5,0,1.5"
        for name, options in [("npy", ""), ("png", picture), ("svg", "--vector-points")]:
            self.pendulum(f"section {STARTS} --crossings 50 {options} -o direct.{name}")
            self.pendulum(f"export a.atlas --energy 1.0000000001 {options} -o export.{name}")
            self.assertEqual((self.folder / f"export.{name}").read_bytes(),
                             (self.folder / f"direct.{name}").read_bytes())
        self.assertEqual(list(numpy.load(self.folder / "export.npy")["n"][48:52]), [49, 50, 1, 2])
        self.pendulum("export a.atlas --map 1 --size 400x300 --dark --no-mirror -o whole.png")
        self.assertNotEqual((self.folder / "whole.png").read_bytes(),
                            (self.folder / "export.png").read_bytes())
        self.pendulum("export a.atlas --map 2 -o map.pdf")
        self.assertEqual((self.folder / "map.pdf").read_bytes()[:4], b"%PDF")

    def test_bad_requests_are_named(self):
        self.pendulum("section --energy 1 --start 0,0 --crossings 1 -o a.atlas")
        self.pendulum("section --energy 2 --start 0,0 --crossings 1 --section theta1 -o a.atlas")
        for line, cause in [("export a.atlas --energy 1.5", "nearest: 1, 2"),
                            ("export a.atlas --view all --view 0,1,0,1 -o a.png", "2 maps"),
                            ("export a.atlas", "both sections"),
                            ("export a.atlas --map 3", "from 1 to 2"),
                            ("export a.atlas --map 1 --view 1,0,0,1 -o a.png", "less than"),
                            ("export a.atlas --map 1 --view 0,1e300,0,1 -o a.png", "outside"),
                            ("export a.atlas --map 1 --view 0,1e-300,0,1 -o a.png", "narrow"),
                            ("export a.atlas -o b.atlas", "merge"),
                            ("info", "ATLAS is missing"),
                            ("info a.atlas b.atlas", "too many"),
                            ("info a.atlas -o a.atlas", ".csv"),
                            ("extend b.atlas --crossings 5", "No such file"),
                            ("merge a.atlas b.atlas -o c.atlas", "b.atlas"),
                            ("merge a.atlas -o c.csv", ".atlas"),
                            ("import a.atlas -o c.atlas", "a.atlas"),
                            ("section --energy 0,8 --fill 2 -o c.atlas", "decimal mark"),
                            ("section --energy 1,2 --fill 1e6 -o c.atlas", "500000"),
                            ("section --energy 1 --start 0,0 -o no/c.atlas", "No such file")]:
            with self.subTest(line):
                self.assertIn(cause, self.pendulum(line, status=2)[1])
                self.assertEqual(self.files(), ["a.atlas"])

    def test_merge_keeps_names_notes_and_the_longer_copy(self):
        self.pendulum(f"section {STARTS} --crossings 3 -o a.atlas")
        self.pendulum("section --energy 1 --start -0.3,1 --crossings 9 -o b.atlas")
        self.sql("UPDATE trajectory SET name = ?", HOSTILE)
        self.sql("INSERT INTO note VALUES (0, 'view', 'a'), (2, ?1, ?1)", HOSTILE)
        self.pendulum("merge a.atlas b.atlas -o ':memory:.atlas'")
        self.pendulum("merge a.atlas ':memory:.atlas' -o a.atlas")
        self.assertEqual(self.column("points"), ["3", "9"])
        self.assertEqual(self.sql("SELECT * FROM note ORDER BY 1", atlas=":memory:.atlas"),
                         [(0, "view", "a"), (2, HOSTILE, HOSTILE)])
        self.assertEqual(self.column("name", ":memory:.atlas"), ["'" + HOSTILE] * 2)
        self.pendulum("info a.atlas --trajectories -o names.npy")
        self.assertEqual(list(numpy.load(self.folder / "names.npy")["name"]), [HOSTILE] * 2)
        self.pendulum("export a.atlas -o a.svg")
        ElementTree.parse(self.folder / "a.svg")

    def test_merge_joins_named_views_and_says_what_it_leaves_out(self):
        def views(*named):
            return repr([(name, {"mass2": 1.0}, 0, 1.0, (0.0, side, 0.0, side))
                         for name, side in named])

        for atlas, note in ("a.atlas", views(("same", 1.0), ("taken", 0.5))), (
                "b.atlas", views(("same", 1.0), ("taken", 0.4), ("new", 0.3))):
            self.pendulum(f"section {STARTS} --crossings 3 -o {atlas}")
            self.sql("INSERT INTO note VALUES (0, 'views', ?), (0, 'branch 1 1 1 1 1 0', ?)",
                     note, atlas, atlas=atlas)
        messages = self.pendulum("merge b.atlas -o a.atlas")[1].splitlines()
        self.assertRegex("\n".join(sorted(messages)),
                         r'^.*view "taken" of b.atlas is left out.*\n.*trees of b.atlas.*: 1$')
        (joined,), = self.sql("SELECT text FROM note WHERE key = 'views'")
        self.assertEqual(repr(ast.literal_eval(joined)),
                         views(("same", 1.0), ("taken", 0.5), ("new", 0.3)))

    def test_fill_of_a_part_that_grazes_the_region(self):
        rows = parse_rows(self.output(
            "section --energy 1 --fill 3 --within 0.5,1,1.7379,2 --crossings 1"))
        self.assertEqual(len(rows), 3)

    def test_import_keeps_looks_and_can_recompute(self):
        (self.folder / "old").mkdir()
        write_legacy_file(self.folder / "old/0.8.001", 0.8, [0.1, 0.2, float("nan"), 0.3],
                          hidden=True)
        write_legacy_file(self.folder / "old/0.8.002", 0.8, [0.1, 0.25])
        for _ in range(2):
            self.assertIn("skipped: 1", self.pendulum("import old -o a.atlas")[1])
        self.assertEqual(self.column("hidden"), ["1", "0"])
        self.assertEqual(self.column("colour"), ["#123456"] * 2)
        self.assertEqual([(row["t"], row["theta1"]) for row in
                          csv.DictReader(StringIO(self.output("export a.atlas")))],
                         [("", "0.2"), ("", "0.3"), ("", "0.25")])
        self.assertIn("imported", self.pendulum("extend a.atlas --crossings 9", status=1)[1])

        self.pendulum("import old/0.8.001 --recompute -o b.atlas")
        start = self.info("b.atlas --trajectories")[0]
        self.assertEqual(self.output("export b.atlas"), self.output(
            f"section --energy 0.8 --start 0.1,{start['L1']} --crossings 3"))
        (self.folder / "old/0.8.003").write_bytes(b"i")
        self.assertIn("0.8.003", self.pendulum("import old -o c.atlas", status=1)[1])
        self.assertEqual(self.column("points", "c.atlas"), ["2", "1"])

    def test_format_1_exports_what_the_documented_reader_reads(self):
        shutil.copy(TESTS / "fixtures/format-1.atlas", self.folder / "maps.atlas")
        manual = (TESTS.parent / "docs/atlas-format.md").read_text()
        names = {}
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        with redirect_stdout(StringIO()):
            exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], names)
        self.assertEqual(self.output("info maps.atlas --trajectories"),
                         (TESTS / "fixtures/format-1.csv").read_text())

        maps = self.sql("SELECT id FROM map ORDER BY energy", atlas="maps.atlas")
        for row, (map_id,) in enumerate(maps, 1):
            ids = self.sql("SELECT id FROM trajectory WHERE map = ? ORDER BY position", map_id,
                           atlas="maps.atlas")
            expected = numpy.concatenate([names["read_points"](id) for id, in ids])
            rows = parse_rows(self.output(f"export maps.atlas --map {row}").replace(",,", ",nan,"))
            numpy.testing.assert_array_equal([row["t"] for row in rows], expected["t"])
            numpy.testing.assert_array_equal([row.get("theta1", row.get("theta2")) for row in rows],
                                             expected["angle"])
        names["atlas"].close()

    def test_copies_whose_energies_differ_by_rounding_are_not_spliced(self):
        """Just under E = 1 the integrator has another unit of time."""
        self.pendulum("section --energy 1 --start 0.1,0.2 --crossings 5 -o short.atlas")
        row = next(csv.DictReader(self.pendulum("info short.atlas --trajectories")[0].splitlines()))
        state = "section --state {theta1},{theta2},{omega1},{omega2}".format(**row)
        self.pendulum(f"{state} --crossings 9 -o long.atlas")
        whole = self.rows(f"{state} --crossings 20")
        self.assertLess(whole[0]["energy"], 1)
        for number, inputs in enumerate(("short.atlas long.atlas", "long.atlas short.atlas")):
            self.pendulum(f"merge {inputs} -o {number}.atlas")
            self.pendulum(f"extend {number}.atlas --crossings 20")
            self.assertEqual(self.rows(f"export {number}.atlas"), whole)


if __name__ == "__main__":
    unittest.main()
