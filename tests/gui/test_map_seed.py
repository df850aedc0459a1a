"""Starting, selecting and removing trajectories on the map."""

import re
import subprocess

import harness
from harness import BUILD_DIR, RIGHT
from map_probe import FIRST_COLOR, SECOND_COLOR, MapTest

ADVICE = re.compile("^Right-click to start")


class Seeding(MapTest):
    backdrop = False

    def setUp(self):
        self.open_map()

    def check_started_at(self, count, *start):
        self.wait_for_trajectories(count, 2000 * count)
        self.stop_at_start()
        self.wait_for_ring(*start)

    def pose(self):
        return self.app.screenshot(self.app.find("Pendulum", "image")).tobytes()

    def test_each_way_to_seed(self):
        app = self.app
        app.find(ADVICE)
        app.click(self.place(0.3, -0.8), RIGHT)
        self.check_started_at(1, 0.3, -0.8)
        self.assertEqual(app.find_all(ADVICE), [])

        app.click(self.place(-0.1, 0.7), modifiers="shift")
        self.check_started_at(2, -0.1, 0.7)

        app.press(self.place(0.05, 1.3))
        app.find(re.compile("^Release to start"))
        app.release()
        self.check_started_at(3, 0.05, 1.3)

        app.move(self.place(0, 0))
        app.key(*["Left"] * 5, *["Down"] * 8, "shift+Up")
        start = self.pixel_size(self.whole) * (-50, -79)
        self.wait_for_readout(*start)
        app.key("Return", "Escape")
        self.check_started_at(4, *start)

    def test_preview_follows_the_pointer_until_escape(self):
        app = self.app
        app.activate("seed", (0.1, 0.7))
        self.check_started_at(1, 0.1, 0.7)
        app.press(self.place(0.6, 0), RIGHT)
        app.find(re.compile("^Release to start"))
        for place in [(-0.6, 0), (0.6, 0.1)]:
            before = self.pose()
            app.glide(self.place(*place))
            app.wait_until(lambda: self.pose() != before, "another preview")
        app.key("Escape")
        app.release(RIGHT)
        self.wait_for_ring(0.1, 0.7)

        app.drag(self.place(0.6, 0), self.place(-0.3, -0.8), RIGHT)
        self.check_started_at(2, -0.3, -0.8)

    def test_outside_the_region_it_only_stops(self):
        for energy, point, reason in [(1, (1, 1.9), "outside the allowed region"),
                                      (10, (3.21, 0), "outside the map")]:
            self.app.activate("energy", energy)
            self.app.activate("seed", (0.1, 0.7))
            self.app.find("Stop", "button")
            self.app.click(self.place(*point), RIGHT)
            self.app.find(re.compile(reason))
            self.app.find("Start", "button")
            self.wait_for_trajectories(1)

    def test_select_mirror_and_remove(self):
        app = self.app
        app.activate("seed", (0.3, -0.8))
        app.activate("seed", (0.1, 0.7))
        self.check_started_at(2, 0.1, 0.7)

        app.click(self.place(-0.3, -0.8))
        self.wait_for_ring(0.3, -0.8)
        app.click(self.place(0.12, 0.72))
        self.wait_for_ring(0.1, 0.7)
        app.click(self.place(-1, 1.9))
        app.wait_until(lambda: not app.enabled("remove"), "no selection")

        app.click(self.place(0, 0), RIGHT, "ctrl")
        self.wait_for_trajectories(1)
        app.wait_until(lambda: len(self.pixels_of(SECOND_COLOR)) == 0, "the points to go")
        self.assertTrue(self.shows(FIRST_COLOR, -0.3, -0.8))

    def test_ring_and_mirror_follow_the_crossings(self):
        app = self.app
        table = subprocess.run(
            [BUILD_DIR / "pendulum", "section", "--energy", "1", "--start", "0.3,-0.8"],
            stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
        app.set_state("classic", True)
        app.activate("seed", (0.3, -0.8))
        counter = app.find(re.compile(r"^[1-9]\d* crossings?$"))
        app.activate("play")

        def ring_is_on_latest():
            row = table[int(counter.name.split()[0])].split(",")
            self.latest = float(row[4]), float(row[5])
            return abs(self.ring() - self.place(*self.latest)).max() <= 2

        app.wait_until(ring_is_on_latest, "the ring on the latest crossing")
        image = (-self.latest[0], self.latest[1])
        app.wait_until(lambda: self.shows(FIRST_COLOR, *image, reach=2), "the mirror image")
        app.set_state("mirror", False)
        app.wait_until(lambda: not self.shows(FIRST_COLOR, *image, reach=2), "no mirror image")
        self.assertTrue(self.shows(FIRST_COLOR, *self.latest, reach=2))


if __name__ == "__main__":
    harness.main()
