"""What `pendulum orbit`, `lyapunov` and `chaos` print."""

import csv
import signal
import unittest

from command import CommandTest, parse_rows


class OrbitTest(CommandTest):
    def test_one_row(self):
        [row] = self.rows("orbit --energy 9.7 --near 179deg,-2.6")
        self.assertEqual(",".join(row), "energy,period,theta1,L1,time,trace,turns1,turns2")
        self.assertEqual([row["period"], row["turns1"], row["turns2"]], [2, -1, 2])
        self.assertAlmostEqual(row["L1"], -2.6166186933, delta=1e-10)

    def test_other_section(self):
        [row] = self.rows("orbit --section theta1 --energy 0.01 --near 0,0.1")
        self.assertAlmostEqual(row["theta2"], 0, delta=1e-11)
        self.assertAlmostEqual(row["time"], 8.2128612818, delta=1e-9)

    def test_branch_has_a_row_at_the_change(self):
        output, messages = self.pendulum("orbit --energy 1 --near 0,-1 --continue-to 1.5")
        rows = parse_rows(output)
        self.assertEqual([rows[0]["energy"], rows[-1]["energy"]], [1, 1.5])
        change = min(rows, key=lambda row: abs(row["trace"] - 2))
        self.assertAlmostEqual(change["energy"], 1.430785, delta=1e-6)
        self.assertIn("turns unstable at energy 1.43078", messages)

    def test_branch_that_ends_early_is_kept(self):
        line = "orbit --energy 1.5 --near -0.33,-1.25 --continue-to 1 -o branch.csv"
        self.assertIn("ends at energy 1.43078", self.pendulum(line, status=1)[1])
        self.assertGreater(len(parse_rows((self.folder / "branch.csv").read_text())), 10)

    def test_no_orbit(self):
        line = "orbit --energy 4.5 --near 1,1 --reach 1e-4"
        self.assertIn("no periodic orbit", self.pendulum(line, status=1)[1])
        self.pendulum(f"{line} -o orbit.csv", status=1)
        self.assertEqual(self.files(), [])


class ExponentTest(CommandTest):
    def test_classes(self):
        output, _ = self.pendulum("lyapunov --state 0.2,0.1,0,0 --state 2,2,0,0 --state 0,0,0,0")
        header, *rows = csv.reader(output.splitlines())
        self.assertEqual(header, ["trajectory", "lyapunov", "class"])
        self.assertEqual([(row[0], row[2]) for row in rows],
                         [("1", "regular"), ("2", "chaotic"), ("3", "regular")])

    def test_threads_do_not_matter(self):
        starts = " ".join(f"--start {i / 50},0.5" for i in range(40))
        for line, rows in ((f"lyapunov --energy 3 {starts} --time 100", 40),
                           ("chaos --energy 3,0.01 --samples 70", 2)):
            one, _ = self.pendulum(f"{line} --threads 1")
            self.assertEqual(len(one.splitlines()), rows + 1)
            self.assertEqual(one, self.pendulum(f"{line} --threads 3")[0])

    def test_maps_without_chaos(self):
        self.assertEqual(self.pendulum("chaos --gravity 0 --energy 0,5 --samples 8")[0],
                         "energy,chaotic_share,lyapunov\n0,0,\n5,0,\n")

    def test_undecided_has_a_reason(self):
        line = "lyapunov --energy 1.2 --start -0.4505793,1.1168405"
        output, messages = self.pendulum(f"{line} --time 200")
        self.assertTrue(output.endswith(",undecided\n"), output)
        self.assertIn("1 of 1 undecided: the run is too short", messages)
        output, messages = self.pendulum(line)
        self.assertTrue(output.endswith(",chaotic\n"), output)
        self.assertEqual(messages, "")

    def test_strong_shear_is_not_chaos(self):
        output, _ = self.pendulum("chaos --mass2 10 --energy 1e4 --samples 32")
        self.assertLess(float(output.splitlines()[1].split(",")[1]), 0.1)

    def test_arms(self):
        for model, verdict in ("--shape bars", "chaotic"), ("--center2 0 --inertia2 1", "regular"):
            output, _ = self.pendulum(f"lyapunov {model} --state 2,2,0,1")
            self.assertTrue(output.endswith(f",{verdict}\n"), output)

    def test_uncertainty(self):
        line = "chaos --energy 1.5 --samples 64"
        [plain], [row] = self.rows(line), self.rows(f"{line} --uncertainty")
        self.assertEqual(list(row), [*plain, "share_error", "undecided"])
        self.assertEqual({name: row[name] for name in plain}, plain)
        self.assertAlmostEqual(row["share_error"], 0.5 / 64**0.5, delta=0.005)
        self.assertLess(row["undecided"], 7)

    def test_interruption_leaves_no_file(self):
        process = self.start("lyapunov --state 2,2,0,0 --time 1e12 -o exponents.csv")
        self.wait_until(self.files)
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertEqual(self.files(), [])


class BadInputTest(CommandTest):
    def test_bad_input(self):
        for line, words in {
            "orbit --energy 1": "--near is missing",
            "orbit --energy 0 --near 0,0": "greater than 0",
            "orbit --energy 1 --near 0,5": "outside the allowed region",
            "orbit --energy 1 --near 0,1 --period 5001": "from 1 to 5000",
            "orbit --energy 1 --near 0,1 --continue-to 1e10": "1e+10",
            "orbit --energy 1 --near 0,1 -o orbit.txt": "orbit.txt",
            "lyapunov --time 5": "no start",
            "lyapunov --state 1,1,0,0 --time 0": "--time",
            "chaos": "--energy is missing",
            "chaos --energy ''": "--energy",
            "chaos --energy 1,-2": "-2",
            "chaos --energy 1,,2": "--energy",
            "chaos --energy 1 --samples 0": "--samples",
        }.items():
            with self.subTest(line):
                output, messages = self.pendulum(line, status=2)
                self.assertEqual(output, "")
                self.assertIn(words, messages)


if __name__ == "__main__":
    unittest.main()
