"""Atlases under kills, full disks, rivals and damage."""

import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from command import ENVIRONMENT, PATIENCE, PROGRAM, CommandTest

JOB = "section --energy 3 --start 0.3,0.5 --start -0.3,1 --start 1,0 --threads 1"
ENDLESS = f"{JOB} --crossings 1e9"
NOBODY = 65534
FORMAT_BYTE = 63  # the last of user_version, in SQLite's header


class SafetyTest(CommandTest):
    def points(self, atlas="a.atlas"):
        output, _ = self.pendulum(f"info {atlas} --trajectories")
        return [int(line.split(",")[2]) for line in output.splitlines()[1:]]

    def start_growing(self):
        process = self.start(f"{ENDLESS} -o a.atlas")
        self.wait_until(lambda: "a.atlas" in self.files() and sum(self.points()) > 0)
        return process

    def assert_resumes(self, job=JOB, atlas="a.atlas"):
        count = max(self.points(atlas), default=0) + 10
        self.pendulum(f"{job} --crossings {count} -o {atlas}")
        self.pendulum(f"export {atlas} -o {atlas}-resumed.npy")
        self.pendulum(f"{job} --crossings {count} -o {atlas}-whole.npy")
        self.assertTrue((self.folder / f"{atlas}-resumed.npy").read_bytes()
                        == (self.folder / f"{atlas}-whole.npy").read_bytes())

    def kill_repeatedly(self, seed):
        """Returns how many kills fell within a transaction, and the points that were saved."""
        chance, atlas = random.Random(seed), f"{seed}.atlas"
        journal = self.folder / f"{atlas}-journal"
        saved = within_transaction = 0
        for turn in range(10):
            process = self.start(f"{ENDLESS} -o {atlas}")
            if turn % 3 == 1:  # a slow machine might otherwise never get as far as a save
                self.wait_until(lambda: atlas in self.files() and sum(self.points(atlas)) > saved)
            time.sleep(chance.uniform(0, 0.7))
            if chance.random() < 0.3:  # aim at a commit, which chance alone would seldom hit
                self.wait_until(journal.exists)
                self.wait_for_change(self.folder / atlas)
            process.kill()
            self.assertEqual(process.wait(), -signal.SIGKILL)
            within_transaction += journal.exists()
            if atlas in self.files():
                before, saved = saved, sum(self.points(atlas))
                self.assertGreaterEqual(saved, before)
        self.assert_resumes(atlas=atlas)
        self.assertFalse(journal.exists())
        return within_transaction, saved

    def wait_for_change(self, path):
        before, deadline = path.stat().st_mtime_ns, time.monotonic() + PATIENCE
        while path.stat().st_mtime_ns == before:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.0005)

    def test_a_hundred_kills_change_no_bit(self):
        with ThreadPoolExecutor(10) as pool:
            within_transaction, saved = zip(*pool.map(self.kill_repeatedly, range(10)))
        self.assertGreater(sum(within_transaction), 0)
        self.assertGreater(min(saved), 0)

    def test_a_kill_never_leaves_half_an_upgrade(self):
        self.pendulum(f"{JOB} --crossings 20 -o old.atlas")
        old = self.pendulum("export old.atlas")[0]
        path, journal = self.folder / "a.atlas", self.folder / "a.atlas-journal"
        seen, deadline = set(), time.monotonic() + PATIENCE
        # Until kills have fallen after the upgrade, and within it when the file was half written.
        while not {(1, True), (2, False)} <= seen:
            self.assertLess(time.monotonic(), deadline, seen)
            shutil.copy(self.folder / "old.atlas", path)
            process = self.start(f"{ENDLESS} --shape bars -o a.atlas")
            with open(path, "rb", buffering=0) as file:
                while os.pread(file.fileno(), 1, FORMAT_BYTE) != b"\2":
                    self.assertIsNone(process.poll())
            while (1, True) in seen and journal.exists():
                pass
            process.kill()
            process.wait()
            interrupted = journal.exists()
            self.assertTrue(self.pendulum("export a.atlas")[0].startswith(old))
            with closing(sqlite3.connect(path)) as atlas:
                (version,), = atlas.execute("PRAGMA user_version")
                (maps,), = atlas.execute("SELECT count(*) FROM map")
                self.assertEqual(atlas.execute("PRAGMA integrity_check").fetchall(), [("ok",)])
            self.assertEqual(version, maps)
            seen.add((version, interrupted))
            journal.unlink(missing_ok=True)

    def test_ctrl_c_saves_and_exits(self):
        process = self.start_growing()
        process.send_signal(signal.SIGINT)
        _, messages = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertIn("saved", messages)
        self.assertEqual(self.files(), ["a.atlas"])
        self.assert_resumes()

    def test_a_second_program_may_read_but_not_write(self):
        process = self.start_growing()
        for line in [f"{JOB} -o a.atlas", "extend a.atlas", "merge a.atlas -o a.atlas"]:
            self.assertIn("in use by another program", self.pendulum(line, status=1)[1])

        # A reader that is stuck on its pipe must not hold up the writer.
        reader = self.start("export a.atlas")
        self.assertIn("trajectory,energy", reader.stdout.readline())
        before = sum(self.points())
        self.wait_until(lambda: sum(self.points()) > before)
        self.assertIsNone(process.poll())

    def test_a_full_disk_keeps_what_was_saved(self):
        def limit(size):
            return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        _, messages = self.pendulum(f"{JOB} -o a.atlas", status=1, preexec_fn=limit(5000))
        self.assertIn("disk is full", messages)
        self.assertEqual(self.files(), [])
        self.pendulum(f"{JOB} --crossings 100 -o a.atlas")
        for size in [5000, 150000]:
            _, messages = self.pendulum(f"{ENDLESS} -o a.atlas", status=1, preexec_fn=limit(size))
            self.assertIn("disk is full", messages)
            self.assertGreaterEqual(min(self.points()), 100)
        self.assert_resumes()

    def test_a_read_only_atlas_can_be_read(self):
        self.pendulum(f"{JOB} --crossings 5 -o a.atlas")
        program = shutil.copy(PROGRAM, self.folder)
        original = (self.folder / "a.atlas").read_bytes()
        self.addCleanup(self.folder.chmod, 0o700)

        def run(line):
            user = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}
            return subprocess.run([program, *line.split()], cwd=self.folder, capture_output=True,
                                  env={**ENVIRONMENT, "LSAN_OPTIONS": "detect_leaks=0"},
                                  encoding="utf-8", timeout=PATIENCE, **user)

        for folder_mode, file_mode, name in [(0o555, 0o666, "a"), (0o777, 0o444, "a"),
                                             (0o555, 0o444, "new")]:
            self.folder.chmod(folder_mode)
            (self.folder / "a.atlas").chmod(file_mode)
            result = run(f"{JOB} -o {name}.atlas")
            self.assertEqual(result.returncode, 2)
            self.assertIn("read-only", result.stderr)
            self.assertEqual(len(run("export a.atlas").stdout.splitlines()), 16)
        self.assertEqual((self.folder / "a.atlas").read_bytes(), original)

    def altered(self, statement):
        path = shutil.copy(self.folder / "a.atlas", self.folder / "bad.atlas")
        with closing(sqlite3.connect(path)) as database:
            database.executescript(statement)
        return path.read_bytes()

    def test_other_files_are_left_as_they_are(self):
        self.pendulum(f"{JOB} --crossings 200 -o a.atlas")
        sound, bad = (self.folder / "a.atlas").read_bytes(), self.folder / "bad.atlas"
        cases = [(b"", "not an atlas"), (b"energy,theta1,L1\n" * 99, "not an atlas"),
                 (self.altered("PRAGMA application_id = 0"), "not an atlas"),
                 (self.altered("PRAGMA user_version = 3"), "newer version"),
                 (self.altered("UPDATE map SET mass1 = -1"), "damaged"),
                 (self.altered("UPDATE trajectory SET points = 7"), "damaged"),
                 *[(sound[:size], "cut short") for size in [50, 4096, len(sound) // 2, -4096, -1]]]
        for contents, cause in cases:
            bad.write_bytes(contents)
            for line in ["export bad.atlas", f"{JOB} -o bad.atlas", "merge a.atlas -o bad.atlas"]:
                with self.subTest(line, size=len(contents), cause=cause):
                    self.assertIn(cause, self.pendulum(line, status=2)[1])
                    self.assertTrue(bad.read_bytes() == contents)
                    self.assertEqual(self.files(), ["a.atlas", "bad.atlas"])

    def test_damaged_points_are_not_exported(self):
        self.pendulum(f"{JOB} --crossings 200 -o a.atlas")
        for statement in ["UPDATE chunk SET data = zeroblob(length(data))", "DELETE FROM chunk"]:
            self.altered(statement)
            self.assertIn("checksum", self.pendulum("export bad.atlas -o a.csv", status=2)[1])
            self.assertNotIn("a.csv", self.files())


if __name__ == "__main__":
    unittest.main()
