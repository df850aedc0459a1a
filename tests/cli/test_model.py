"""Rigid arms, friction and model files."""

import csv
import math
import shutil
import sqlite3
import unittest
from contextlib import closing

from command import TESTS, CommandTest, parse_rows

START = "--energy 1 --start 0.2,0.3 --crossings 5"
TRACE = "trace --state 2,1,0,0 --until 4 --every 2"
# Kaheman, Bramburger, Kutz and Brunton's pendulum, and the saddle orbit that they give for it.
LABORATORY = ("--mass1 0.09384397479834065 --center1 0.10856521461039578 "
              "--inertia1 0.00043752942975691005 --length1 0.17271920381751893 "
              "--mass2 0.13759597049941155 --center2 0.11677901844565573 "
              "--inertia2 0.001268829392577409 --gravity 9.808580233621502")
SADDLE = f"0,{math.pi},14.75091676562244,8.84629055058124"


class ArmsTest(CommandTest):
    def test_bars_are_their_centres_and_inertias(self):
        given = "--center1 1.5 --center2 3 --inertia1 0.75 --inertia2 6"
        sizes = "--length1 3 --length2 6 --mass2 2"
        bars = self.rows(f"section {START} --shape bars {sizes}")
        self.assertEqual(bars, self.rows(f"section {START} {given} {sizes}"))
        self.assertNotEqual(bars, self.rows(f"section {START} {sizes}"))

    def test_a_centre_follows_its_length(self):
        self.assertEqual(self.rows(f"section {START} --length2 2 --center1 1 --inertia2 0"),
                         self.rows(f"section {START} --length2 2"))

    def test_the_published_orbit_closes(self):
        row, = self.rows(f"section {LABORATORY} --section theta1 --state {SADDLE} --crossings 1")
        self.assertAlmostEqual(row["energy"], 0.69064460539, 10)
        self.assertAlmostEqual(row["t"], 0.9445642569, 9)
        self.assertAlmostEqual(abs(row["theta2"]), math.pi, 8)

    def test_other_pendulums_refuse_more(self):
        for more in ("--shape bars", "--friction1 1"):
            for state in ("simple --state 1,0", "spherical --state 1,0,0,2,0,0,0,0,0,0,0,0"):
                line = f"trace --system {state} --until 1 --every 1 {more}"
                self.assertIn("only point masses", self.pendulum(line, status=2)[1])

    def test_a_step_that_is_too_long_gets_a_warning(self):
        short = "--length2 0.01 --method heun"
        rows = self.rows(f"section {short} --energy 1 --start 0.05,0.5 --crossings 3")
        self.assertAlmostEqual(rows[2]["t"], 0.119, 3)
        for line in (f"section {START} --start 0,0", TRACE):
            messages = self.pendulum(f"{line} {short} --dt 0.02")[1]
            self.assertEqual(messages.count("too long for the fastest motion"), 1)

    @unittest.skipUnless("fma" in open("/proc/cpuinfo").read().split(), "needs an x86 processor")
    def test_a_processor_without_fma_gets_a_warning(self):
        scalar = {"PENDULUM_KERNEL": "scalar"}
        output, messages = self.pendulum(TRACE, env=scalar)
        self.assertEqual(messages, "")
        slow = self.pendulum(TRACE, env={**scalar, "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-FMA4"})
        self.assertEqual(slow[0], output)
        self.assertIn("FMA", slow[1])


