"""What the tests of the other pendulums and of the other section share."""

import re

from harness import GuiTest


class FormTest(GuiTest):
    def enter(self, name, text):
        self.app.click(self.app.find(name, "text box"))
        self.app.key("ctrl+a", "BackSpace")
        self.app.type(text)
        self.app.key("Return")

    def open_setup(self):
        self.app.click(self.app.find("Set-up"))

    def says(self, pattern):
        return self.app.find(re.compile(pattern), "label")

    def reading(self, name):
        """The number beside a name in the readout, or None for a dash."""
        label = self.app.find(name, "label")
        cells = label.parent.children
        text = cells[cells.index(label) + 1].name
        return None if text == "–" else float(text)

    def numbers(self, node):
        """Those that a view tells a screen reader; none while it moves."""
        return [float(number) for number in
                re.findall(r"(?:=|tilt|bearing|swing|sweep) (-?[\d.]*\d(?:e[-+]\d+)?)",
                           node.description)]

    def expect_numbers(self, node, wanted, tolerance=1e-4):
        def agrees():
            found = self.numbers(node)
            return found and all(abs(a - b) <= tolerance for a, b in zip(found, wanted))

        self.app.wait_until(agrees, lambda: f"{wanted}, not {node.description}")

    def double_click_starts_and_stops(self, place):
        self.app.click(place, count=2)
        self.app.find("Stop", "button")
        self.app.click(place, count=2)
        self.app.find("Start", "button")
