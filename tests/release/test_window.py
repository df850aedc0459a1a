"""The window's released actions and shortcuts, and what it shows of an atlas of the release."""

import base64
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import harness
import numpy as np
from command import TESTS

# Actions by the types of their parameter and their state.
ACTIONS = {
    ("", ""): """app.about app.quit app.tour cancel-fill chaotic-share clear-map copy-command
        copy-picture default-atlas dismiss-notice export-figure export-points faster fill
        follow-orbit forget-followed import-file import-folder more-points new-atlas open-atlas play
        play-followed recompute redo remove reset retry-saving save-copy show-help-overlay slower
        undo""",
    ("", "b"): """analysis-panel backdrop classic color-by-chaos degrees find-orbit heat-map
        manifolds measure-chaos mirror show-acceleration show-trail show-velocity""",
    ("d", ""): "energy",
    ("(dd)", ""): "find-orbit-at seed",
    ("(dddd)", ""): "pose",
    ("s", ""): "import-from new-atlas-at open-atlas-at save-copy-at",
    ("s", "s"): "preset style system view",
}

# The shortcuts that show in an action's state, in an order in which each changes it.
SHORTCUTS = [
    ("ctrl+m", "mirror", False),
    ("ctrl+b", "backdrop", False),
    ("F9", "analysis-panel", True),
    ("ctrl+i", "find-orbit", True),
    ("Escape", "find-orbit", False),
    ("alt+2", "view", "shell"),
    ("alt+3", "view", "phase"),
    ("alt+4", "view", "butterfly"),
    ("alt+1", "view", "map"),
    ("ctrl+2", "system", "simple"),
    ("ctrl+3", "system", "spherical"),
    ("ctrl+1", "system", "double"),
]

UNSTABLE, STABLE = (0xE0, 0x48, 0x1B), (0x2B, 0x7F, 0xE0)
UNKNOWN_HEAT = 255


class Interface(harness.GuiTest):
    def types_of(self, action):
        group, _, name = action.rpartition(".")
        path = harness.APP_PATH + ("" if group else "/window/1")
        actions = self.app.bus.call_sync(harness.APP_ID, path, harness.ACTIONS, "DescribeAll", None,
                                         None, 0, -1).get_child_value(0)
        description = actions.lookup_value(name)
        self.assertIsNotNone(description)
        state = description.get_child_value(2)
        return (description[1],
                state.get_child_value(0).get_variant().get_type_string() if state else "")

    def test_actions(self):
        self.launch()
        for types, actions in ACTIONS.items():
            for action in actions.split():
                with self.subTest(action):
                    self.assertEqual(self.types_of(action), types)

    def test_shortcuts(self):
        app = self.launch()
        for chord, action, state in SHORTCUTS:
            self.assertNotEqual(app.state(action), state, chord)
            app.key(chord)
            app.wait_until(lambda: app.state(action) == state, f"{chord} to set {action}")

    def test_flags(self):
        offered = subprocess.check_output([harness.App.program, "--help"], text=True)
        for flag in "--energy=", "--version":
            self.assertIn(flag, offered)


class Notes(harness.GuiTest):
    """Widgets are found by name and colours are counted, so any layout will do."""

    def setUp(self):
        self.atlas = self.launch(launch=False).home / "released.atlas"
        shutil.copyfile(TESTS / "fixtures/window-1.atlas", self.atlas)

    def open_atlas(self):
        self.app.launch(self.atlas)
        if not self.app.state("analysis-panel"):
            self.app.activate("analysis-panel")

    def says(self, text):
        self.app.find(re.compile(re.escape(text)), "label")

    def map_pixels(self):
        return np.asarray(self.app.screenshot(self.app.find("Poincaré map")), dtype=int)

    def share_near(self, color):
        return (abs(self.map_pixels() - color).max(axis=2) < 45).mean()

    def heat_shares(self):
        """How much of the map is tinted warm, and how much cold."""
        red, _, blue = self.map_pixels().T
        return (red - blue > 30).mean(), (blue - red > 30).mean()

    def check_notes(self):
        app = self.app
        for text in ("3 trajectories, 4001 points", "t = 305.96", "Swing in antiphase",
                     "Unstable, with trace 5.830435", "6.67258603", "λ = 0.0593 after t = 5229",
                     "Followed from E = 0.001 to 5.999557", "Turns unstable at E = 1.430785"):
            self.says(text)
        self.assertEqual(app.find("Energy", "text box").text, "1.9")
        for graph in ("Trace against energy", "Convergence of the exponent",
                      "Chaotic share against energy"):
            app.find(graph)
        for switch in "manifolds", "measure-chaos", "heat-map":
            self.assertTrue(app.state(switch), switch)
        app.wait_until(lambda: self.heat_shares()[0] > 0.1, "a warm sea")

    def test_every_note_is_shown_and_kept(self):
        app = self.app
        self.open_atlas()
        self.check_notes()
        app.quit()
        self.open_atlas()
        self.check_notes()

        app.activate("heat-map")
        app.set_state("backdrop", False)
        app.wait_until(lambda: self.heat_shares()[0] < 0.1, "no heat map")
        app.wait_until(lambda: min(map(self.share_near, (UNSTABLE, STABLE))) > 0.001, "manifolds")
        for name, text in ("1", "λ = 0.0013 after"), ("2", "λ = 0.0647 after"):
            app.click(app.find(name, "label", app.find(name, "list item")))
            self.says(text)

    def edit_note(self, key, pattern, replacement):
        with closing(sqlite3.connect(self.atlas)) as atlas, atlas:
            atlas.create_function("edited", 1, lambda text: re.sub(pattern, replacement, text))
            atlas.execute("UPDATE note SET text = edited(text) WHERE key = ?", [key])

    def test_results_are_read_and_not_computed_again(self):
        """Computing would give what the notes held, so here they are made to differ."""
        def cooled(match):
            levels = base64.b64decode(match[0])
            return base64.b64encode(bytes(x if x == UNKNOWN_HEAT else 0 for x in levels)).decode()

        self.edit_note("lyapunov", r"0\.0593", "0.0777")
        self.edit_note("heat-map 1.9 1 1 1 1 1 0", r"(?<=')[\w+/=]+(?=')", cooled)
        self.open_atlas()
        self.says("λ = 0.0777")
        self.app.wait_until(lambda: self.heat_shares()[1] > 0.2, "a cold sea")


if __name__ == "__main__":
    harness.main()