class FrictionTest(CommandTest):
    def test_trace_adds_the_energy(self):
        self.assertNotIn("energy", self.rows(f"{TRACE} --friction1 0")[0])
        rows = self.rows(f"{TRACE} --friction2 0.5")
        self.assertEqual(list(rows[0])[-2:], ["energy_error", "energy"])
        self.assertAlmostEqual(rows[0]["energy"], 3 - 2 * math.cos(2) - math.cos(1), 14)
        self.assertLess(rows[2]["energy"], 0.9 * rows[0]["energy"])
        self.assertLess(abs(rows[2]["energy_error"]), 1e-13)

    def test_it_comes_to_rest(self):
        for friction in (0.5, 1e3, 1e30):
            line = f"trace --state 2,1,0,9 --until 4e39 --every 1e39 --friction1 {friction}"
            last = self.rows(f"{line} --friction2 {friction}")[-1]
            self.assertEqual((last["t"], last["theta1"], last["energy"]), (4e39, 0, 0))

    def test_maps_orbits_and_exponents_refuse(self):
        for line in (f"section {START}", "section --state 1,1,0,0 -o a.atlas", "chaos --energy 1",
                     "orbit --energy 1 --near 0,1", "lyapunov --state 1,1,0,0"):
            messages = self.pendulum(f"{line} --friction2 0.1", status=2)[1]
            self.assertIn("needs constant energy", messages)
        self.assertEqual(self.files(), [])


class ModelFileTest(CommandTest):
    def trace(self, content, more="", status=0):
        (self.folder / "m.ini").write_bytes(content)
        return self.pendulum(f"{TRACE} --model m.ini {more}", status=status)

    def test_files_as_people_type_them(self):
        wanted = self.pendulum(f"{TRACE} --shape bars --length2 0.5 --friction1 0.1")
        text = "# mine\r\nLength2 = 0,5  # m\r\n\r\nshape = Bars\r\nfriction1=0.1"
        for content in (b"[model]\nshape=bars\nlength2=0.5\nfriction1=0.1\n",
                        text.encode("utf-8-sig"), text.encode("utf-16")):
            self.assertEqual(self.trace(content), wanted)

    def test_options_override(self):
        self.assertEqual(self.trace(b"length2=3\ncenter1=0.2", "--length2 2 --length1 4"),
                         self.pendulum(f"{TRACE} --length2 2 --length1 4 --center1 0.2"))
        self.assertEqual(self.trace(b"center1=0.2", "--shape bobs"), self.pendulum(TRACE))

    def test_mistakes_are_named(self):
        for content, cause in ((b"mass1=1\nmas2=3", 'line 2: a model has no "mas2"'),
                               (b"mass1=1\nmass1=2", "twice"), (b"mass1 2", "like mass1 = 2"),
                               (b"mass1=heavy", "heavy"), (b"shape=ball", "bobs or bars"),
                               (b"", "no parameter"), (b"center2=-1", "pointing up")):
            self.assertIn(cause, self.trace(content, status=2)[1])


class FormatTest(CommandTest):
    def version(self):
        with closing(sqlite3.connect(self.folder / "a.atlas")) as atlas:
            return atlas.execute("PRAGMA user_version").fetchone()[0]

    def test_only_arms_raise_the_format(self):
        self.pendulum(f"section {START} --length2 2 --center2 2 --friction1 0 -o a.atlas")
        self.assertEqual(self.version(), 1)
        self.assertNotIn("center", self.pendulum("info a.atlas")[0])
        for _ in range(2):
            self.pendulum(f"section {START} --length2 2 --center2 0 --inertia2 1 -o a.atlas")
        self.assertEqual(self.version(), 2)
        maps = csv.DictReader(self.pendulum("info a.atlas")[0].splitlines())
        self.assertEqual([(m["center2"], m["trajectories"]) for m in maps],
                         [("2", "1"), ("0", "1")])

    def test_the_fixture_opens_whole_and_extends_to_the_bit(self):
        shutil.copy(TESTS / "fixtures" / "format-2.atlas", self.folder / "a.atlas")
        self.assertEqual(self.pendulum("info a.atlas --trajectories")[0],
                         (TESTS / "fixtures" / "format-2.csv").read_text())
        self.pendulum("extend a.atlas --crossings 200")
        stored = parse_rows(self.pendulum("export a.atlas --energy 3")[0])
        fresh = self.rows("section --shape bars --energy 3 --start 0.2,0.3 --crossings 200")
        self.assertEqual([row["t"] for row in stored], [row["t"] for row in fresh])


if __name__ == "__main__":
    unittest.main()
