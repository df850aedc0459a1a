"""The commands, flags, columns and exit statuses of the release."""

import re
import shutil
import unittest

import numpy
from command import TESTS, CommandTest
from legacy_file import write_legacy_file

# A flag that takes a value ends in =, and its short form stands before it.
MODEL = "mass1= mass2= length1= length2= gravity= section= method= dt= tolerance="
STARTS = "energy= start= state= starts= fill="
LIMITS = "crossings= max-time= threads="
PICTURE = "size= view= dark no-mirror vector-points"
FLAGS = {
    "section": f"{STARTS} {MODEL} {LIMITS} {PICTURE} shard= o,output=",
    "trace": f"state= until= every= system= {MODEL} o,output=",
    "orbit": f"energy= near= period= reach= continue-to= {MODEL} o,output=",
    "lyapunov": f"{STARTS} {MODEL} time= threads= o,output=",
    "chaos": f"energy= samples= threads= {MODEL} o,output=",
    "info": "trajectories energy= map= o,output=",
    "extend": f"{LIMITS} energy= map=",
    "export": f"energy= map= {PICTURE} o,output=",
    "merge": "o,output=",
    "import": f"recompute {LIMITS} o,output=",
}

# A column's type in .npy follows its name, unless it is <f8. Text has any width.
CROSSING = "trajectory:<u8 energy n:<u8 t {} L1 L2 energy_error"
ORBIT = "energy period:<u8 {} time trace turns1:<i8 turns2:<i8"
MAP = "mass1 mass2 length1 length2 gravity section:<U"
TRACE = "trace --until 1 --every 1"
COLUMNS = {
    "section --energy 1 --start 0,1 --crossings 1": CROSSING.format("theta1"),
    "section --state 1,0,0,0 --crossings 1 --section theta1": CROSSING.format("theta2"),
    f"{TRACE} --system planar --state 1,0,0,0": "t theta1 theta2 omega1 omega2 L1 L2 energy_error",
    f"{TRACE} --system simple --state 1,0": "t theta omega energy_error",
    f"{TRACE} --system spherical --state 1,0,0,1,1,0,0,0,0,0,0,0":
        "t x1 y1 z1 x2 y2 z2 vx1 vy1 vz1 vx2 vy2 vz2 energy_error",
    "orbit --energy 1 --near 0,-1": ORBIT.format("theta1 L1"),
    "orbit --energy 1 --near 0,-1 --continue-to 1.1": ORBIT.format("theta1 L1"),
    "orbit --energy 0.1 --near 0,0.2 --section theta1": ORBIT.format("theta2 L2"),
    "lyapunov --energy 1 --start 0,1 --time 10": "trajectory:<u8 lyapunov class:<U",
    "chaos --energy 1 --samples 4": "energy chaotic_share lyapunov",
    "info a.atlas": f"energy trajectories:<u8 points:<u8 {MAP}",
    "info a.atlas --trajectories":
        "trajectory:<u8 energy points:<u8 wanted:<u8 theta1 theta2 omega1 omega2 L1 L2 method:<U "
        f"dt tolerance energy_error name:<U colour:<U hidden:<u8 {MAP}",
    "export a.atlas --energy 0.5": CROSSING.format("theta1"),
    "export a.atlas --map 3": CROSSING.format("theta2"),
}

DONE, FELL_SHORT, BAD_INPUT = 0, 1, 2
SECTION = "section --energy 1 --start 0,1"
STATUSES = {
    "--version": DONE,
    "--help": DONE,
    "-h": DONE,
    f"{SECTION} --max-time 30": DONE,
    f"{SECTION} --crossings 1 --method lpa --dt 1e-4 --section theta2": DONE,
    f"{SECTION} --crossings 1 --method heun -o a.svg": DONE,
    f"{SECTION} --crossings 1 --method taylor --size 300x200 --view -30deg,30°,0,1 -o a.png": DONE,
    f"{SECTION} --start 0,0 --crossings 1 --shard 1/2 -o part-{{shard}}.atlas": DONE,
    "export a.atlas --map 1 -o a.pdf": DONE,
    "merge a.atlas -o b.atlas": DONE,
    "import E1.001 -o imported.atlas": DONE,
    "import E1.001 --recompute -o recomputed.atlas": DONE,
    f"{SECTION} --max-time 30 --crossings 100": FELL_SHORT,
    "section --state 0,0,0,0": FELL_SHORT,
    "orbit --energy 4.5 --near 0.5,0 --period 1 --reach 1e-6": FELL_SHORT,
    "merge part-1.atlas -o joined.atlas": FELL_SHORT,
    "extend imported.atlas --crossings 10": FELL_SHORT,
    "no-such-command": BAD_INPUT,
    "section --energy 1 --start 0,9": BAD_INPUT,
    "info missing.atlas": BAD_INPUT,
    "info E1.001": BAD_INPUT,
    **{f"{command} --no-such-flag": BAD_INPUT for command in FLAGS},
}


class Commands(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copyfile(TESTS / "fixtures/window-1.atlas", self.folder / "a.atlas")

    def test_flags(self):
        for command, flags in FLAGS.items():
            with self.subTest(command):
                listed = re.findall(r"^ +(?:-(\w,) )?--([\w-]+=?)",
                                    self.pendulum(f"{command} --help-all")[0], re.MULTILINE)
                offered = {form for short, long in listed for form in (long, short + long)}
                self.assertEqual({"h,help", *flags.split()} - offered, set())

    def test_columns(self):
        """These may not even grow: only a new option or model may ask for more."""
        for line, columns in COLUMNS.items():
            with self.subTest(line):
                expected = [(name, kind or "<f8") for name, _, kind in
                            (column.partition(":") for column in columns.split())]
                header = self.pendulum(line)[0].splitlines()[0]
                self.assertEqual(header.split(","), [name for name, _ in expected])

                self.pendulum(f"{line} -o table.npy")
                fields = numpy.load(self.folder / "table.npy").dtype.descr
                self.assertEqual([(name, re.sub(r"U\d+", "U", kind)) for name, kind in fields],
                                 expected)

    def test_exit_statuses(self):
        """Later lines use the files of earlier ones."""
        write_legacy_file(self.folder / "E1.001", 1, [0.1, 0.2, 0.3])
        for line, status in STATUSES.items():
            with self.subTest(line):
                self.pendulum(line, status)


if __name__ == "__main__":
    unittest.main()
