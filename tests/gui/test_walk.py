"""A first visit from end to end, by pointer and keyboard alone.

With WALK_PICTURES set to a folder, it leaves a screenshot of each step there.
"""

import math
import re

import harness
from harness import RIGHT
from map_probe import FIRST_COLOR, MapTest
from pendulum_view import LOWER, PendulumViewTest, Pose, towards

IN_PHASE, ANTIPHASE = 0.18471, -0.07674  # L1 of the two centres at E = 0.01


class Walk(MapTest, PendulumViewTest):
    backdrop = True

    def seed(self, angle, momentum, count):
        self.app.click(self.place(angle, momentum), button=RIGHT)
        self.wait_for_trajectories(count)

    def enter_energy(self, text):
        self.app.click(self.app.find("Energy", "text box"))
        self.app.key("ctrl+a")
        self.app.type(text)
        self.app.key("Return")
        self.app.find("E = " + text, "label")

    def swing(self):
        """θ2 / θ1 well inside a swing."""
        for _ in range(100):
            self.app.key("space")
            pose = Pose(*map(float, re.findall(r"= ([-+.\de]+)", self.app.wait_until(
                lambda: "θ1" in self.pendulum.description and self.pendulum.description))))
            self.app.key("space")
            self.app.find("Stop", "button")
            if abs(pose.theta1) > 0.03:
                return pose.theta2 / pose.theta1
        self.fail("it never swung out")

    def test_walk(self):
        app = self.open()
        self.pendulum = self.view
        del self.view
        self.attach_map()

        hinge = self.hinge(LOWER, Pose())
        app.drag(self.bob(LOWER, Pose()), towards(hinge, 0.142, self.rod))
        energy = float(app.find(re.compile(r"^E = 0\.0")).name[4:])
        self.assertAlmostEqual(energy, 0.01, delta=0.004)
        app.click(app.find("Start", "button"))
        self.wait_for_trajectories(1, "[2-9]")
        app.keep_picture("1-points-arrive")
        for _ in range(7):
            app.click(app.find("Faster", "button"))
        app.wait_until(lambda: len(self.pixels_of(FIRST_COLOR)) > 800, "a curve")
        app.keep_picture("2-curve")
        app.key(*["comma"] * 7)

        self.enter_energy("0.01")
        nested = [0.15, 0.11, 0.07, 0.03, -0.01, -0.045]
        for count, momentum in enumerate(nested, 1):
            self.seed(0, momentum, count)
        self.wait_for_trajectories(6, 12000)
        app.keep_picture("3-nested")

        app.drag(self.place(-0.045, 0.199), self.place(0.045, 0.14))
        self.wait_for_view([-0.045, 0.045, 0.14, 0.199], pixels=8)
        for count, momentum in enumerate([0.17, 0.18, IN_PHASE], 7):
            self.seed(0, momentum, count)
        self.assertAlmostEqual(self.swing(), math.sqrt(2), delta=0.1)
        app.keep_picture("4-in-phase")

        app.drag(self.area.at(0.9, 0.9), self.area.at(0.1, 0.1))
        app.wait_until(lambda: self.view()[2] < -0.19, "the whole map")
        self.seed(0, ANTIPHASE, 10)
        self.assertAlmostEqual(self.swing(), -math.sqrt(2), delta=0.15)
        app.keep_picture("5-antiphase")

        self.enter_energy("4.5")
        self.seed(0.5, 1, 1)
        self.wait_for_trajectories(1, 2000)

        def cells_reached():
            return len({(x // 40, y // 40) for x, y in self.pixels_of(FIRST_COLOR)})

        app.wait_until(lambda: cells_reached() > 120, "a chaotic sea")
        app.keep_picture("6-chaos")


if __name__ == "__main__":
    harness.main()
