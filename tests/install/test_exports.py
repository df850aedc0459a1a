"""The shared library offers what the public headers declare, and nothing else."""

import os
import re
import subprocess
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
LIBRARY = Path(os.environ.get("PENDULUM_BUILD_DIR", PROJECT / "build")) / "libpendulum.so"


def inspect(*command):
    return subprocess.check_output([*command, LIBRARY], text=True)


class Exports(unittest.TestCase):
    def test_symbols_are_those_of_the_headers(self):
        headers = "".join(path.read_text() for path in PROJECT.glob("include/pendulum/*.h"))
        code = re.sub(r"/\*.*?\*/", "", headers, flags=re.DOTALL)
        declared = set(re.findall(r"\b(pendulum_\w+)\(", code))
        self.assertIn("pendulum_advance", declared)
        symbols = inspect("nm", "--dynamic", "--defined-only", "--portability").splitlines()
        self.assertEqual({line.split()[0] for line in symbols}, declared)

    def test_it_has_a_soname_and_needs_only_the_c_library(self):
        entries = inspect("objdump", "--private-headers")
        self.assertRegex(entries, r"SONAME +libpendulum\.so\.1\n")
        needed = set(re.findall(r"NEEDED +(lib\w+)", entries))
        self.assertEqual(needed - {"libasan", "libubsan", "libtsan", "libc"}, {"libm"})


if __name__ == "__main__":
    unittest.main()
