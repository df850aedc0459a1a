"""The double click and the keyboard on the pendulum."""

import math

import harness
from pendulum_view import LOWER, UPPER, PendulumViewTest, Pose, towards


class DoubleClick(PendulumViewTest):
    def test_it_starts_and_stops_and_keeps_the_start(self):
        start = Pose(0.3, -0.5, 0.4, 0)
        app = self.open(start)
        empty = towards(self.rect.center, math.pi, self.rod)
        for place in empty, self.bob(UPPER, start), self.handle(LOWER, start):
            self.set_pose(start)
            app.click(place, count=2)
            self.expect_motion()
            app.click(empty, count=2)
            self.expect_stop()
            app.activate("reset")
            self.expect(start)

    def test_on_a_moving_bob_it_stops_and_keeps_the_speed(self):
        app = self.open(Pose(0.05, 0.05, 0.01, 0.01))
        app.activate("play")
        self.expect_motion()
        app.click(self.bob(UPPER, Pose()), count=2)
        app.key("Down")
        app.wait_until(lambda: "turn the lower" in self.view.description, "a lasting stop")
        self.assertNotEqual(self.pose().omega1, 0)


class Keyboard(PendulumViewTest):
    def test_the_arrow_keys_set_all_four_numbers(self):
        app = self.open()
        app.wait_until(lambda: "focused" in self.view.states or app.key("Tab"), "the focus")
        app.key("Right", "Right", "shift+Right", "Down", "Left")
        theta1, theta2 = math.radians(10.5), math.radians(-5)
        self.expect(Pose(theta1, theta2))
        app.key("ctrl+Left", "ctrl+Left", "Up", "ctrl+Right", "ctrl+shift+Right")
        self.expect(Pose(theta1, theta2, 0.11, -0.2))

        app.key("Left", "Left", "Left", "Down", "Right")
        self.expect(Pose(), tolerance=0)

    def test_a_key_takes_a_rod_over_the_top(self):
        app = self.open(Pose(3.1))
        app.click(self.rect.at(0.5, 0.8))
        app.key("Right")
        self.expect(Pose(math.pi))
        app.key("Right")
        self.expect(Pose(math.radians(-175)))

    def test_a_pose_under_the_least_energy_is_passed_over(self):
        start = Pose(math.radians(5), 1e-8)
        app = self.open(start)
        app.click(self.rect.at(0.5, 0.3))
        app.key("Left", "Down")
        app.wait_until(lambda: "turn the lower" in self.view.description)
        self.expect(start)


if __name__ == "__main__":
    harness.main()
