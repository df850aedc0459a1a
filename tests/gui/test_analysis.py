"""Orbits, manifolds and chaos, asked for by pointer and keyboard."""

import re

import numpy as np

import harness
from map_probe import FIRST_COLOR, MapTest

FOLLOWED, UNSTABLE, STABLE = (0xE0, 0x1B, 0x24), (0xE0, 0x48, 0x1B), (0x2B, 0x7F, 0xE0)


class AnalysisTest(MapTest):
    def open_panel(self, energy):
        self.open_map(energy)
        self.app.set_state("backdrop", False)
        self.app.key("F9")
        self.app.find("Find an Orbit", "button")
        self.attach_map()
        return self.app

    def says(self, pattern):
        return self.app.find(re.compile(pattern), "label")

    def press(self, name):
        self.app.click(self.app.find(name, "button"))

    def find_orbit(self, angle, momentum):
        self.app.key("ctrl+i")
        self.says("^Point at the Map$")
        self.app.click(self.place(angle, momentum))

    def count_near(self, color):
        picture = np.asarray(self.app.screenshot(self.area), dtype=int)
        return int((abs(picture - color).max(axis=2) < 45).sum())


class Orbits(AnalysisTest):
    def test_a_click_in_an_island_finds_marks_and_plays_its_orbit(self):
        app = self.open_panel(9.7)
        self.find_orbit(3.05, -2.7)
        self.says("^Counter-rotation 1:2$")
        self.says(r"Stable, with trace 0\.41098.* 2 crossings .* 4\.273218.* once clockwise")
        app.find("Stop", "button")
        self.assertFalse(app.enabled("manifolds"))
        app.activate("play")
        for edge in -np.pi, np.pi:
            app.wait_until(lambda: self.shows(FIRST_COLOR, edge, -2.61662, reach=13), "a mark")

        app.restart()
        self.attach_map()
        self.says(r"Stable, with trace 0\.41098")

    def test_outside_the_region_nothing_is_marked(self):
        self.open_panel(1)
        self.find_orbit(1, 1.9)
        self.says("^No orbit there: .*outside the allowed region")
        self.wait_for_trajectories(0)

    def test_escape_stops_aiming(self):
        app = self.open_panel(1)
        self.press("Find an Orbit")
        app.wait_until(lambda: app.state("find-orbit"))
        app.key("Escape")
        app.wait_until(lambda: not app.state("find-orbit"))

    def test_aiming_from_another_view_shows_the_map(self):
        app = self.launch("--energy", 1)
        app.activate("view", "orbits")
        self.press("Find an Orbit on the Map")
        app.wait_until(lambda: app.state("view") == "map" and app.state("find-orbit"))

    def test_manifolds_of_a_saddle(self):
        app = self.open_panel(1.9)
        app.activate("find-orbit-at", (0, -1.54))
        self.says(r"Unstable, with trace 5\.83043")
        self.press("Manifolds")
        app.wait_until(lambda: min(map(self.count_near, (UNSTABLE, STABLE))) > 200, "both curves")
        self.press("Manifolds")
        app.wait_until(lambda: self.count_near(UNSTABLE) == 0, "no curve")

    def test_following_an_orbit(self):
        app = self.open_panel(1)
        self.find_orbit(0.05, -1)
        self.says("^Swing in antiphase$")
        self.press("Follow")
        self.says(r"Turns unstable at E = 1\.43078[45]")
        app.activate("energy", 0.3)
        app.wait_until(lambda: self.shows(FOLLOWED, 0, -0.450899, reach=13), "the moved mark")
        app.wait_until(lambda: app.enabled("play-followed"))
        app.activate("play-followed")
        self.says(r"Stable, with trace -1\.98433")

    def test_a_click_on_the_tree_plays_that_orbit(self):
        app = self.open_panel(1)
        app.activate("find-orbit-at", (0, -0.958))
        self.says("^Swing in antiphase$")
        app.activate("view", "orbits")
        self.press("Follow the Selected Orbit")
        self.says(r"Turns unstable at E = 1\.430785 in a pitchfork")
        # The axes change while the tree grows.
        app.wait_until(lambda: not app.find_all("Following the orbit"), "the whole tree", 240)
        app.click(app.find("Bifurcation tree").rect.at(0.7, 0.47))
        app.find(re.compile(r"\(A\)"))
        self.press("Next Branch")
        self.says(r"^Branch A\.1\. Born from A at E = 1\.430785")


class Chaos(AnalysisTest):
    def test_verdicts_and_colours(self):
        app = self.open_panel(2.3)
        self.press("Measure Chaos")
        app.activate("seed", (0, 2.46))
        self.says("^Regular$")
        app.activate("seed", (0.5, 0.5))
        self.says("^Chaotic$")
        app.find("Convergence of the exponent")
        app.activate("color-by-chaos")
        app.wait_until(lambda: len(self.pixels_of((0xF3, 0xC4, 0x4A))) > 1000, "a hot sea")

    def test_undecided_has_a_reason(self):
        app = self.open_panel(1.2)
        self.press("Measure Chaos")
        app.activate("seed", (0, 1.35))
        self.says("^Undecided$")
        self.says("but the growth is neither linear nor clearly exponential")

    def test_heat_map_tells_island_from_sea_and_can_be_cancelled(self):
        app = self.open_panel(13)
        app.activate("heat-map")

        def warmth(angle, momentum):
            x, y = map(int, self.place(angle, momentum))
            red, _, blue = np.asarray(app.grab((x - 4, y - 4, x + 4, y + 4))).mean(axis=(0, 1))
            return red - blue

        app.wait_until(lambda: warmth(0, 6.5) < -40 and warmth(2.5, 0) > 0, "island and sea")
        self.press("Cancel")
        app.wait_until(lambda: not app.find_all("Sharpening the heat map", "progress bar"))

    def test_a_click_on_the_share_goes_to_that_energy(self):
        app = self.open_panel(1)
        app.activate("chaotic-share")
        graph = app.find("Chaotic share against energy").rect
        app.click((graph.x + 72 + (graph.width - 94) / 2, graph.center[1]))
        app.wait_until(lambda: 9 < float(app.find("Energy", "text box").text) < 11, "E near 10")


class Leaving(AnalysisTest):
    def start_everything(self):
        app = self.open_panel(1.9)
        app.activate("find-orbit-at", (0, -1.54))
        self.says("Unstable, with trace")
        for action in "chaotic-share", "heat-map", "follow-orbit", "manifolds", "fill":
            app.activate(action)
        return app

    def test_quitting_while_everything_is_busy(self):
        app = self.start_everything()
        app.activate("copy-picture")
        app.quit()

    def test_the_tour_closes_while_it_fills_and_with_its_parent(self):
        app = self.start_everything()
        for closed_first in True, False:
            app.activate("app.tour")
            tour = app.find("Guided Tour", "window")
            app.focus(tour)
            app.key(*["Page_Down"] * 9)
            app.click(app.find("Chain of three", "button", tour))
            if closed_first:
                app.key("Escape")
                app.wait_until(lambda: len(app.root.children) == 1, "the tour to close")
        app.quit()


if __name__ == "__main__":
    harness.main()
