"""The atlas in the window: restarts, kills, other atlases, imports, the browser and failures."""

import contextlib
import os
import re
import resource
import signal
import sqlite3
import struct
import subprocess
import threading

import harness
from file_drop import drop_file

HOSTILE = "<b>a&'; DROP TABLE map;%s%n"


def query(path, sql):
    with contextlib.closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True,
                                            timeout=60)) as atlas:
        return atlas.execute(sql).fetchall()


def count_points(path):
    return query(path, "SELECT total(points) FROM trajectory")[0][0]


def write_legacy(path):
    """Version 105 at energy 0.5, from the bottom: three sound points and a damaged one."""
    head = [0, 0, 0, 1] + [0] * 10 + [0.5] + [0] * 6
    points = [0, -0.5, 1.3660254, 0, 0.2, 0.7797959, 0, -0.2, 1.1797959, 0, 50, 50]
    path.write_bytes(struct.pack("<Bi21d5B12d", 105, 0, *head, 255, 0, 0, 0, 0, *points))


class AtlasTest(harness.GuiTest):
    backdrop = False

    @property
    def default(self):
        return self.app.home / ".local/share/double-pendulum/Default.atlas"

    def shows(self, pattern):
        return self.app.find(re.compile(pattern), "label")

    def press(self, name):
        self.app.click(self.app.find(name, "button"))

    def seed(self, down=0.4):
        self.app.click(self.app.find("Poincaré map").rect.at(0.55, down), button=harness.RIGHT)
        self.press("Stop")
        self.shows(r"^2,?000 points, dE")

    def wait_for_title(self, name):
        self.app.wait_until(lambda: self.app.window.name == f"{name} — Double Pendulum", name)

    def run_again(self, *arguments, env=None):
        """The status and the message of a second program."""
        process = self.app.spawn([self.app.program, *arguments], env, stderr=subprocess.PIPE,
                                 text=True)
        message = process.communicate()[1]
        return process.returncode, message

    def quit_and_answer(self, answer):
        self.app.activate("app.quit")
        dialog = self.app.find("Some Work Is Not Saved", "dialog")
        self.app.focus(dialog)
        self.app.click(self.app.find(answer, "label", dialog))


class Saving(AtlasTest):
    def test_work_survives_a_kill_and_a_signal(self):
        app = self.launch("--energy", 0.8)
        self.wait_for_title("Default")
        self.seed()
        self.press("Colour and Name")
        app.click(app.find("Name", "text box"))
        app.key("ctrl+a")
        app.type(HOSTILE)
        app.key("Return")
        app.wait_until(lambda: query(self.default, "SELECT name FROM trajectory") == [(HOSTILE,)])
        app.kill()

        app.launch()
        app.find(HOSTILE, "label")
        self.shows(r"^2,?000 points, dE")
        self.shows(r"^E = 0\.8$")
        self.press("Hide")
        app.find("Show", "button")
        app.process.send_signal(signal.SIGTERM)
        app.wait_for_exit()
        self.assertEqual(query(self.default, "SELECT hidden FROM trajectory"), [(1,)])

    def test_quitting_waits_for_a_locked_atlas_with_a_popover_open(self):
        app = self.launch()
        self.seed()
        self.press("Start at a Typed Point")
        button = app.find("Start Here", "button").rect
        other = sqlite3.connect(self.default, timeout=60, check_same_thread=False)
        other.execute("BEGIN IMMEDIATE")
        app.activate("seed", (0, 0.5))
        # The lock outlasts the half second after which GTK looks for the popover's tooltip.
        threading.Timer(1.5, other.close).start()
        app.glide(button, steps=2)
        app.quit()
        self.assertEqual(query(self.default, "SELECT count(*) FROM trajectory"), [(2,)])

    def test_other_atlases_and_the_command_line(self):
        app = self.launch()
        self.seed()
        app.activate("new-atlas-at", f"{HOSTILE}.atlas")
        self.wait_for_title(HOSTILE)
        self.assertFalse(app.enabled("clear-map"))
        app.restart()
        self.wait_for_title(HOSTILE)

        relative = self.default.relative_to(app.home)
        self.assertEqual(self.run_again("--energy", 3, relative), (0, ""))
        self.wait_for_title("Default")
        self.shows("^E = 3$")
        self.press("Maps")
        app.click(app.find(re.compile("2,?000 points$"), "image"))
        self.shows(r"^2,?000 points, dE")

        (app.home / "thesis.atlas").write_text("my thesis")
        for arguments, cause in [(["thesis.atlas"], "not an atlas"), (["no.atlas"], "no.atlas"),
                                 (["a", "b"], "shows one"), (["--energy", "x"], "--energy"),
                                 (["--energy", "-1"], "0 or more"), (["--enrgy"], "--enrgy")]:
            status, message = self.run_again(
                *arguments, env={"DISPLAY": "", "DBUS_SESSION_BUS_ADDRESS": "disabled:"})
            self.assertEqual(status, 2, message)
            self.assertIn(cause, message)

    def test_dropped_file_is_imported_and_recomputed(self):
        app = self.launch()
        path = app.home / "0.5.000"
        write_legacy(path)
        drop_file(app, path, lambda: app.enabled("recompute"))
        self.shows("0.5.000 · imported")
        self.shows("^3 points, dE")
        self.press("Recompute")
        app.find("0.5.000", "label")
        app.key("ctrl+z")
        self.shows("0.5.000 · imported")


