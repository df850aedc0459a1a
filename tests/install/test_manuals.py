"""The manual pages and the completion know every command and option that --help lists."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
BUILD_DIR = Path(os.environ.get("PENDULUM_BUILD_DIR", PROJECT / "build")).resolve()
COMPLETE = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
              _pendulum "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
needs_window = unittest.skipUnless((BUILD_DIR / "double-pendulum").exists(), "no window was built")


def output_of(program, *arguments):
    return subprocess.check_output([BUILD_DIR / program, *arguments], encoding="utf-8",
                                   env={**os.environ, "LC_ALL": "C.UTF-8"})


def options_in(text):
    return set(re.findall(r"--[a-z][a-z0-9-]*", text))


def listed_options(*words, flag="--help"):
    lines = output_of(*words, flag).splitlines()
    return options_in(" ".join(line.split("  ")[1] for line in lines if line.startswith("  -")))


def commands():
    table = output_of("pendulum", "--help").split("Commands:\n")[1].split("\n\n")[0]
    return [line.split()[0] for line in table.splitlines()]


def manual(program):
    return (PROJECT / "data" / "man" / f"{program}.1").read_text().replace("\\-", "-")


def completions(program, *words, folder=None):
    script = PROJECT / "data" / "completion" / "pendulum"
    command = ["bash", "-c", COMPLETE, script, BUILD_DIR / program, *words]
    return set(subprocess.check_output(command, cwd=folder, text=True).split())


class ManualPages(unittest.TestCase):
    def test_each_command_has_its_own_options_and_no_others(self):
        parts = dict(re.findall(r"^\.SS (\w+)(.*?)(?=^\.S[SH] )", manual("pendulum"), re.M | re.S))
        self.assertEqual([name for name in parts if name.islower()], commands())
        for command in commands():
            shared = re.search(r"Takes the options under (.*)|$", parts[command])[1] or ""
            text = "".join(parts[name] for name in [command, *re.findall("[A-Z]+", shared)])
            with self.subTest(command):
                self.assertEqual(options_in(text) | {"--help"}, listed_options("pendulum", command))

    def test_options_without_a_command(self):
        synopsis = manual("pendulum").split(".SH DESCRIPTION")[0]
        self.assertEqual(options_in(synopsis), listed_options("pendulum"))

    @needs_window
    def test_window(self):
        self.assertEqual(options_in(manual("double-pendulum")),
                         listed_options("double-pendulum", flag="--help-all"))


class Completion(unittest.TestCase):
    def test_commands_and_their_options(self):
        self.assertEqual(completions("pendulum", ""), set(commands()))
        for words in [[], *([command] for command in commands())]:
            with self.subTest(words):
                self.assertEqual(completions("pendulum", *words, "-"),
                                 listed_options("pendulum", *words))

    @needs_window
    def test_window(self):
        self.assertEqual(completions("double-pendulum", "-"), listed_options("double-pendulum"))

    def test_values(self):
        with tempfile.TemporaryDirectory() as folder:
            files = {"maps.atlas", "starts.csv"}
            for name in files:
                Path(folder, name).touch()
            for line, expected in [("section --method ", {"taylor", "lpa", "heun"}),
                                   ("trace --system = s", {"simple", "spherical"}),
                                   ("section --section =", {"theta1", "theta2"}),
                                   ("trace --of b", {"butterfly"}),
                                   ("export --of tree-", {"tree-momentum", "tree-trace"}),
                                   ("section --starts ", {"starts.csv"}),
                                   ("section -o ", files),
                                   ("section --start -", set()),
                                   ("info --trajectories ", {"maps.atlas"}),
                                   ("import ", files),
                                   ("nonsense ", set())]:
                with self.subTest(line):
                    self.assertEqual(completions("pendulum", *line.split(" "), folder=folder),
                                     expected)


if __name__ == "__main__":
    unittest.main()
