"""What the pendulum view paints."""

import math

import harness
from pendulum_view import AMBER, BLUE, LOWER, RED, UPPER, PendulumViewTest, Pose, towards

GREEN, PINK = (0x00, 0x9E, 0x73), (0xCC, 0x6F, 0xA7)


class Looks(PendulumViewTest):
    def test_the_bobs_stand_where_the_pose_says_in_both_styles(self):
        pose = Pose(1, -2.5)
        for dark in False, True:
            self.open(pose, dark=dark)
            self.expect_bob(BLUE, self.bob(UPPER, pose))
            self.expect_bob(AMBER, self.bob(LOWER, pose))
            ground = self.color_at(towards(self.rect.center, -1, 1.5 * self.rod))
            self.assertEqual(max(ground) < 128, dark)

    def test_a_bob_glows_under_the_pointer(self):
        app = self.open()
        bob = self.bob(UPPER, Pose())
        self.expect_bob(BLUE, bob)
        rim = towards(bob, -1, self.radius + 3)
        plain = self.color_at(rim)
        app.move(bob)
        app.wait_until(lambda: self.color_at(rim)[0] < plain[0] - 30, "a blue glow")
        app.move(self.rect.center)
        app.wait_until(lambda: self.color_at(rim) == plain, "the glow to go")

    def test_a_ring_marks_the_bob_that_the_keys_turn(self):
        app = self.open()
        app.click(self.rect.at(0.5, 0.3))
        rims = [towards(self.bob(rod, Pose()), -1, self.radius + 3.5) for rod in (UPPER, LOWER)]
        for key, ringed in ("Down", [False, True]), ("Up", [True, False]):
            app.key(key)
            app.wait_until(lambda: [max(self.color_at(rim)) < 200 for rim in rims] == ringed,
                           f"the ring after {key}")

    def test_the_arrows_point_along_the_velocity_and_the_acceleration(self):
        pose = Pose(0, 1, 0, 1.5)  # only the lower bob moves
        app = self.open(pose)
        self.assertEqual(len(self.pixels(GREEN)) + len(self.pixels(PINK)), 0)
        app.set_state("show-velocity", True)
        self.assertAlmostEqual(self.bearing(GREEN, self.bob(LOWER, pose)), 1 + math.pi / 2,
                               delta=0.15)

        pose = Pose(0, math.pi / 2)  # only the lower bob falls
        self.set_pose(pose)
        app.set_state("show-acceleration", True)
        self.assertAlmostEqual(self.bearing(PINK, self.bob(LOWER, pose)), 0, delta=0.15)

    def test_the_lower_bob_flashes_and_leaves_a_trail(self):
        app = self.open(Pose(0.8, 0.8))
        app.activate("play")
        app.wait_until(lambda: len(self.pixels(RED)) > self.radius ** 2, "a flash")
        app.activate("play")
        self.expect_bob(AMBER, self.bob(LOWER, self.expect_stop()))

        bare = len(self.pixels(AMBER, tolerance=160))
        app.set_state("show-trail", True)
        app.wait_until(lambda: len(self.pixels(AMBER, tolerance=160)) > bare + 20, "a trail")

    def test_degrees(self):
        app = self.open(Pose(math.pi / 6, 0, 0, -math.pi))
        app.set_state("degrees", True)
        app.wait_until(lambda: self.view.description.startswith(
            "θ1 = 30°; θ2 = 0°; ω1 = 0°/s; ω2 = -180°/s"), "degrees")


if __name__ == "__main__":
    harness.main()
