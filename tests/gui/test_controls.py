"""Every control has a name and a tooltip, and Tab reaches it.

The program gives a control its tooltip as its description, which is how this reads it.
"""

import re
from pathlib import Path
from xml.etree import ElementTree

import harness

ROOT = Path(__file__).resolve().parents[2]
ROLES = "button", "checkbox", "slider", "spin button", "switch", "tab", "text box"
NO_NAME = re.compile(r"^$|^(Gtk|Adw|Dp)[A-Z]|_|^(.+) \2$")
WINDOW_BUTTONS = "Minimize", "Maximize", "Close"  # GTK's, with the desktop's own keys


class ControlsTest(harness.GuiTest):
    backdrop = False

    def controls(self, within):
        """Those on show. Of a menu button, the inner one."""
        found = [node for role in ROLES for node in within.find_all(role=role)]
        outer = {node.parent for node in found}
        return [node for node in found if node not in outer and node.extents.width > 0
                and node.name not in WINDOW_BUTTONS]

    def unreached(self, controls):
        waiting = [node for node in controls if "sensitive" in node.states]
        for _ in range(2 * len(controls) + 20):
            for node in self.app.root.focused_among(waiting):
                waiting.remove(node)
            if not waiting:
                break
            self.app.key("Tab")
        return waiting

    def check(self, within, known=()):
        """Returns the controls that it has checked, which are those that are not `known`."""
        controls = [node for node in self.controls(within) if node not in known]
        self.assertTrue(controls, "nothing to check")
        with self.subTest(first=controls[0].name):
            self.assertEqual({
                "no name": [node for node in controls if NO_NAME.search(node.name)],
                "no tooltip": [node for node in controls if not node.description],
                "out of reach": self.unreached(controls),
            }, {"no name": [], "no tooltip": [], "out of reach": []})
        return controls

    def check_popover(self, button, sign):
        """`sign` is the name of something in it."""
        button = self.app.find(button, "button")
        known = self.controls(button)
        self.app.click(button)
        self.app.find(sign, within=button)
        self.check(button, known)
        self.app.key("Escape")


class Controls(ControlsTest):
    maxDiff = None

    def test_views_and_panel(self):
        app = self.launch()
        app.find("Show Chaos", "button")
        known = self.check(app.window)
        app.activate("seed", (0, 0.5))
        app.activate("play")
        app.find("Solo", "button")
        known += self.check(app.window, known)
        for key, sign in [("alt+u", "Gravity slider"), ("F9", "Find an Orbit"),
                          ("alt+2", "Mirror L"), ("alt+3", "Axis Up"), ("alt+4", "Release")]:
            app.key(key)
            app.find(sign)
            known += self.check(app.window, known)

    def test_popovers_and_toast(self):
        app = self.launch()
        app.activate("seed", (0, 0.5))
        app.activate("play")
        self.check_popover("Start at a Typed Point", "Momentum")
        self.check_popover("Colour and Name", "Colour 3")
        app.find("1", "list item")
        app.click(app.find("Maps", "button"))
        app.find("E = 1", "list item")
        app.activate("remove")
        app.find("Undo", "button")

    def test_other_pendulums(self):
        app = self.launch()
        app.key("alt+u")
        for key, sign in ("ctrl+2", "Phase portrait"), ("ctrl+3", "Conical"):
            app.key(key)
            app.find(sign)
            app.find("Gravity slider")
            self.check(app.window)

    def test_dialogs(self):
        app = self.launch()
        app.activate("seed", (0, 0.5))
        app.activate("play")
        for key, title in ("ctrl+e", "Export Figure"), ("F1", "Guided Tour"):
            app.key(key)
            dialog = app.find(title, "window")
            app.focus(dialog)
            for button in app.find_all("PDF", "button", dialog):
                app.click(button)  # only a vector format has every control
            self.check(dialog)
            app.key("Escape")
            app.wait_until(lambda: len(app.root.children) == 1, "the dialog to close")
            app.focus()


class Sources(harness.GuiTest):
    def test_the_shortcuts_window_lists_every_key_of_the_window(self):
        listed = {key for node in ElementTree.parse(ROOT / "data/gtk/help-overlay.ui").iterfind(
            ".//property[@name='accelerator']") for key in node.text.split()}
        source = (ROOT / "src/app/ui/window/shortcuts.c").read_text()
        keys = re.findall(r'\{"([^"|]+)[^"]*", "\w+\.', source)
        self.assertIn("F9", keys)
        self.assertEqual(set(keys) - listed, set())

    def test_the_words_of_templates_can_be_translated(self):
        shown = "label", "labels", "title", "subtitle", "tooltip-text", "description"
        words = [node for path in (ROOT / "data").rglob("*.ui")
                 for node in ElementTree.parse(path).iter()
                 if node.get("name") in shown and re.search("[a-z]{2}", node.text or "")]
        self.assertTrue(words)
        self.assertEqual([node.text for node in words if node.get("translatable") != "yes"], [])


if __name__ == "__main__":
    harness.main()
