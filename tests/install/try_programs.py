"""Has the two programs in a folder do their main job: the command line computes an atlas, the
window adds a trajectory to it and shows each view, and the command line draws the result."""

import argparse
import csv
import re
import subprocess
import sys
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
import harness  # noqa: E402


class WaylandApp(harness.App):
    """On headless weston, which has neither pointer nor keyboard."""

    def _start_display(self):
        self.environment["WAYLAND_DISPLAY"] = "wayland"
        self.spawn(["weston", "--backend=headless-backend.so", "--use-pixman", "--debug",
                    "--socket=wayland", "--width=1600", "--height=1000", "--log=weston.log"])
        harness.wait_until((self.home / "wayland").exists, "weston")

    def launch(self, *arguments):
        super().launch(*arguments, env={"GDK_BACKEND": "wayland"})

    def focus(self, window=None):
        pass

    def screenshot(self, area=None):
        self.spawn(["weston-screenshooter"]).wait()
        [path] = self.home.glob("wayland-screenshot*.png")
        picture = Image.open(path).convert("RGB")
        path.unlink()
        return picture


def colours(picture):
    return len(set(picture.getdata()))


def use(app, folder, pictures):
    def pendulum(line):
        process = app.spawn([folder / "pendulum", *line.split()], stdout=subprocess.PIPE, text=True)
        output = process.communicate()[0]
        assert process.returncode == 0, line
        return list(csv.DictReader(output.splitlines()))

    pendulum("section --energy 1.5 --fill 5 --crossings 2000 -o maps.atlas")
    app.program = folder / "double-pendulum"
    app.launch("--energy", 1.5, "maps.atlas")
    app.find(re.compile("^5 trajectories,"), "label")
    app.activate("seed", (0.1, 0.5))
    app.find(re.compile("^6 trajectories, (?!10000 )"), "label")
    for view, landmark in ("shell", "Mirror θ"), ("phase", "Across"), ("map", "Poincaré map"):
        app.set_state("view", view)
        app.find(landmark)
        app.wait_until(lambda: colours(app.screenshot()) > 1000, f"a picture in the view {view}")
        if pictures:
            app.screenshot().save(pictures / f"{view}.png")
    app.quit()
    print(app.output, end="")

    [row] = pendulum("info maps.atlas --energy 1.5")
    assert row["trajectories"] == "6" and int(row["points"]) > 10000, row
    pendulum("export maps.atlas --energy 1.5 -o map.png")
    assert colours(Image.open(app.home / "map.png")) > 100


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--wayland", action="store_true", help="use headless weston, not Xvfb")
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots")
    options = parser.parse_args()
    with (WaylandApp if options.wayland else harness.App)(launch=False) as app:
        del app._program_environment["GSK_RENDERER"]  # the program is to choose
        use(app, options.folder.resolve(), options.pictures)
    print("Both programs did their job.")


if __name__ == "__main__":
    main()
