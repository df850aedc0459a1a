"""Atlases that are damaged, replaced while in use, or put in WAL mode by another tool."""

import os
import shutil
import sqlite3
import subprocess
import sys
import unittest
from contextlib import closing

from command import ENVIRONMENT, PATIENCE, PROGRAM, CommandTest

JOB = "section --energy 3 --start 0.3,0.5 --start -0.3,1 --start 1,0 --threads 1"
OTHER = "section --energy 2 --start 0.1,0.5 --start -0.1,1 --start 0.5,0 --threads 1"
SPOIL = "UPDATE chunk SET checksum = ~checksum WHERE trajectory = 2 AND first = 0"
NOBODY = 65534


class AtlasTest(CommandTest):
    def sql(self, name, script):
        with closing(sqlite3.connect(self.folder / name)) as database:
            database.executescript(script)

    def points(self, name):
        output, _ = self.pendulum(f"info {name} --trajectories")
        return [int(line.split(",")[2]) for line in output.splitlines()[1:]]

    def table(self, name):
        return self.pendulum(f"export {name}")[0]


class Damage(AtlasTest):
    def setUp(self):
        super().setUp()
        self.pendulum(f"{JOB} --crossings 1500 -o good.atlas")
        shutil.copy(self.folder / "good.atlas", self.folder / "bad.atlas")
        self.sql("bad.atlas", SPOIL)
        self.whole = self.table("good.atlas")

    def test_export_names_the_damaged_and_writes_the_sound(self):
        sound = "".join(line for line in self.whole.splitlines(True) if not line.startswith("2,"))
        output, messages = self.pendulum("export bad.atlas", status=1)
        self.assertTrue(output == sound)
        self.assertRegex(messages, "trajectory 2: .*“2” at energy 3")
        self.assertIn("lacks 1 of 3", messages)
        for name in ["a.csv", "a.png"]:
            self.pendulum(f"export bad.atlas -o {name}", status=1)
        self.assertTrue((self.folder / "a.csv").read_text() == sound)
        self.assertEqual(self.files(), ["a.csv", "a.png", "bad.atlas", "good.atlas"])

    def test_merge_and_extend_restore_every_bit(self):
        for output in ["new.atlas", "bad.atlas"]:
            _, messages = self.pendulum(f"merge bad.atlas -o {output}", status=1)
            self.assertRegex(messages, "(?s)“2”.*pendulum extend")
            self.assertEqual(self.points(output), [1500, 0, 1500])
            self.pendulum(f"extend {output}")
            self.assertTrue(self.table(output) == self.whole)

    def test_a_sound_copy_makes_up_for_a_damaged_one(self):
        for inputs, output in [("bad.atlas good.atlas", "a.atlas"),
                               ("good.atlas bad.atlas", "b.atlas"), ("good.atlas", "bad.atlas")]:
            self.pendulum(f"merge {inputs} -o {output}")
            self.assertTrue(self.table(output) == self.whole)

    def test_a_page_of_zeros_costs_one_trajectory(self):
        contents = bytearray((self.folder / "good.atlas").read_bytes())
        with closing(sqlite3.connect(self.folder / "good.atlas")) as database:
            data, = database.execute("SELECT data FROM chunk WHERE trajectory = 2"
                                     " ORDER BY length(data) DESC").fetchone()
        page = contents.index(data[len(data) // 2:][:16]) // 4096 * 4096
        contents[page:page + 4096] = bytes(4096)
        (self.folder / "bad.atlas").write_bytes(contents)
        self.assertIn("“2”", self.pendulum("merge bad.atlas -o new.atlas", status=1)[1])
        self.pendulum("extend new.atlas")
        self.assertTrue(self.table("new.atlas") == self.whole)

    def test_the_sound_points_of_an_import_are_kept(self):
        self.sql("bad.atlas", "UPDATE trajectory SET method = 'imported', numerics = 0,"
                              " tolerance = 0, checkpoint = NULL WHERE id = 2")
        with closing(sqlite3.connect(self.folder / "bad.atlas")) as database:
            lost, = database.execute("SELECT length(data) / 40 FROM chunk"
                                     " WHERE trajectory = 2 AND first = 0").fetchone()
        self.assertIn("imported", self.pendulum("merge bad.atlas -o new.atlas", status=1)[1])
        self.assertEqual(self.points("new.atlas"), [1500, 0, 1500, 1500 - lost])

    def test_a_failed_merge_leaves_no_empty_output(self):
        self.sql("bad.atlas", "UPDATE shard SET part = 0")
        self.pendulum("merge bad.atlas -o new.atlas", status=2)
        self.assertEqual(self.files(), ["bad.atlas", "good.atlas"])


class Replaced(AtlasTest):
    def wait_for_a_commit(self, path):
        """Until a writer has made its checks, and only waits for this process to stop reading."""
        probe = ("import fcntl, sys;"
                 "fcntl.lockf(open(sys.argv[1]), fcntl.LOCK_SH | fcntl.LOCK_NB, 1, 0x40000000)")
        self.wait_until(lambda: subprocess.run([sys.executable, "-c", probe, path],
                                               capture_output=True).returncode != 0)

    def test_a_writer_stops_and_leaves_the_other_file_alone(self):
        self.pendulum(f"{OTHER} --crossings 300 -o other.atlas")
        other, path = (self.folder / "other.atlas").read_bytes(), self.folder / "a.atlas"

        def rename_over():
            os.replace(shutil.copy(self.folder / "other.atlas", self.folder / "copy"), path)

        def copy_over():  # in another process, or this one would lose its lock
            subprocess.run(["cp", "other.atlas", path], cwd=self.folder, check=True)

        for disturb, status, cause in [(copy_over, 1, "overwritten"),
                                       (rename_over, 2, "replaced"), (path.unlink, 2, "deleted")]:
            with self.subTest(cause):
                path.unlink(missing_ok=True)
                process = self.start(f"{JOB} --crossings 1e9 -o a.atlas")
                self.wait_until(lambda: path.exists() and sum(self.points("a.atlas")) > 0)
                with closing(sqlite3.connect(path, timeout=PATIENCE)) as reader:
                    rows = reader.execute("SELECT id FROM trajectory")
                    self.wait_for_a_commit(path)
                    disturb()
                    del rows
                _, messages = process.communicate(timeout=PATIENCE)
                self.assertIn(cause, messages)
                self.assertEqual(process.returncode, status)
                self.assertTrue(cause == "deleted" or path.read_bytes() == other)
                self.assertNotIn("a.atlas-journal", self.files())

    def test_a_reader_does_not_mix_two_files(self):
        self.pendulum(f"{JOB} --crossings 20000 -o a.atlas")
        self.pendulum(f"{OTHER} --crossings 20000 -o other.atlas")
        process = self.start("export a.atlas")
        process.stdout.readline()
        shutil.copyfile(self.folder / "other.atlas", self.folder / "a.atlas")
        _, messages = process.communicate(timeout=PATIENCE)
        self.assertIn("overwritten", messages)
        self.assertEqual(process.returncode, 1)


class Wal(AtlasTest):
    def setUp(self):
        super().setUp()
        self.pendulum(f"{JOB} --crossings 50 -o a.atlas")

    def test_it_is_read_and_written_while_the_tool_has_it_open(self):
        with closing(sqlite3.connect(self.folder / "a.atlas")) as tool:
            tool.executescript("PRAGMA journal_mode = WAL; UPDATE trajectory SET name = 'logged';"
                               "INSERT INTO note VALUES (0, 'long', hex(zeroblob(50000)))")
            self.assertIn("logged", self.pendulum("info a.atlas --trajectories")[0])
            self.pendulum("extend a.atlas --crossings 100")
            self.pendulum("merge a.atlas -o b.atlas")
            tool.execute("PRAGMA user_version = 99")
            self.assertIn("newer", self.pendulum("info a.atlas", status=2)[1])
            tool.execute("PRAGMA user_version = 1")
        self.assertEqual(self.points("b.atlas"), [100] * 3)

        self.pendulum("extend a.atlas --crossings 150")
        self.assertTrue(self.table("a.atlas") == self.pendulum(f"{JOB} --crossings 150")[0])
        self.assertEqual((self.folder / "a.atlas").read_bytes()[18], 1)  # a rollback journal
        self.assertEqual(self.files(), ["a.atlas", "b.atlas"])

    def test_it_is_read_in_a_read_only_folder(self):
        self.sql("a.atlas", "PRAGMA journal_mode = WAL")
        program = shutil.copy(PROGRAM, self.folder)
        self.addCleanup(self.folder.chmod, 0o700)
        self.folder.chmod(0o555)
        user = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}
        result = subprocess.run([program, "export", "a.atlas"], cwd=self.folder, encoding="utf-8",
                                env={**ENVIRONMENT, "LSAN_OPTIONS": "detect_leaks=0"},
                                capture_output=True, timeout=PATIENCE, **user)
        self.assertEqual(len(result.stdout.splitlines()), 151, result.stderr)

    def test_it_is_still_refused_when_cut_short(self):
        self.sql("a.atlas", "PRAGMA journal_mode = WAL")
        os.truncate(self.folder / "a.atlas", (self.folder / "a.atlas").stat().st_size - 1)
        self.assertIn("cut short", self.pendulum("info a.atlas", status=2)[1])


if __name__ == "__main__":
    unittest.main()
