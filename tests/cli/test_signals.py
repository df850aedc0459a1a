"""Signals that arrive while a command tidies up."""

import re
import signal
import sqlite3
import time
import unittest
from pathlib import Path

from command import CommandTest

SECTION = "section --energy 1 --start 0.1,0.2 -o a.atlas --crossings"


class SignalTest(CommandTest):
    def setUp(self):
        """Starts a command that cannot save until `self.reader` is closed."""
        super().setUp()
        self.pendulum(f"{SECTION} 1")
        self.process = self.start(f"{SECTION} 1e9")
        self.reader = sqlite3.connect(self.folder / "a.atlas", timeout=60)
        self.addCleanup(self.reader.close)
        self.wait_until(lambda: self.reader.execute(
            "SELECT points > 1 FROM trajectory").fetchall()[0][0])
        self.reader.execute("BEGIN")
        self.reader.execute("SELECT * FROM map").fetchall()
        self.wait_until((self.folder / "a.atlas-journal").exists)

    def deliver_signal(self):
        status = Path(f"/proc/{self.process.pid}/status")
        self.process.terminate()
        self.wait_until(lambda: re.search(r"ShdPnd:\s+0+\n|State:\s+Z", status.read_text()))

    def test_two_together_are_one_request(self):
        began = time.monotonic()
        self.deliver_signal()
        self.deliver_signal()
        if time.monotonic() - began > 0.4:
            self.skipTest("the machine is too busy to send two signals together")
        self.reader.close()
        self.assertIn("what was found is saved", self.process.stderr.read())

    def test_a_later_one_acts_at_once(self):
        def insist():
            self.process.terminate()
            return self.process.poll() is not None

        self.wait_until(insist)
        self.assertEqual((self.process.stderr.read(), self.process.wait()), ("", -signal.SIGTERM))


if __name__ == "__main__":
    unittest.main()
