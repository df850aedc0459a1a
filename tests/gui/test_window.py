"""The controls around the canvases: transport, entries, rows, and what the window remembers."""

import re
import time

import harness


class WindowTest(harness.GuiTest):
    backdrop = False

    def shows(self, pattern):
        return self.app.find(re.compile(pattern), "label")

    def type_in(self, name, text):
        self.app.click(self.app.find(name, "text box"))
        self.app.key("ctrl+a", "BackSpace")
        self.app.type(text)

    def enter(self, name, text):
        self.type_in(name, text)
        self.app.key("Return")

    def press(self, name, within=None):
        self.app.click(self.app.find(name, "button", within))


class Transport(WindowTest):
    def test_buttons_start_stop_continue_and_reset(self):
        app = self.launch()
        self.press("Start")
        self.shows(r"^[1-9]\d* crossings?$")
        self.press("Stop")
        app.find("Start", "button")
        stopped_at = float(self.shows("^t = ").name[4:])
        self.press("Start")
        app.wait_until(lambda: float(self.shows("^t = ").name[4:]) > stopped_at)
        self.shows("^1 trajectory,")
        self.press("Reset")
        self.shows("^t = 0$")
        app.find("Start", "button")

    def test_keys_and_speed(self):
        app = self.launch()
        app.key("space")
        app.find("Stop", "button")
        self.press("Slower")
        self.shows("^1/2×$")
        app.key(*["period"] * 12)
        self.shows("^max$")
        self.assertFalse(app.enabled("faster"))
        self.shows(r"^\d{4,} crossings$")
        app.key("ctrl+r")
        self.shows("^0 crossings$")


class Entries(WindowTest):
    def test_energy_takes_a_comma_and_refuses_nonsense(self):
        app = self.launch()
        self.enter("Energy", "0,8")
        self.shows(r"^E = 0\.8$")
        for text, cause in [("nan", "nan"), ("-1", "ours is 0 at rest"), ("<b>1", "<b>1")]:
            self.enter("Energy", text)
            self.shows("^Not changed: .*" + cause)
            self.assertEqual(app.find("Energy", "text box").text, "0.8")

    def test_pose_model_and_method(self):
        app = self.launch()
        self.press("Set-up")
        self.enter("θ1", "90")
        self.enter("θ2", "3,141592653589793rad")
        self.shows("^E = 4$")
        self.enter("Length 2", "0")
        self.shows("length2 is 0, but must be greater than 0")
        app.click(app.find("Scale the energy with the model"))
        self.enter("Mass 2", "2")
        self.shows("^E = 7$")

        self.press("heun")
        self.enter("dT", "0,001")
        app.activate("play")
        self.shows(r"^dT = 0\.001$")
        self.shows("^1 · heun$")

    def test_a_number_counts_without_enter_and_escape_takes_it_back(self):
        app = self.launch()
        self.type_in("Energy", "0.8")
        self.press("Start")
        self.shows(r"^E = 0\.8$")
        self.press("Stop")
        self.type_in("Energy", "3")
        app.key("F5")
        self.shows("^E = 3$")
        self.press("Stop")
        self.type_in("Energy", "7")
        app.click(app.find("Energy", "text box").rect.at(0.9, 0.5))
        app.key("Escape")
        app.wait_until(lambda: app.find("Energy", "text box").text == "3", "the number back")

    def test_typing_a_pose_stops_the_pendulum(self):
        app = self.launch()
        self.press("Set-up")
        self.press("Start")
        app.find("Stop", "button")
        self.type_in("θ1", "1")
        app.find("Start", "button")
        others = [app.find(name, "text box").text for name in ("θ2", "ω1", "ω2")]
        app.key("Return")
        self.shows("^t = 0$")
        self.assertEqual([app.find(name, "text box").text for name in ("θ2", "ω1", "ω2")], others)

    def test_showing_the_pose_leaves_the_pendulum_playing(self):
        app = self.launch()
        self.press("Set-up")
        self.press("Start")
        for _ in range(2):
            before = app.find("θ1", "text box").text
            app.activate("degrees")
            app.wait_until(lambda: app.find("θ1", "text box").text != before, "another number")
            time_shown = self.shows("^t = ").name
            app.wait_until(lambda: self.shows("^t = ").name != time_shown, "time to go on", 10)
            app.find("Stop", "button")

    def test_typed_start(self):
        app = self.launch()
        self.press("Start at a Typed Point")
        self.enter("Momentum", "5")
        self.shows("Nothing started: L1 = 5 is outside the allowed region")
        self.enter("Momentum", "0,5")
        self.shows("^1 trajectory, 2000 points$")
        app.find("Stop", "button")

    def test_earlier_maps_stay_in_the_list(self):
        app = self.launch("--energy", 2)
        app.activate("seed", (0, 0.5))
        self.enter("Energy", "3")
        self.enter("Energy", "4")
        self.press("Maps")
        app.click(self.shows("^E = 2$"))
        self.shows("^1 trajectory, 2000 points$")
        self.assertEqual(app.find("Energy", "text box").text, "2")


