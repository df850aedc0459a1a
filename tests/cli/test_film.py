"""Films are decoded again, and their frames compared with what other commands compute."""

import os
import resource
import shlex
import signal
import subprocess
import unittest

import numpy as np
from PIL import Image

from command import PATIENCE, CommandTest

SWING = "--state 2,2.5,0,0 --gravity 9.81"
SMALL = f"film {SWING} --until 0.3 --fps 10 --size 64x48"
ENDLESS = f"film {SWING} --until 9000 --size 64x48"
POINT = (0xE0, 0x1B, 0x24)


def near(frame, colour, slack):
    return np.abs(frame - colour).max(axis=2) < slack


def lower_bob(frame):
    """Its centre as (x, y). Only the bob is thick enough to survive an erosion."""
    mask = frame[..., 0] - frame[..., 2] > 60
    for axis in (0, 1, 0, 1):
        mask &= np.roll(mask, 1, axis) & np.roll(mask, -1, axis)
    return np.argwhere(mask).mean(axis=0)[::-1] + 0.5


def change(a, b):
    return np.abs(a - b).mean()


class FilmTest(CommandTest):
    def probe(self, name):
        entries = "stream=codec_name,width,height,pix_fmt:format=duration"
        text = subprocess.check_output(["ffprobe", "-v", "error", "-show_entries", entries, "-of",
                                        "default=nw=1", self.folder / name], text=True)
        return dict(line.split("=") for line in text.splitlines())

    def decode(self, name, width, height):
        if name.endswith(".png"):
            paths = sorted(self.folder.glob(name.replace("%04d", "????")))
            return np.array([np.asarray(Image.open(path)) for path in paths], dtype=int)
        pixels = subprocess.check_output(["ffmpeg", "-v", "error", "-i", self.folder / name,
                                          *"-vsync 0 -f rawvideo -pix_fmt rgb24 -".split()])
        return np.frombuffer(pixels, np.uint8).reshape(-1, height, width, 3).astype(int)

    def film(self, line, name="frame-%04d.png", size=(180, 180)):
        self.assertEqual(self.pendulum(f"film {line} --size {size[0]}x{size[1]} -o {name}"),
                         ("", ""))
        frames = self.decode(name, *size)
        for path in self.folder.iterdir():
            path.unlink()
        return frames


