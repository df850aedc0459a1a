"""What the tests of exporting share."""

import io
import os
import re
import subprocess
import sys

import numpy as np
from PIL import Image

import harness
from desktop import PATIENCE


SETTINGS = "[org/doublependulum/Explorer/export]\nwidth=480\nheight=360\n"


def run_in_shell(command, folder):
    environment = {"PATH": f"{harness.BUILD_DIR}:{os.environ['PATH']}", "LANG": "C.UTF-8",
                   "LSAN_OPTIONS": harness.LSAN_OPTIONS}
    subprocess.run(["/bin/sh", "-c", command], cwd=folder, check=True, env=environment,
                   stdout=subprocess.DEVNULL)


class ExportTest(harness.GuiTest):
    def launch_small(self, *arguments, settings="", **options):
        """With figures of few pixels, and more lines of their settings."""
        app = self.launch(launch=False, **options)
        folder = app.home / ".config/glib-2.0/settings"
        folder.mkdir(parents=True)
        (folder / "keyfile").write_text(SETTINGS + settings)
        app.launch(*arguments)
        return app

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
        dialog = app.find(re.compile("^(Save the |Export Points)"), "widget")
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

    def open_dialog(self, button=None):
        """By its key, or by a graph's button."""
        if button:
            self.app.click(self.app.find(button, "button"))
        else:
            self.app.key("ctrl+e")
        self.dialog = self.app.find("Export Figure", "window")
        self.app.focus(self.dialog)

    def close_dialog(self):
        self.app.focus(self.dialog)
        self.app.key("Escape")
        self.app.wait_until(lambda: len(self.app.root.children) == 1, "the dialog to close")
        self.app.focus()

    def press(self, name, role="button"):
        self.app.click(self.app.find(re.compile(name), role, self.dialog))

    def pick(self, chooser, name):
        """From a drop-down, whose list may have to be scrolled."""
        app = self.app
        button = app.find(chooser, "combo box", self.dialog)
        app.click(button)
        rows = app.find(None, "list", button)
        app.wait_until(lambda: rows.rect.y > button.center[1], "the list under its button")
        if not app.find_all(name, "label", rows)[0].extents.width:
            app.scroll(rows, -20)
        row = app.find(name, "label", rows)
        app.glide(row, steps=2)
        app.click(row)
        app.wait_until(lambda: not app.find_all(None, "list", button), "the list to close")
        app.find(name, "label", button)
        app.glide(button, steps=2)  # GTK spends the first move after a popup on finding the pointer

    def type_into(self, name, role, text):
        self.app.click(self.app.find(name, role, self.dialog).rect.at(0.2, 0.5))
        self.app.key("ctrl+a")
        self.app.type(str(text))

    def copy_picture(self):
        self.press("^Copy Picture")
        self.shows("^Copied the picture")
        return Image.open(io.BytesIO(self.paste("image/png")))

    def run_command(self):
        """Copies the command, and runs it in a shell. Returns it, and its picture."""
        self.press("^Copy Command")
        name = re.search("“(.*?)”", self.shows("^Copied the command that draws").name)[1]
        command = self.paste("text/plain;charset=utf-8").decode()
        run_in_shell(command, self.app.home)
        return command, Image.open(io.BytesIO((self.app.home / name).read_bytes()))

    def assert_command_draws_the_same(self):
        picture = self.copy_picture()
        command, again = self.run_command()
        np.testing.assert_array_equal(np.asarray(again), np.asarray(picture), command)
        return picture

    def save_numbers(self, name):
        self.press("^Save Numbers")
        table = np.load(self.save_as(name))
        self.app.focus(self.dialog)
        return table
