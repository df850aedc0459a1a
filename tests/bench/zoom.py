"""The backdrop of the magnified views in zooms.csv: its cost, and its accuracy."""

import collections
import csv
import random

from programs import CORES, HERE, measure

HEADER = ["Energy", "Magnified", "Time", "In crossings of `section`", "Points", "On regular curves",
          "Worst curve error"]
CURVES, CROSSINGS = 24, 2000


def read_views():
    with open(HERE / "zooms.csv") as file:
        return [tuple(map(float, row)) for row in list(csv.reader(file))[1:]]


def read_table(command, path):
    measure([*command, "-o", path], cores=CORES)
    with open(path) as file:
        return list(csv.DictReader(file))


def start_of(energy, row):
    return energy, row["theta1"], row["L1"]


def curve_error(bench, view, curves):
    """The largest over the first crossings, as a share of the view."""
    energy, left, right, bottom, top = view
    command = bench.section([start_of(energy, curve[0]) for curve in curves],
                            "--crossings", CROSSINGS)
    exact = {(int(row["trajectory"]), row["n"]): row
             for row in read_table(command, bench.folder / "exact.csv")}
    return max(abs(float(hit[column]) - float(exact[number, hit["n"]][column])) / size
               for number, curve in enumerate(curves, 1) for hit in curve[1:]
               if int(hit["n"]) <= CROSSINGS
               for column, size in (("theta1", right - left), ("L1", top - bottom)))


def measure_view(bench, view, starts):
    energy, *sides = view
    path = bench.folder / "backdrop.csv"
    command = [bench.program, "backdrop", "--energy", energy, "--view", ",".join(map(str, sides)),
               "--threads", 1, "-o", path]
    pairs = [(measure(command, cores=CORES[-1:]).cpu, bench.one_thread(starts, 500)[0])
             for _ in range(bench.options.rounds)]
    seconds, section = (min(times) for times in zip(*pairs))

    with open(path) as file:
        rows = list(csv.DictReader(file))
    curves = collections.defaultdict(list)
    for row in rows:
        if row["class"] == "regular":
            curves[row["curve"]].append(row)
    dice = random.Random(1)
    error = curve_error(bench, view, dice.sample(list(curves.values()), min(len(curves), CURVES)))
    return [f"{energy:g}", f"{4 * energy**0.5 / (sides[3] - sides[2]):,.0f}×", f"{seconds:.2f} s",
            f"{round(seconds / section * len(starts) * 500, -3):,.0f}", f"{len(rows):,}",
            f"{sum(map(len, curves.values())):,}", f"{error:.0e} of the view"]