class Rows(WindowTest):
    BLUE, AMBER, GREEN = (0x1F, 0x7F, 0xC4), (0xE6, 0x9F, 0x00), (0x00, 0x9E, 0x73)

    def setUp(self):
        app = self.launch()
        app.activate("seed", (0, 1.2))
        app.activate("seed", (0, -1.2))
        self.shows("^2 trajectories, 4000 points$")
        self.first = app.find_all(role="list item", within=app.find("Trajectories"))[0]

    def map_has(self, *expected):
        def colours():
            picture = self.app.screenshot(self.app.find("Poincaré map")).getcolors(1 << 24)
            return {c for n, c in picture if n > 100} & {self.BLUE, self.AMBER, self.GREEN}

        self.app.wait_until(lambda: colours() == set(expected), lambda: f"not {colours()}")

    def test_hide_and_solo(self):
        self.map_has(self.BLUE, self.AMBER)
        self.press("Hide", self.first)
        self.map_has(self.AMBER)
        self.press("Show", self.first)
        self.press("Solo", self.first)
        self.map_has(self.BLUE)
        self.press("Solo", self.first)
        self.map_has(self.BLUE, self.AMBER)

    def test_recolour_while_running_and_undo(self):
        self.press("Colour and Name", self.first)
        self.press("Colour 3")
        self.enter("Name", "<i>a & b")
        self.shows("^<i>a & b$")
        self.map_has(self.GREEN, self.AMBER)
        self.app.find("Stop", "button")
        self.app.key("ctrl+z")
        self.map_has(self.BLUE, self.AMBER)

    def test_more_points_delete_and_the_toast_s_undo(self):
        self.press("More Points", self.first)
        self.shows("^2 trajectories, 6000 points$")
        self.press("Delete", self.first)
        self.shows("^1 trajectory, 2000 points$")
        self.press(re.compile("^Undo"))
        self.shows("^2 trajectories, 6000 points$")
        self.app.key("ctrl+shift+z")
        self.map_has(self.AMBER)


class Frame(WindowTest):
    def test_messages_in_quick_succession(self):
        app = self.launch(env={"G_SLICE": "always-malloc", "MALLOC_PERTURB_": "85"})
        for step in range(30):
            app.activate("seed", (0.1, 0.5))
            app.activate("remove")
            time.sleep(0.04 * (step % 5))
            app.activate("undo")
            app.activate("energy", -1.0)
            if step % 2:
                app.key("Escape")

        message = re.compile("the energy is -1")
        for dismiss in lambda: app.key("Escape"), lambda: self.press("Close the Message"):
            app.activate("energy", -1.0)
            self.assertEqual(len(app.find_all(message, "label")), 1)
            dismiss()
            app.wait_until(lambda: not app.find_all(message), "the message to go")

    def test_enlarging_a_view(self):
        app = self.launch()
        view = app.find("Pendulum", "image")
        width = view.rect.width
        self.press("Enlarge This View", view.parent.parent)
        app.wait_until(lambda: view.rect.width > 2 * width)
        self.press("Show All Views")
        app.wait_until(lambda: view.rect.width == width)

        self.press("Enlarge This View", view.parent.parent)
        app.wait_until(lambda: view.rect.width > 2 * width)
        app.activate("view", "phase")
        app.wait_until(lambda: view.rect.width == width, "room for the chosen view")

    def test_size_position_panes_and_preferences_are_remembered(self):
        app = self.launch()
        app.resize(1024, 640)
        app.xdotool("getwindowfocus", "windowmove", "--sync", 150, 90)
        before = app.find("Pendulum", "image").rect
        app.drag((before.x - 1, before.y + 60), (before.x - 121, before.y + 60))
        app.wait_until(lambda: app.find("Pendulum", "image").rect.width > before.width + 100,
                       lambda: str((before, app.find("Pendulum", "image").rect)))
        self.press("Mirror")
        app.wait_until(lambda: not app.state("mirror"))
        left = app.find("Pendulum", "image").rect

        app.restart()
        app.wait_until(lambda: app.find("Pendulum", "image").rect == left,
                       lambda: f"{left}, not {app.find('Pendulum', 'image').rect}")
        self.assertFalse(app.state("mirror"))
        self.assertEqual(app.screenshot().size, (1024, 640))


if __name__ == "__main__":
    harness.main()
