"""The commands that README.md and docs/*.md show, and the links between those pages.

Every `pendulum` command in a code block runs, with fewer crossings, samples and time. Each page has
a folder of its own, so a command may use the files of those above it. A block is left out if the
line <!-- not run: REASON --> stands before it.
"""

import re
import shlex
import unittest

from command import TESTS, CommandTest

PAGES = [TESTS.parent / "README.md", *sorted((TESTS.parent / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:^<!-- (not run): .+ -->\n+)?"
                   r"(?:^```.*\n((?:.*\n)*?)```|(?<=\n\n)((?: {4}.*\n)+))", re.MULTILINE)
COMMAND = re.compile(r"^ *(?:\$ )?(?:(parallel|mpirun -n \d+) +)?(?:build/)?pendulum +(.*)",
                     re.MULTILINE)
CAPS = {"--crossings": 50, "--samples": 8, "--time": 100}


def commands_of(page):
    """Yields each command's launcher, which may be empty, and its arguments."""
    for skipped, fenced, indented in BLOCK.findall(page.read_text(encoding="utf-8")):
        if not skipped:
            for launcher, line in COMMAND.findall((fenced or indented).replace("\\\n", " ")):
                yield launcher, shortened(shlex.split(line, comments=True))


def shortened(words):
    if words[0] == "film":
        words = [*words, "--size", "64x36", "--seconds", "0.06"]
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


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class DocumentsTest(CommandTest):
    def expand(self, word):
        return sorted(path.name for path in self.folder.glob(word)) if "*" in word else [word]

    def test_commands_work(self):
        tried = set()
        for page in PAGES:
            self.setUp()
            for launcher, command in commands_of(page):
                tried.add(command[0])
                for words, env in launches(launcher, command):
                    line = shlex.join(name for word in words for name in self.expand(word))
                    with self.subTest(f"{page.name}: pendulum {line}"):
                        self.assertNotIn("warning", self.pendulum(line, env=env)[1])
        self.assertLessEqual({"section", "trace", "orbit", "lyapunov", "chaos", "info", "extend",
                              "export", "merge"}, tried)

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
