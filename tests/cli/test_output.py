"""Files, pictures, pipes, terminals and signals."""

import os
import pty
import resource
import select
import signal
import unittest

from PIL import Image, ImageChops

from command import CommandTest

SECTION = "section --energy 1 --start 0.3,0.5 --start -0.3,1"
ENDLESS = (f"{SECTION} --crossings 1e11", "trace --state 1,0,0,0 --until 1e10 --every 1")


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))


class OutputTest(CommandTest):
    def picture(self, line):
        self.assertEqual(self.pendulum(f"{line} -o map.png"), ("", ""))
        with Image.open(self.folder / "map.png") as image:
            return image.convert("RGB")

    def test_file_equals_standard_output(self):
        self.assertEqual(self.pendulum(f"{SECTION} -o 'é 100%.csv'"), ("", ""))
        self.assertEqual(self.files(), ["é 100%.csv"])
        self.assertEqual((self.folder / "é 100%.csv").read_text(), self.pendulum(SECTION)[0])

    def test_size_and_style_of_a_picture(self):
        light = self.picture(SECTION)
        dark = self.picture(f"{SECTION} --size 400x300 --dark")
        self.assertEqual((light.size, dark.size), ((1600, 1200), (400, 300)))
        self.assertGreater(min(light.getpixel((0, 0))), 200)
        self.assertLess(max(dark.getpixel((0, 0))), 60)

    def test_a_picture_shows_the_crossings_and_their_mirror_images(self):
        line = "section --energy 4.5 --start 1,0.5 --size 800x600"
        few = self.picture(f"{line} --crossings 1 --no-mirror")
        plain, mirrored = (
            sum(pixel != (0, 0, 0) for pixel in ImageChops.difference(few, picture).getdata())
            for picture in (self.picture(f"{line} --no-mirror"), self.picture(line)))
        self.assertGreater(plain, 1000)
        self.assertGreater(mirrored, 1.5 * plain)

    def test_vector_pictures(self):
        for name, mark in (("map.svg", b"<svg"), ("map.PDF", b"%PDF")):
            self.pendulum(f"{SECTION} -o {name}")
            self.assertIn(mark, (self.folder / name).read_bytes()[:200])

    def test_a_file_that_cannot_grow_leaves_the_old_one(self):
        for line, name in ((ENDLESS[0], "a.csv"), (ENDLESS[1], "a.csv"), (SECTION, "a.png")):
            old = self.folder / name
            old.write_text("precious")
            _, messages = self.pendulum(f"{line} -o {name}", status=1, preexec_fn=limit_file_size)
            self.assertIn(f"cannot write {name}", messages)
            self.assertEqual((self.files(), old.read_text()), ([name], "precious"))
            old.unlink()

    def test_full_disk_behind_standard_output(self):
        for line in ENDLESS:
            with open("/dev/full", "w") as full:
                self.assertIn("No space left", self.pendulum(line, status=1, stdout=full)[1])

    def test_closed_pipe_ends_quietly(self):
        for line in ENDLESS:
            process = self.start(line)
            self.assertIn("energy_error", process.stdout.readline())
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), ("", -signal.SIGPIPE))

    def test_interruption_leaves_no_file(self):
        for line in ENDLESS:
            process = self.start(f"{line} -o a.csv")
            self.wait_until(self.files)
            process.terminate()
            self.assertIn("interrupted", process.stderr.read())
            self.assertEqual((process.wait(), self.files()), (-signal.SIGTERM, []))

    def test_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.start(f"{ENDLESS[0]} -o a.png", stderr=terminal, env={"TERM": "xterm"})
        self.wait_until(lambda: select.select([screen], [], [], 0)[0]
                        and b"0%" in os.read(screen, 4096))


if __name__ == "__main__":
    unittest.main()
