"""What every graph can do: enlarge, zoom and read out."""

import re

import harness

TITLE = "Energies over time"


class Graphs(harness.GuiTest):
    backdrop = False

    def setUp(self):
        app = self.launch()
        app.activate("pose", (1.0, 0.5, 0.0, 0.0))
        app.activate("view", "phase")
        self.small = app.find(TITLE, "image")

    def enlarged(self):
        return [graph for graph in self.app.find_all(TITLE, "image")
                if graph != self.small and graph.extents.width > 0]

    def enlarge(self):
        self.app.click(self.app.find(f"Enlarge “{TITLE}”", "button"))
        return self.app.wait_until(self.enlarged, "the enlarged graph")[0]

    def read(self, graph, act):
        """The time that the graph reads out, once `act` has changed it."""
        before = graph.description
        act()
        found = self.app.wait_until(
            lambda: graph.description != before and re.match(r"t = (\S+) ", graph.description),
            "a reading")
        return float(found[1])

    def test_enlarge_zoom_and_read(self):
        app = self.app
        large = self.enlarge()
        self.assertGreater(large.rect.height, 2 * self.small.rect.height)
        at = large.rect.at
        early = self.read(large, lambda: app.move(at(0.3, 0.5)))
        late = self.read(large, lambda: app.move(at(0.8, 0.5)))
        self.assertLess(early, late)
        app.keep_picture("graph-enlarged")

        app.drag(at(0.4, 0.1), at(0.5, 0.85))
        app.find("Reset Zoom (Home)", "button", within=large)
        left = self.read(large, lambda: app.move(at(0.3, 0.5)))
        self.assertTrue(early < left < late)
        app.keep_picture("graph-zoomed")
        self.assertEqual(self.read(large, lambda: app.key("BackSpace")), early)
        self.assertGreater(self.read(large, lambda: app.key("Right")), early)

        app.key("Escape")  # the crosshair
        app.key("Escape")
        app.wait_until(lambda: not self.enlarged(), "the view again")
        self.assertIn("focused", self.small.states)

    def test_another_view_closes_it(self):
        self.enlarge()
        self.app.activate("view", "map")
        self.app.wait_until(lambda: not self.enlarged(), "the map")


if __name__ == "__main__":
    harness.main()