class SaveErrors(AtlasTest):
    def test_full_disk_asks_before_quitting_and_recovers(self):
        app = self.launch()
        pid, (_, hard) = app.process.pid, resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (os.path.getsize(self.default), hard))
        self.seed()
        self.shows("^Not saving: .*Default.atlas")
        self.quit_and_answer("Cancel")

        resource.prlimit(pid, resource.RLIMIT_FSIZE, (hard, hard))
        app.wait_until(lambda: count_points(self.default) == 2000)
        app.wait_until(lambda: not app.find_all(re.compile("^Not saving")))

    def test_foreign_default_is_kept_and_work_goes_elsewhere(self):
        app = self.launch(launch=False)
        self.default.parent.mkdir(parents=True)
        self.default.write_text("my thesis")
        app.launch()
        self.shows("^Not saving: .*not an atlas")
        self.seed()
        app.activate("save-copy-at", "rescued.atlas")
        self.wait_for_title("rescued")
        self.assertEqual(count_points(app.home / "rescued.atlas"), 2000)

        whole = (app.home / "rescued.atlas").read_bytes()
        newer = whole[:63] + b"\xff" + whole[64:]
        for content, cause in [(whole[:9000], "damaged"), (newer, "newer")]:
            (app.home / "bad.atlas").write_bytes(content)
            app.activate("open-atlas-at", "bad.atlas")
            self.shows(f"^Not opened: .*{cause}")
            self.press("Dismiss")
            self.assertEqual((app.home / "bad.atlas").read_bytes(), content)
        self.shows(r"^2,?000 points, dE")
        self.assertEqual(self.default.read_text(), "my thesis")

    def test_second_program_and_discarding(self):
        first = self.launch()
        path = self.default
        app = self.launch(path)
        self.shows("^Not saving: .*another program")
        self.seed()
        self.quit_and_answer("Discard")
        app.wait_for_exit()
        first.quit()
        self.assertEqual(count_points(path), 0)


class Sharing(AtlasTest):
    def section(self, path, crossings):
        subprocess.run([harness.BUILD_DIR / "pendulum", "section", "--energy", "1", "--start",
                        "0.3,0.5", "--crossings", str(crossings), "-o", path], check=True)

    def test_damage_is_recomputed_and_a_copy_over_the_file_is_noticed(self):
        app = self.launch(launch=False)
        path, other = app.home / "a.atlas", app.home / "other.atlas"
        self.section(path, 300)
        self.section(other, 100)
        with contextlib.closing(sqlite3.connect(path)) as atlas:
            atlas.executescript("UPDATE chunk SET checksum = 0")
        app.launch(path)
        self.shows("^Some points are missing .*trajectory “1”")
        app.keep_picture("damaged-points")
        app.click(app.find_all("Recompute", "button")[0])
        self.shows("^300 points, dE")
        app.wait_until(lambda: query(path, "SELECT count(*) > 0 AND min(points) = 300 FROM chunk,"
                                           " trajectory WHERE checksum != 0") == [(1,)])

        path.write_bytes(other.read_bytes())
        self.shows("^Not saving: .*replaced")
        app.keep_picture("replaced-atlas")
        self.quit_and_answer("Discard")
        app.wait_for_exit()
        self.assertEqual(path.read_bytes(), other.read_bytes())


if __name__ == "__main__":
    harness.main()
