"""Flip times beside heyoka, and the time for every pixel of a view."""

import csv
import math

from programs import CORES, measure

VIEW = "-2.74,2.95,-2.84,2.73"  # no cell is the opposite of another
LIMIT = 100
TOLERANCE = 1e-9


def simulated_time(table):
    """Up to each flip or to the limit, and none for the releases that cannot flip."""
    releases, total = [], 0
    with open(table) as file:
        for cell in csv.DictReader(file):
            theta1, theta2 = float(cell["theta1"]), float(cell["theta2"])
            if 2 * math.cos(theta1) + math.cos(theta2) < 1:
                releases.append((float(cell["value"] or LIMIT), theta1, theta2))
                total += releases[-1][0]
    return releases, total


def compare(bench):
    """The rows of a table."""
    command = [bench.program, "field", "--of", "flip-time", "--time", LIMIT]
    small = [*command, "--view", VIEW, "--size", "256x256", "--threads", 1]
    measure([*small, "-o", bench.folder / "flips.csv"], cores=CORES[-1:])
    releases, total = simulated_time(bench.folder / "flips.csv")
    output = ["-o", bench.folder / "flips.npy"]

    ours = theirs = math.inf
    for _ in range(bench.options.rounds):
        ours = min(ours, measure([*small, *output], cores=CORES[-1:]).cpu)
        seconds, setup = bench.peers("time_releases", releases, TOLERANCE)
        theirs = min(theirs, seconds)
    rows = [["256 × 256 on one thread", f"{ours:.2f} s"],
            [f"heyoka ({setup}), for the same {total:,.0f} units of time", f"{theirs:.2f} s"],
            ["Speed over heyoka", f"{theirs / ours:.2f}×"]]
    for name, view in ("whole", []), ("unsymmetric", ["--view", VIEW]):
        wall = min(measure([*command, *view, "--size", "800x600", *output], cores=CORES[-2:]).wall
                   for _ in range(bench.options.rounds))
        rows.append([f"800 × 600, {name} view, {len(CORES[-2:])} cores", f"{wall:.2f} s"])
    return rows
