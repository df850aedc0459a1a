"""How soon the window shows the first map of an atlas of 10 million points.

    PENDULUM_BUILD_DIR=build /usr/bin/python3 tests/bench/atlas.py [MAPS]

The points are spread over MAPS maps (10 unless given) of 100 trajectories. The clock runs from the
request to open the atlas until the last of the first map's colours is on the screen.
"""

import os
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import numpy

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "gui"))
import harness  # noqa: E402

POINTS, TRAJECTORIES = 10_000_000, 100
MARK = (255, 0, 255)


def make_atlas(path: Path, maps: int) -> None:
    """The trajectory of each map that loads last gets the colour MARK."""
    energies = ",".join(f"{1 + index / 100:g}" for index in range(maps))
    subprocess.run([harness.BUILD_DIR / "pendulum", "section", "--energy", energies,
                    "--fill", str(TRAJECTORIES),
                    "--crossings", str(POINTS // maps // TRAJECTORIES), "-o", path], check=True)
    atlas = sqlite3.connect(path)
    with atlas:
        atlas.execute("UPDATE trajectory SET color = ? WHERE position IN"
                      " (SELECT max(position) FROM trajectory GROUP BY map)",
                      [int.from_bytes(bytes(MARK), "big")])
    atlas.close()


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    with harness.App(launch=False) as app:
        path = app.home / "large.atlas"
        make_atlas(path, int(sys.argv[1]) if len(sys.argv) > 1 else 10)
        app.launch()
        app.set_state("backdrop", False)
        canvas = app.find("Poincaré map").rect.box

        def is_marked() -> bool:
            red, green, blue = numpy.moveaxis(numpy.asarray(app.grab(canvas)), 2, 0)
            return bool(((red > 200) & (green < 70) & (blue > 200)).sum() > 20)

        wall, cpu = time.monotonic(), cpu_seconds(app.process.pid)
        app.activate("open-atlas-at", str(path))
        app.wait_until(is_marked, "the map")
        print(f"first map: {time.monotonic() - wall:.2f} s,"
              f" {cpu_seconds(app.process.pid) - cpu:.2f} s of CPU time")


if __name__ == "__main__":
    main()
