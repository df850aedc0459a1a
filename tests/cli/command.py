"""Runs `pendulum` as a user would, in an empty folder."""

import csv
import os
import shlex
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("PENDULUM_BUILD_DIR", TESTS.parent / "build")).resolve() / "pendulum"
PATIENCE = 300  # seconds
# Reading symbols takes longer than most commands. ASAN_OPTIONS=symbolize=1 names a report's frames.
ENVIRONMENT = {"ASAN_OPTIONS": "symbolize=0", **os.environ,
               "LSAN_OPTIONS": f"suppressions='{TESTS}/cli/leaks.supp':print_suppressions=0"}


def parse_rows(text):
    return [{name: float(value) for name, value in row.items()}
            for row in csv.DictReader(text.splitlines())]


class CommandTest(unittest.TestCase):
    def setUp(self):
        if self._testMethodName in os.environ.get("PENDULUM_SKIPPED_CASES", "").split():
            self.skipTest("it runs with the long cases")
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def start(self, line, env=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": self.folder,
                   **options}
        process = subprocess.Popen([PROGRAM, *shlex.split(line)], encoding="utf-8",
                                   env={**ENVIRONMENT, **(env or {})}, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def pendulum(self, line, status=0, **options):
        """Returns standard output and standard error."""
        process = self.start(line, **options)
        output, messages = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, status, messages)
        return output, messages

    def rows(self, line):
        output, messages = self.pendulum(line)
        self.assertEqual(messages, "")
        return parse_rows(output)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)
