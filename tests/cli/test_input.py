"""Help, and the errors for bad input."""

import unittest

from command import CommandTest

SECTION = "section --energy 1 --start 0.1,0.2"
TRACE = "trace --state 1,0,0,0"
# Its probes would take the better part of an hour.
LONG_FILL = "--fill 1 --energy " + ",".join(str(energy) for energy in range(1, 10000))

# Each command line, with what its message must hold.
BAD_INPUTS = {
    "sektion": "the commands are section",
    "section": "no start",
    "section --energy 1": "no start",
    "section --start 0,0": "needs --energy",
    "section --energy 1 --start 0,9": "|L1| is at most 2",
    f"{SECTION} --start 3,0": "--start 3,0: theta1 = 3 is outside",
    "section --energy 1 --start 0,1,2": "2 numbers, theta1,L1",
    "section --energy 1 --start ''": "2 numbers",
    "section --energy 1 --start nan,0": 'theta1 of --start is "nan"',
    "section --energy 1 --start 0,1deg": 'L1 of --start is "1deg"',
    "section --energy inf --start 0,0": '--energy is "inf"',
    "section --energy -1 --start 0,0": "energy is -1",
    "section --energy 2e9 --start 0,0": "1e+09",
    "section --energy 1e-13 --start 0,0": "1e-12",
    "section --energy 0,8 --start 0,0": "with a point",
    "section --state 0,0,1e200,0": "energy",
    "section --state 1,2,3": "4 numbers",
    f"{SECTION} --energy 2": "one energy",
    f"{SECTION} --state 1,0,0,0": "cannot go with",
    f"{SECTION} --length2 0": "length2 is 0",
    f"{SECTION} --mass2 1e4": "mass2 / mass1",
    f"{SECTION} --gravity -1": "gravity is -1",
    f"{SECTION} --method rk4": "taylor, lpa or heun",
    f"{SECTION} --section up": "theta2 or theta1",
    f"{SECTION} --method lpa --dt 0": "greater than 0",
    f"{SECTION} --method lpa --dt 1e-30": "must be between",
    f"{SECTION} --tolerance 1": "tolerance is 1",
    f"{SECTION} --crossings 0": "whole number",
    f"{SECTION} --crossings 2.5": "whole number",
    f"{SECTION} --crossings 1,000": "whole number",
    f"{SECTION} --crossings 1e30": "whole number",
    f"{SECTION} --threads 99999": "1 to 1024",
    f"{SECTION} --max-time -1": "greater than 0",
    f"{SECTION} --colour red": "--colour",
    f"{SECTION} --crossings": "--crossings",
    f"{SECTION} stray": '"stray"',
    f"{SECTION} --dark": "need a picture",
    f"{SECTION} -o map.txt": ".csv, .npy, .png",
    f"{SECTION} -o missing/map.csv": "missing/map.csv",
    f"{SECTION} -o missing/map.png": "missing/map.png",
    f"{SECTION} -o map.png --size 16385x10": "16384",
    f"{SECTION} -o map.png --size 800": "1600x1200",
    f"{SECTION} --mass1 '\x1b[2J%s'": '"?[2J%s"',
    "section --starts old.csv": "would replace the starts",
    "lyapunov --starts ./old.csv": "would replace the starts",
    "section --starts a.csv --starts b.csv": "one file",
    f"section {LONG_FILL} -o map.png": "more than 26 maps",
    f"section {LONG_FILL} -o missing/map.csv": "missing/map.csv",
    f"section {LONG_FILL} -o missing/map.atlas": "missing/map.atlas",
    f"lyapunov {LONG_FILL} -o map.txt": ".csv, .npy, .png",
    "trace --until 1 --every 1": "--state is missing",
    f"{TRACE} --every 1": "--until is missing",
    f"{TRACE} --until 1": "--every is missing",
    f"{TRACE} --until -1 --every 1": "0 or more",
    f"{TRACE} --until 1 --every 0": "greater than 0",
    f"{TRACE} --until 1e300 --every 1e-300": "more rows",
    f"{TRACE} --until 1 --every 1 --system triple": "planar",
    f"{TRACE} --until 1 --every 1 -o trace.atlas": ".csv, .npy, .png",
}


class InputTest(CommandTest):
    def test_bad_input_is_named_and_touches_nothing(self):
        old = self.folder / "old.csv"
        old.write_text("precious")
        for line, cause in BAD_INPUTS.items():
            with self.subTest(line[-80:]):
                command, _, rest = line.partition(" ")
                output, messages = self.pendulum(f"{command} -o old.csv {rest}", status=2)
                self.assertIn(cause, messages)
                self.assertEqual((output, messages.count("\n")), ("", 1))
                self.assertEqual((self.files(), old.read_text()), (["old.csv"], "precious"))

    def test_options_without_effect_are_pointed_out(self):
        line = f"{SECTION} --crossings 1"
        self.assertIn("--dt has no effect", self.pendulum(f"{line} --dt 0.1")[1])
        self.assertIn("--tolerance has no effect",
                      self.pendulum(f"{line} --method heun --tolerance 1e-9")[1])

    def test_simple_pendulum_has_no_ratios(self):
        line = "trace --system simple --state 1,0 --until 1 --every 1 --mass1 1e-6"
        self.assertAlmostEqual(self.rows(f"{line} --length1 1e4 --gravity 1e4")[1]["theta"],
                               self.rows(line)[1]["theta"], places=12)
        self.assertIn("no effect", self.pendulum(f"{line} --mass2 3")[1])

    def test_help(self):
        self.assertIn("Commands:", self.pendulum("", status=2)[1])
        self.assertIn("trace", self.pendulum("--help")[0])
        self.assertIn("--every", self.pendulum("help trace")[0])
        self.assertIn("Poincaré", self.pendulum("section --help", env={"LC_ALL": "C"})[0])

    def test_examples_in_the_help_work(self):
        for command in ("", "section", "trace"):
            examples = self.pendulum(f"{command} --help")[0].partition("Example")[2]
            lines = [line.removeprefix("  pendulum ") for line in examples.splitlines()
                     if line.startswith("  pendulum ")]
            self.assertTrue(lines)
            for line in lines:
                self.assertEqual(self.pendulum(line)[1], "")

    def test_version_names_the_kernel(self):
        self.assertIn("scalar", self.pendulum("--version", env={"PENDULUM_KERNEL": "scalar"})[0])
        self.assertIn('"mmx"', self.pendulum(SECTION, status=2, env={"PENDULUM_KERNEL": "mmx"})[1])


if __name__ == "__main__":
    unittest.main()
