"""The commands that README.md and the pages under docs/ show, and the links between those pages.

Every `pendulum` command in a code block runs, with fewer starts, points and pixels, and less time.
Each page has a folder of its own, which begins with the measurement swing.txt, so a command may use
the files of those above it. The guides' Python then runs on those files. A block is left out if the
line <!-- not run: REASON --> stands before it.
"""

import os
import re
import shlex
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor

from command import PATIENCE, TESTS, CommandTest

PAGES = [TESTS.parent / "README.md", *sorted((TESTS.parent / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(?:^<!-- (not run): .+ -->\n+)?"
                   r"(?:^```.*\n((?:.*\n)*?)```|(?<=\n\n)((?: {4}.*\n)+))", re.MULTILINE)
COMMAND = re.compile(r"^ *(?:\$ )?(?:(parallel|mpirun -n \d+) +)?(?:build/)?pendulum +(.*)",
                     re.MULTILINE)
CAPS = {"--crossings": 50, "--samples": 8, "--time": 100, "--fill": 4, "--points": 2000}
SWING = ("trace --shape bars --gravity 9.81 --length1 0.25 --length2 0.2 --friction1 0.002"
         " --friction2 0.001 --state 2,2,0,0 --until 10 --every 0.02")


def commands_of(page):
    """Yields each command's launcher, which may be empty, and its arguments."""
    for skipped, fenced, indented in BLOCK.findall(page.read_text(encoding="utf-8")):
        if not skipped:
            for launcher, line in COMMAND.findall((fenced or indented).replace("\\\n", " ")):
                yield launcher, shortened(shlex.split(line, comments=True))


def python_of(page):
    return "".join(re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))


def shortened(words):
    if words[0] == "film":
        words = [*words, "--size", "64x36", "--seconds", "0.06"]
    if words[0] != "field" and any(word.endswith("mm") for word in words):
        words = [*words, "--dpi", "100"]
    if words[0] == "field" and any(re.fullmatch(r"[\d.x]+(mm|cm|in)", word) for word in words):
        words = [*words, "--dpi", "20"]
    return [f"{min(float(word), CAPS[option]):g}" if option in CAPS else word
            for option, word in zip(["", *words], words)]


def launches(launcher, words):
    """The arguments and the environment of each process that the launcher would start."""
    if launcher == "parallel":
        end = words.index(":::")
        return [([word.replace("{}", value) for word in words[:end]], {})
                for value in words[end + 1:]]
    if launcher:
        size = launcher.split()[-1]
        return [(words, {"OMPI_COMM_WORLD_RANK": str(rank), "OMPI_COMM_WORLD_SIZE": size})
                for rank in range(int(size))]
    return [(words, {})]


def expand(word, folder):
    return sorted(path.name for path in folder.glob(word)) if "*" in word else [word]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class DocumentsTest(CommandTest):
    def run_page(self, page):
        """Returns each command's words, exit status and messages."""
        folder = self.folder / str(PAGES.index(page))
        folder.mkdir()
        (folder / "swing.txt").write_text(self.swing)
        results = []
        for launcher, command in commands_of(page):
            for words, env in launches(launcher, command):
                words = [name for word in words for name in expand(word, folder)]
                process = self.start(shlex.join(words), env=env, cwd=folder)
                messages = process.communicate(timeout=PATIENCE)[1]
                results.append((words, process.returncode, messages))
        if page.parent.name == "guides" and (code := python_of(page)):
            done = subprocess.run([sys.executable, "-c", code], cwd=folder, text=True,
                                  capture_output=True, timeout=PATIENCE)
            results.append((["(Python)"], done.returncode, done.stderr))
        return results

    def test_commands_work(self):
        self.swing = self.pendulum(SWING)[0]
        tried = set()
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            for page, results in zip(PAGES, pool.map(self.run_page, PAGES)):
                for words, status, messages in results:
                    tried.add(words[0])
                    with self.subTest(f"{page.name}: pendulum {shlex.join(words)}"):
                        self.assertEqual(status, 0, messages)
                        self.assertNotIn("warning", messages)
        self.assertLessEqual({"section", "trace", "orbit", "lyapunov", "chaos", "info", "extend",
                              "export", "merge", "fit", "field", "backdrop", "film"}, tried)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
                with self.subTest(f"{page.name}: {link}"):
                    name, _, anchor = link.partition("#")
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))


if __name__ == "__main__":
    unittest.main()
