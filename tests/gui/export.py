"""What the tests of exporting share."""

import re
import subprocess
import sys

import harness
from desktop import PATIENCE


class ExportTest(harness.GuiTest):
    def launch_with_points(self, **options):
        app = self.launch("--energy", 1, **options)
        app.set_state("mirror", False)
        self.seed(0.3, 0.5)
        return app

    def seed(self, angle, momentum):
        self.app.activate("seed", (angle, momentum))
        self.settle()

    def settle(self):
        """Stops the pendulum, and waits until the newest trajectory has all its points."""
        self.app.find("Stop", "button")
        self.app.activate("reset")
        self.shows(r"^\d+ trajector.*, \d+000 points")

    def shows(self, pattern):
        return self.app.find(re.compile(pattern), "label")

    def choose_file(self, name):
        """Types a path below the home folder into the file dialog."""
        app = self.app
        dialog = app.find(re.compile("^(Save the Figure|Export Points)"), "widget")
        app.excuse_leaks()
        app.focus(dialog)
        app.key("ctrl+a")
        app.type(str(app.home / name))
        app.key("Return")
        app.wait_until(lambda: dialog not in app.root.children, "the file dialog to close")
        app.focus()
        return app.home / name

    def save_as(self, name):
        path = self.choose_file(name)
        self.shows(f"^Exported “{re.escape(name)}")
        return path

    def paste(self, kind):
        self.app.excuse_leaks()
        reader = self.app.spawn([sys.executable, harness.HERE / "clipboard.py", kind],
                                {"GTK_A11Y": "none"}, stdout=subprocess.PIPE)
        return reader.communicate(timeout=PATIENCE)[0]
