"""What a system with the GTK of Ubuntu 22.04 is told."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(__file__).parents[2] / "scripts" / "build"


class OldGtk(unittest.TestCase):
    def test_the_cause_is_named_and_the_command_line_remains(self):
        with tempfile.TemporaryDirectory() as folder:
            for name, version in {"gtk4": "4.6.9", "libadwaita-1": "1.1.7"}.items():
                Path(folder, f"{name}.pc").write_text(
                    f"Name: {name}\nDescription: old\nVersion: {version}\n")

            def build(*words):
                return subprocess.run([BUILD, f"{folder}/build", "-DPENDULUM_TESTS=OFF", *words],
                                      env={**os.environ, "PKG_CONFIG_PATH": folder},
                                      capture_output=True, text=True)

            done = build("-DPENDULUM_REQUIRE_WINDOW=ON", "--", "double-pendulum")
            self.assertNotEqual(done.returncode, 0)
            message = " ".join(done.stderr.split())
            self.assertIn("gtk4 is too old: this system has 4.6.9, and it takes 4.8", message)
            self.assertIn("libadwaita-1 is too old", message)
            self.assertIn("Debian 12", message)
            self.assertNotIn("epoxy", message)

            done = build("--", "help")
            self.assertEqual(done.returncode, 0, done.stderr)
            commands = Path(folder, "build", "compile_commands.json").read_text()
            self.assertIn("src/cli/main.c", commands)
            self.assertNotIn("src/app/main.c", commands)


if __name__ == "__main__":
    unittest.main()