class Content(FilmTest):
    def assert_follows_trace(self, start, frames, every):
        rows = self.rows(f"trace {start} --until {every * (len(frames) - 0.5)} --every {every}")
        angles = np.array([(row["theta1"], row["theta2"]) for row in rows])
        expected = np.stack([np.sin(angles).sum(axis=1), np.cos(angles).sum(axis=1)], axis=1)
        found = np.array([lower_bob(frame) for frame in frames]) - 90
        scale = (found * expected).sum() / (expected ** 2).sum()
        self.assertGreater(scale, 35)
        self.assertLess(np.abs(found - scale * expected).max(), 1.5)

    def test_frame_k_shows_the_time_k_over_fps_in_every_format(self):
        for name in ["a.mp4", "a.webm", "a.gif", "a-%04d.png"]:
            with self.subTest(name):
                frames = self.film(f"{SWING} --until 1.5 --fps 10", name)
                self.assertEqual(len(frames), 15)
                self.assert_follows_trace(SWING, frames, 0.1)
                self.assertLess(np.abs(frames[:, -1, 0] - 255).max(), 6)

    def test_seconds_set_the_speed_of_a_motion_with_friction(self):
        start = "--state 2,2.5,0,0 --friction1 0.05"
        frames = self.film(f"{start} --until 40 --seconds 1 --fps 4")
        self.assertEqual(len(frames), 4)
        self.assert_follows_trace(start, frames, 10)

    def test_the_threads_do_not_matter(self):
        line = "--of flip-time --time 10 --view 1,2,1,2 --seconds 0.2"
        np.testing.assert_array_equal(self.film(f"{line} --threads 1"),
                                      self.film(f"{line} --threads 3"))

    def test_points_arrive_when_section_says(self):
        start = "--energy 0.3 --start 0.2,0.3"
        times = [row["t"] for row in self.rows(f"section {start} --crossings 4")]
        frames = self.film(f"{start} --map --until 16 --seconds 16 --fps 1", size=(640, 360))
        counts = [near(frame[:, 290:], POINT, 3).sum() for frame in frames]
        arrivals = [k for k in range(1, 16) if counts[k] > counts[k - 1] + 8]
        self.assertEqual(arrivals, [int(time) + 1 for time in times if time < 15])

    def test_a_fan_opens(self):
        frames = self.film(f"{SWING} --copies 30 --until 20 --seconds 1 --fps 5")
        coloured = (frames.max(axis=3) - frames.min(axis=3) > 30).sum(axis=(1, 2))
        self.assertGreater(coloured[-1], 4 * coloured[0])

    def test_an_orbit_loops_without_a_seam(self):
        orbit = "--energy 1 --near 0,1.7"
        line = f"{orbit} --seconds 1.02 --fps 12 --title ''"
        frames = self.film(line)
        self.assertEqual(len(frames), 12)
        steps = [change(frames[k - 1], frames[k]) for k in range(12)]
        self.assertGreater(steps[0], 0.8 * min(steps[1:]))
        self.assertLess(steps[0], 1.2 * max(steps[1:]))
        # This orbit is its own mirror image half a period later, trail and all.
        orange = frames[..., 0] - frames[..., 2]
        for k in range(6):
            self.assertLess(change(orange[k], orange[k + 6, :, ::-1]), 0.15 * steps[0])

    def test_a_sweep_is_steady_and_gets_somewhere(self):
        slow = self.film("--energy 1.5,1.502 --seconds 1 --fps 2", size=(320, 240))
        quick = self.film("--energy 0.5,1.502 --seconds 1 --fps 2", size=(320, 240))
        plot = np.s_[40:200, 70:300]
        np.testing.assert_array_equal(slow[1][plot], quick[1][plot])
        self.assertLess(change(slow[0][plot], slow[1][plot]),
                        change(quick[0][plot], quick[1][plot]) / 4)

    def test_a_dive_into_the_map_never_runs_dry(self):
        frames = self.film("--energy 1 --view 0.4613,0.5247,1.0594,1.1806 --seconds 1 --fps 2")
        inked = (frames[:, 40:140, 50:160].min(axis=3) < 235).mean(axis=(1, 2))
        self.assertEqual(len(frames), 2)
        self.assertGreater(inked.min(), 0.1)
        self.assertGreater(change(frames[0], frames[-1]), 3)

    def test_a_dive_into_the_fractal_ends_in_its_view(self):
        def grey_share(frame):
            return near(frame, (0xCD, 0xD3, 0xDA), 3).mean()

        line = "--of flip-time --time 10 --seconds 1 --fps 3 --view"
        at_rest, upright = (self.film(f"{line} {view}") for view in ["0,0.2,0,0.2", "2,2.2,2,2.2"])
        self.assertGreater(grey_share(at_rest[-1]), 2 * grey_share(at_rest[0]))
        self.assertLess(grey_share(upright[-1]), grey_share(upright[0]) / 5)

    def test_dark_and_title(self):
        line = f"{SWING} --until 0.1 --fps 1"
        self.assertLess(self.film(f"{line} --dark").mean(), 50)
        corner = np.s_[0, :14, :60]
        self.assertEqual(self.film(line)[corner].min(), 255)
        self.assertLess(self.film(f"{line} --title '<b> & %s'")[corner].min(), 128)


