"""scripts/dependencies, on a search path that holds stand-ins for the system's tools."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts" / "dependencies"
LOGGED = 'echo "${0##*/} $*" >> "$LOG"'
DEBIAN = {
    "apt-get": LOGGED,
    "dpkg-query": 'case $4 in gettext) exit 1;; xvfb) echo config-files;; *) echo installed;; esac',
    "id": "echo 0",
}
INSTALL = "apt-get install --yes --no-install-recommends"


def run(tools, *groups):
    """Returns the exit status, the output and the commands that the stand-ins logged."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for real in ("env", "grep"):
            (folder / real).symlink_to(shutil.which(real))
        for tool, body in tools.items():
            (folder / tool).write_text(f"#!/bin/sh\n{body}\n")
            (folder / tool).chmod(0o755)
        log = folder / "log"
        log.touch()
        done = subprocess.run([SCRIPT, *groups], env={"PATH": name, "LOG": str(log)},
                              capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr, log.read_text().splitlines()


class Dependencies(unittest.TestCase):
    def test_root_installs_what_is_missing(self):
        status, output, commands = run(DEBIAN, "build", "test")
        self.assertEqual((status, commands), (0, ["apt-get update", f"{INSTALL} gettext xvfb"]))
        self.assertIn("gettext xvfb", output)

    def test_nothing_is_missing(self):
        self.assertEqual(run(DEBIAN, "lint"), (0, "", []))

    def test_user_goes_through_sudo(self):
        status, _, commands = run({**DEBIAN, "id": "echo 1000", "sudo": LOGGED}, "build")
        self.assertEqual((status, len(commands)), (0, 2))
        self.assertRegex(commands[1], f"^sudo .* {INSTALL} gettext$")

    def test_user_without_sudo_is_told_the_command(self):
        status, output, commands = run({**DEBIAN, "id": "echo 1000"}, "build")
        self.assertEqual((status, commands), (1, []))
        self.assertIn("apt-get install gettext", output)

    def test_failed_installation_stops(self):
        self.assertEqual(run({**DEBIAN, "apt-get": "exit 100"}, "build")[0], 100)

    def test_other_systems_get_the_names(self):
        status, output, _ = run({}, "build")
        self.assertEqual(status, 0)
        self.assertIn("libgtk-4-dev", output)


if __name__ == "__main__":
    unittest.main()
