"""What a grid of releases, each with a map of its own, costs the window to import, open and list.

    PENDULUM_BUILD_DIR=build /usr/bin/python3 tests/bench/many-maps.py [SIDE] [ENERGY]

The grid has SIDE × SIDE starts (100 unless given) of 10 crossings. With ENERGY they lie on that one
map instead. Times are the main thread's CPU time; a pause is that between two answers on the bus.
"""

import contextlib
import sqlite3
import sys
import time
from pathlib import Path
from typing import Callable

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
import harness  # noqa: E402

CROSSINGS = 10
QUIET = 2  # seconds without work, after which the window is done


def write_grid(path: Path, side: int, energy: str) -> None:
    header = "theta1,L1,energy" if energy else "theta1,theta2,omega1,omega2"
    rest = energy or "0,0"
    rows = [f"{0.1 + 0.5 * i / side},{0.3 + 0.7 * j / side},{rest},{CROSSINGS}"
            for i in range(side) for j in range(side)]
    path.write_text("\n".join([f"{header},crossings", *rows]))


def main_thread_seconds(app: harness.App) -> float:
    pid = app.process.pid
    return int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e9


def is_working(app: harness.App) -> bool:
    """Whether the thread that reads and writes the atlas is awake."""
    states = [path.read_text() for path in Path(f"/proc/{app.process.pid}/task").glob("*/stat")]
    return any("(atlas)" in state and "(atlas) S" not in state for state in states)


def kilobytes(app: harness.App) -> int:
    return int(Path(f"/proc/{app.process.pid}/statm").read_text().split()[1]) * 4


def count_points(path: Path) -> int:
    with contextlib.closing(sqlite3.connect(path, timeout=60)) as atlas:
        return int(atlas.execute("SELECT total(points) FROM trajectory").fetchone()[0])


def measure(app: harness.App, name: str, act: Callable[[], None], count: int,
            is_done: Callable[[], bool] = lambda: True) -> None:
    memory, first = kilobytes(app), main_thread_seconds(app)
    last, longest, busy_at = first, 0.0, time.monotonic()
    act()
    while True:
        app.enabled("recompute")
        now = main_thread_seconds(app)
        longest = max(longest, now - last)
        if now - last > 0.003 or is_working(app):
            busy_at = time.monotonic()
        if time.monotonic() > busy_at + QUIET:
            if is_done():
                break
            busy_at = time.monotonic()
        last = now
        time.sleep(0.02)
    print(f"{name}: {now - first:.2f} s, longest pause {longest:.2f} s,"
          f" {(kilobytes(app) - memory) / count:.1f} kB for each of {count:,}", flush=True)


def add_map(app: harness.App) -> None:
    app.activate("energy", 0.6)
    app.activate("seed", (0, 0.1))
    app.activate("play")


def main() -> None:
    side = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    with harness.App(launch=False) as app:
        grid, atlas = app.home / "grid.csv", app.home / "grid.atlas"
        write_grid(grid, side, sys.argv[2] if len(sys.argv) > 2 else "")
        app.launch()
        app.set_state("backdrop", False)
        app.activate("new-atlas-at", str(atlas))
        measure(app, "import", lambda: app.activate("import-from", str(grid)), side**2,
                lambda: count_points(atlas) == side**2 * CROSSINGS)
        app.activate("default-atlas")
        app.restart()
        measure(app, "open", lambda: app.activate("open-atlas-at", str(atlas)), side**2)
        maps = app.find("Maps", "button").center
        measure(app, "show Maps", lambda: app.click(maps), side**2)
        measure(app, "add a map", lambda: add_map(app), side**2)


if __name__ == "__main__":
    main()
