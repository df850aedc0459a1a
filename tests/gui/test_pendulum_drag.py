"""Posing the pendulum with the pointer."""

import math

import harness
from pendulum_view import LOWER, UPPER, PendulumViewTest, Pose, towards


class Bobs(PendulumViewTest):
    def swing(self, rod, pose, angle, lever=1):
        self.app.glide(towards(self.hinge(rod, pose), angle, self.rod * lever))

    def test_each_bob_follows_the_pointer_and_loses_its_speed(self):
        start = Pose(0.3, -0.5, 0.4, -0.7)
        app = self.open(start)
        app.press(self.bob(UPPER, start))
        self.swing(UPPER, start, 1.1)
        held = self.expect(Pose(1.1, -0.5), 2 * self.pixel)
        self.assertEqual(held[1:], (-0.5, 0, 0))
        app.release()

        app.drag(self.bob(LOWER, held), towards(self.hinge(LOWER, held), -2, self.rod))
        after = self.expect(Pose(held.theta1, -2), 2 * self.pixel)
        self.assertEqual(after.theta1, held.theta1)

    def test_it_snaps_to_each_right_angle_and_goes_over_the_top(self):
        start = Pose(0, 0)
        app = self.open(start)
        app.press(self.bob(UPPER, start))
        for angle in math.pi / 2, math.pi, -math.pi / 2, 0:
            self.swing(UPPER, start, angle + 0.015, lever=2)
            self.expect(Pose(angle))
        self.swing(UPPER, start, 0.12, lever=2)
        self.expect(Pose(0.12), self.pixel)

    def test_shift_is_fine_and_comes_and_goes_without_a_jump(self):
        start = Pose(0.3, 0)
        app = self.open(start)
        app.press(self.bob(UPPER, start))
        self.swing(UPPER, start, 0.6, lever=2)
        coarse = self.expect(Pose(0.6), 1.5 * self.pixel).theta1
        with app.holding("shift"):
            self.swing(UPPER, start, 1.6, lever=2)
            self.expect(Pose(coarse + 0.1), 0.15 * self.pixel)
        self.swing(UPPER, start, 1.9, lever=2)
        self.expect(Pose(coarse + 0.4), self.pixel)

    def test_a_fine_drag_does_not_snap(self):
        app = self.open()
        app.drag(self.bob(LOWER, Pose()), towards(self.hinge(LOWER, Pose()), 0.25, self.rod),
                 modifiers="shift")
        self.expect(Pose(0, 0.025), 0.2 * self.pixel)

    def test_holding_a_bob_stops_it_dead(self):
        start = Pose(0.05, 0.05, 0.01, 0.01)  # so gentle that the bob stays under the pointer
        app = self.open(start)
        app.activate("play")
        self.expect_motion()
        app.press(self.bob(UPPER, Pose()))
        self.wait_for_pose(lambda pose: pose[2:] == (0, 0), "no velocity")

    def test_a_drag_beside_the_bobs_does_nothing(self):
        start = Pose(0.3, -0.5, 0.4, -0.7)
        app = self.open(start)
        app.drag(towards(self.rect.center, 3, self.rod), self.bob(UPPER, start))
        app.key("Down")
        app.wait_until(lambda: "turn the lower" in self.view.description)
        self.assertEqual(self.pose(), start)


class Handles(PendulumViewTest):
    def test_a_handle_sets_one_velocity_in_proportion(self):
        start = Pose(0.3, -0.5, 0.4, 0)
        app = self.open(start)
        # A tenth of the reach is a radian a second, for a one-metre pendulum on Earth.
        per_pixel = 1 / (0.2 * self.rod * math.sqrt(9.81))
        app.press(self.handle(LOWER, start))
        for pull in 20, 180:  # the longer one changes the pace, but not the handle's scale
            app.glide(self.handle(LOWER, start, pull))
            held = self.expect(start._replace(omega2=pull * per_pixel), 1.5 * per_pixel)
            self.assertEqual(held[:3], start[:3])

        app.glide(self.bob(LOWER, start))
        self.expect(start)
        app.glide(self.handle(LOWER, start, -4 * self.radius - 40))
        self.wait_for_pose(lambda pose: pose.omega2 < -20 * per_pixel, "a backward spin")
        app.release()

        self.set_pose(Pose())
        app.drag(self.handle(UPPER, Pose()), self.handle(UPPER, Pose(), 50), modifiers="shift")
        self.expect(Pose(omega1=5 * per_pixel), 0.15 * per_pixel)


if __name__ == "__main__":
    harness.main()
