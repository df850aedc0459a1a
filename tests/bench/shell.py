#!/usr/bin/python3
"""Times the energy shell with a million points on software OpenGL, turning and coming to rest."""

import os
import re
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
from harness import App  # noqa: E402

POINTS = 1_000_000
FRAME = re.compile(r"Energy shell: \w+ frame of quality (\d) in (\d+) ms(, final)?")
QUALITIES = ["full", "plain"]


def processor_ms(app):
    """Of all the program's threads, so that other programs do not count."""
    fields = Path(f"/proc/{app.process.pid}/stat").read_text().rpartition(")")[2].split()
    return 1000 * (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def fill(app):
    for step in range(10):
        app.activate("seed", (0.0, 1.7 - 0.37 * step))
    app.activate("reset")
    total = app.find(re.compile(r"^10 trajectories"), "label")

    def points():
        return int(re.sub(r"\D", "", total.name.partition(",")[2]))

    while (before := points()) < POINTS:
        app.activate("more-points")
        while time.sleep(1) or before != (before := points()):
            pass
    return before


def frames(app):
    return FRAME.findall(app.output)


def wait_for_rest(app):
    app.wait_until(lambda: frames(app) and frames(app)[-1][2], "the last frame")


def report(app, what, action):
    first, before = len(frames(app)), processor_ms(app)
    action()
    spent, drawn = processor_ms(app) - before, frames(app)[first:]
    costs = [int(cost) for _, cost, _ in drawn]
    quality = QUALITIES[int(statistics.mode(quality for quality, _, _ in drawn))]
    print(f"  {what}: {len(drawn)} frames, mostly {quality}; drawing took"
          f" {statistics.median(costs):.0f} ms (median) and {max(costs)} ms (longest);"
          f" the whole program used {spent / len(drawn):.0f} ms of processor time a frame")


def measure(app, view):
    def turn():
        with app.holding("Left"):
            time.sleep(4)

    wait_for_rest(app)
    app.click(view.rect.at(0.02, 0.5))
    print(f"{view.rect.width:.0f} × {view.rect.height:.0f} pixels")
    report(app, "turning", turn)
    report(app, "coming to rest", lambda: wait_for_rest(app))


def main():
    with App("--energy", 1.2, env={"G_MESSAGES_DEBUG": "all"}) as app:
        app.set_state("mirror", False)
        print(fill(app), "points")
        app.activate("view", "shell")
        view = app.find("Energy shell", "image")
        measure(app, view)
        app.resize(1900, 1100)
        time.sleep(1)
        measure(app, view)


if __name__ == "__main__":
    main()
