"""Export Film: its files are decoded, and compared with those of the copied command."""

import os
import re

import numpy as np
from PIL import Image, ImageSequence

import harness
from export import ExportTest, run_in_shell


def read_frames(paths):
    frames = []
    for path in sorted(paths):
        with Image.open(path) as image:
            frames += [np.array(frame.convert("RGB"), int)
                       for frame in ImageSequence.Iterator(image)]
    return frames


def coloured(frame):
    return np.ptp(frame, axis=2) > 70


def change(first, second):
    return np.abs(first - second).mean()


class Film(ExportTest):
    def open_dialog(self, summary):
        app = self.app
        app.key("ctrl+shift+f")
        self.preview = app.find("Preview", "image")
        self.dialog = self.preview.window
        app.focus(self.dialog)
        self.shows(summary)

    def press(self, name):
        self.app.click(self.app.find(re.compile(f"^_?{name}"), "button", self.dialog))

    def enter(self, name, number):
        self.app.click(self.app.find(name, "spin button", self.dialog).rect.at(0.2, 0.5))
        self.app.key("ctrl+a")
        self.app.type(f"{number}\t")

    def begin_export(self, name):
        self.press("Export")
        return self.choose_file(name)

    def export(self, name):
        path = self.begin_export(name)
        self.shows(f"^Exported “{re.escape(name)}")
        self.app.focus()
        return path

    def assert_command_repeats(self, frames):
        self.app.wait_until(lambda: self.paste("text/plain;charset=utf-8"), "the command")
        folder = self.app.home / "again"
        folder.mkdir()
        run_in_shell(self.paste("text/plain;charset=utf-8").decode(), folder)
        np.testing.assert_array_equal(read_frames(folder.iterdir()), frames)

    def test_butterfly_as_a_gif_and_as_a_command(self):
        app = self.launch()
        app.activate("view", "butterfly")
        self.open_dialog("^Copies of your start would stay together")
        self.assertLessEqual(self.dialog.extents.width, 1024)
        self.assertLessEqual(self.dialog.extents.height, 600)
        self.press("GIF")
        self.enter("Frames a Second", 1)
        self.enter("Seconds", 4)
        self.pick("Speed", "8×")
        self.shows(r"^4 frames in 4 s, from t = 0 to \d\d")
        self.app.click(app.find("Title", "switch", self.dialog))
        self.press("Copy Co")
        frames = read_frames([self.export("-<b>a & 100%d.gif")])
        self.assertEqual([frame.shape for frame in frames], [(360, 640, 3)] * 4)
        self.assertGreater(coloured(frames[-1]).sum(), 5 * coloured(frames[0]).sum())
        self.assert_command_repeats(frames)
        self.assertIn(b" --title '' ", self.paste("text/plain;charset=utf-8"))
        app.restart()
        self.open_dialog("^20 frames in 20 s")

    def test_shell_turns_once_and_the_camera_stays(self):
        app = self.launch_with_points()
        app.activate("view", "shell")
        shell = app.find("Energy shell", "image")
        app.wait_until(lambda: coloured(np.array(app.screenshot(shell), int)).any(), "the points")
        before = app.screenshot(shell)
        self.open_dialog("^A turn")
        self.press("PNG")
        self.pick("Size", "640 × 360")
        self.enter("Frames a Second", 1)
        self.enter("Seconds", 4)
        frames = read_frames(self.export("100%d").iterdir())
        self.assertEqual(len(frames), 4)
        for index, frame in enumerate(frames):
            self.assertGreater(coloured(frame).sum(), 200)
            self.assertGreater(change(frame, frames[index - 1]), 0.5)
        app.key("Escape")
        app.move((1919, 1199))
        app.wait_until(lambda: app.screenshot(shell) == before, "the view as it was")

    def test_3d_frames_have_their_times_and_stopping_leaves_nothing(self):
        app = self.launch()
        app.activate("system", "spherical")
        self.open_dialog("^The pendulum from its start")
        self.press("PNG")
        self.pick("Size", "640 × 360")
        self.enter("Frames a Second", 2)
        self.enter("Seconds", 2)
        fine = read_frames(self.export("fine").iterdir())
        self.open_dialog("^20 frames")
        self.enter("Frames a Second", 1)
        self.enter("Seconds", 2)
        coarse = read_frames(self.export("coarse").iterdir())
        self.assertEqual((len(fine), len(coarse)), (4, 2))
        self.assertLess(change(coarse[1], fine[2]), change(coarse[1], fine[3]) / 20)

        folder = app.home / "films"
        folder.mkdir()
        self.open_dialog("^10 frames")
        self.press("MP4")
        self.enter("Seconds", 3600)
        older = self.begin_export("films/long.mp4")
        older.write_text("older")
        app.find("Exporting “long.mp4”", "progress bar")
        self.press("S_?top")
        self.shows("^Stopped")
        self.begin_export("films/longer.mp4")
        app.find(re.compile("^Exporting"), "progress bar")
        app.quit()
        self.assertEqual(os.listdir(folder), ["long.mp4"])
        self.assertEqual(older.read_text(), "older")

    def test_without_ffmpeg_or_opengl(self):
        app = self.launch(env={"PATH": "/nonexistent", "LIBGL_DRIVERS_PATH": "/nonexistent"})
        app.activate("seed", (0.3, 0.5))
        self.open_dialog("ffmpeg, which is not installed.*Films in 3D need OpenGL")
        self.pick("Size", "640 × 360")
        self.enter("Frames a Second", 1)
        self.enter("Seconds", 3)
        self.press("Copy Co")
        frames = read_frames(self.export("frames").iterdir())
        self.assertEqual(len(frames), 3)
        self.assertGreater(change(frames[0], frames[2]), 0)
        self.assert_command_repeats(frames)


if __name__ == "__main__":
    harness.main()
