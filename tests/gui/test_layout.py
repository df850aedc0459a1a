"""The side panel, the live Set-up, Fill's group and the legend."""

import re

import harness
from map_probe import FIRST_COLOR, MapTest
from systems_probe import FormTest


class Layout(MapTest, FormTest):
    def press(self, name):
        self.app.click(self.app.find(name, "button"))

    def test_sliders_names_and_units(self):
        app = self.launch("--energy", 1.9)
        self.open_setup()
        slider = app.find("Mass 2 slider").rect
        app.drag(slider.center, slider.at(1, 0.5))
        self.says(r"^E = 25\.967$")  # 1.9 × 82 / 6
        self.assertEqual(app.find("Mass 2", "text box").text, "20")
        app.activate("set-parameter", ("mass2", 3.0))
        self.says(r"^E = 4\.4333$")
        app.activate("set-parameter", ("mass3", 3.0))
        self.says("no parameter “mass3”")

        app.activate("seed", (0, 0.5))
        self.press("Named Models")
        self.enter("Name of the Model", "<My> rig")
        self.says("^<My> rig$")
        self.press("Named Models")
        app.click(self.says("^Metre Rods on Earth$"))
        self.says(r"^E = 18\.64 J$")
        self.says("^kg$")

        self.press("Maps")
        app.restart()
        app.find("<My> rig", "list item")
        app.click(self.says(r"^E = 4\.43333$"))
        self.wait_for_trajectories(1)

    def test_a_divider_leaves_the_button_beneath_it_alone(self):
        app = self.launch()
        app.click(app.find("Start at a Typed Point").rect.at(0.5, 0.25))
        app.find("Start Here", "button")

    def test_maps_scrolls_to_the_current_one(self):
        app = self.launch()
        starts = app.home / "starts.csv"
        starts.write_text("theta1,L1,energy,crossings\n" + "".join(
            f"0,0.1,{energy},1\n" for energy in range(1, 301)))
        app.activate("import-from", str(starts))
        self.says("^Imported 300 ")
        app.activate("energy", 290.0)
        self.press("Maps")
        room = app.find("Maps by Model and Energy").rect

        def shows(energy):
            cards = app.find_all(re.compile(f"^E = {energy}$"), "label",
                                 app.find("Maps by Model and Energy"))
            return cards and room.y <= cards[0].rect.y < room.y + room.height

        app.wait_until(lambda: shows(290), "the current map in view")
        app.activate("energy", 3.0)
        app.wait_until(lambda: shows(3), "the next map in view")
        app.find("E = 3", "list item")

    def test_the_map_stays_while_an_orbit_is_sought(self):
        self.open_map(9.7)
        app, before = self.app, self.canvas.rect
        app.key("ctrl+i")
        self.says("^Click an island")
        app.click(self.place(3.05, -2.7))
        self.wait_for_trajectories(1)
        results = app.find("Show the Analysis", "button")
        self.assertEqual(self.canvas.rect, before)
        app.click(results)
        self.says(r"Stable, with trace 0\.41098")

        narrowed = self.canvas.rect
        for page, sign in ("Set-up", "Gravity slider"), ("Maps", "Standard"):
            self.press(page)
            app.find(sign)
            self.assertEqual(self.canvas.rect, narrowed)
        app.activate("follow-orbit")
        app.find("Forget", "button")
        self.assertEqual(self.canvas.rect, narrowed)
        app.activate("forget-followed")

    def test_a_fill_is_one_row(self):
        self.open_map()
        app = self.app
        self.press("Fill")
        self.says("^Fill 1$")
        self.assertEqual(len(app.find_all(role="list item", within=app.find("Trajectories"))), 1)
        app.wait_until(lambda: len(self.pixels_of(FIRST_COLOR, within=20)) > 500, "its points")
        self.press("Hide the Group")
        app.wait_until(lambda: len(self.pixels_of(FIRST_COLOR, within=20)) == 0, "an empty map")
        self.press("Unfold")
        self.says("^· (regular|chaotic)")
        self.press("Delete the Group")
        self.wait_for_trajectories(0)

    def test_the_first_screen_teaches(self):
        self.open_map()
        app = self.app
        self.assertEqual(app.find_all(re.compile("^Speed")), [])
        self.press("Legend")
        for name in "Blue curves", "Sand", "Grey points", "Ring", "Diamond", "Mirrored points":
            app.find(name, "label")
        app.key("Escape")
        app.activate("seed", (0, 0.5))
        self.says("^Speed = ")
        hint = "Drag a rectangle to zoom in"
        app.find(hint, "label", self.canvas.parent)
        app.drag(self.place(0, 1), self.place(0.5, 0))
        app.wait_until(lambda: not app.find_all(hint, "label", self.canvas.parent), "no hint")


if __name__ == "__main__":
    harness.main()