class Files(FilmTest):
    def fake_ffmpeg(self, script):
        tools = self.folder / "tools"
        tools.mkdir(exist_ok=True)
        (tools / "ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
        (tools / "ffmpeg").chmod(0o755)
        return {"PATH": f"{tools}:{os.environ['PATH']}"}

    def test_an_mp4_of_odd_size_still_plays_everywhere(self):
        self.assertIn("66 × 50", self.pendulum(f"{SMALL} --size 65x49 -o a.mp4")[1])
        self.assertEqual(self.probe("a.mp4"), {"codec_name": "h264", "width": "66", "height": "50",
                                               "pix_fmt": "yuv420p", "duration": "0.300000"})

    def test_a_gif_loops_and_owns_up_to_its_timing(self):
        self.assertIn("3 or 4", self.pendulum(f"{SMALL} --fps 30 -o a.gif")[1])
        with Image.open(self.folder / "a.gif") as gif:
            self.assertEqual((gif.info["loop"], gif.n_frames), (0, 9))
        self.assertAlmostEqual(float(self.probe("a.gif")["duration"]), 0.3, delta=0.011)

    def test_a_name_stays_a_name(self):
        names = ["-y.mp4", "pipe:1.gif", "a:b %d 100% '\"$(x);\n.WEBM"]
        for name in names:
            self.pendulum(f"{SMALL} --output={shlex.quote(name)}")
            self.assertEqual(len(self.decode(name, 64, 48)), 3)
        self.pendulum(f"{SMALL} -o %s%n-%d-%02d%.png")
        self.assertEqual(self.files(), sorted(names + [f"%s%n-%d-0{k}%.png" for k in range(3)]))

    def test_without_ffmpeg_there_are_frames(self):
        bare = {"PATH": str(self.folder)}
        self.assertRegex(self.pendulum(f"{ENDLESS} -o a.mp4", 2, env=bare)[1], "ffmpeg.*%04d.png")
        self.pendulum(f"{SMALL} -o %d.png", env=bare)
        self.assertEqual(self.files(), ["0.png", "1.png", "2.png"])

    def test_a_failure_names_its_cause_and_keeps_the_older_film(self):
        (self.folder / "a.mp4").write_text("older")
        for line, script, cause in [(ENDLESS, "echo no such codec >&2; exit 3", "no such codec"),
                                    (ENDLESS, "head -c 9 >/dev/fd/3; kill -9 $$", "Killed"),
                                    (ENDLESS, "exit 0", "without making"),
                                    (SMALL, "cat >/dev/null", "without making"),
                                    (SMALL, "cat >/dev/fd/3; echo full >&2; exit 1", "full")]:
            with self.subTest(script):
                self.assertIn(cause,
                              self.pendulum(f"{line} -o a.mp4", 1, env=self.fake_ffmpeg(script))[1])
                self.assertEqual(self.files(), ["a.mp4", "tools"])
                self.assertEqual((self.folder / "a.mp4").read_text(), "older")

    def test_a_full_disk_leaves_nothing(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600))

        for name in ["a.mp4", "a.webm", "a.gif", "%d.png"]:
            with self.subTest(name):
                self.pendulum(f"{SMALL} -o {name}", 1, preexec_fn=limit)
                self.assertEqual(self.files(), [])

    def test_a_signal_leaves_the_older_film(self):
        def has_begun():
            return any(path.name.startswith(".") for path in self.folder.iterdir())

        stuck = self.fake_ffmpeg("exec sleep 1000")
        for name, older, number, env in [("a.gif", "a.gif", signal.SIGINT, {}),
                                         ("a.mp4", "a.mp4", signal.SIGTERM, stuck),
                                         ("%d.png", "0.png", signal.SIGTERM, {})]:
            with self.subTest(name):
                (self.folder / older).write_text("older")
                before = self.files()
                process = self.start(f"{ENDLESS} -o {name}", env=env)
                self.wait_until(has_begun)
                process.send_signal(number)
                self.assertEqual(process.wait(PATIENCE), -number)
                self.assertEqual(self.files(), before)
                self.assertEqual((self.folder / older).read_text(), "older")

    def test_ctrl_c_is_not_blamed_on_the_encoder(self):
        both = self.fake_ffmpeg("head -c 9 >/dev/null; kill -INT $PPID; exit 255")
        messages = self.pendulum(f"{ENDLESS} -o a.mp4", -signal.SIGINT, env=both)[1]
        self.assertIn("interrupted", messages)

    def test_a_frame_that_cannot_be_written_keeps_the_others_back(self):
        (self.folder / "1.png").mkdir()
        self.assertIn("1.png", self.pendulum(f"{SMALL} -o %d.png", 2)[1])
        self.assertEqual(self.files(), ["1.png"])

    def test_bad_input(self):
        for line, cause in [(SMALL, "--output is missing"),
                            (f"{SMALL} -o a.avi", "must end in"),
                            (f"{SMALL} -o a.png", "frame's number"),
                            (f"{SMALL} -o no/a.mp4", "no/a.mp4"),
                            (f"{SMALL} -o a.gif --fps 60", "50 frames"),
                            (f"{SMALL} -o a.mp4 --size 5000x100", "4096"),
                            (f"{SMALL} -o a.mp4 --size 86x65mm", "pixels"),
                            (f"{SMALL} -o a.mp4 --until 1e6", "1000000 frames"),
                            (f"{SMALL} -o a.mp4 --until 1e30 --seconds 1", "at most"),
                            (f"{SMALL} -o a.mp4 --view 0,1,0,1", "no use for --view"),
                            (f"{SMALL} -o a.mp4 --copies 1", "--copies"),
                            ("film -o a.mp4", "nothing to film"),
                            ("film --state 1,1,0,0 -o a.mp4", "needs --until"),
                            ("film --state 0,0,0,0 --until 1 --map -o a.mp4", "no map"),
                            ("film --energy 1 --seconds 1 -o a.mp4", "one energy to another"),
                            ("film --energy 0,1 --seconds 1 -o a.mp4", "above 0"),
                            ("film --energy 1,2 --friction1 1 --seconds 1 -o a.mp4", "friction"),
                            ("film --energy 1 --view 5,6,5,6 --seconds 1 -o a.mp4", "view")]:
            with self.subTest(line):
                self.assertIn(cause, self.pendulum(line, 2)[1])
                self.assertEqual(self.files(), [])


if __name__ == "__main__":
    unittest.main()
