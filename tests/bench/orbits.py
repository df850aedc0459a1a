"""Long periodic orbits and the bifurcation tree."""

import csv
from pathlib import Path

from programs import CORES, measure

REFERENCE = Path(__file__).parent.parent / "reference" / "long-orbits.csv"
CASCADE = ["--energy", 1, "--near", "0,-1", "--continue-to", 3.0546, "--branches", 6]


def jobs():
    with REFERENCE.open() as table:
        for row in csv.DictReader(table):
            yield (f"Period {row['period']} at E = {row['energy']}, worked out",
                   ["--energy", row["energy"],
                    "--near", f"{row['guess_angle']},{row['guess_momentum']}"])
    yield "The cascade: 23 branches from E = 1 to 3.0546", CASCADE


def time_all(command, rounds):
    """The rows of a table."""
    best = {name: min(measure([*command, *options], cores=CORES[-1:]).cpu for _ in range(rounds))
            for name, options in jobs()}
    return [[name, f"{time:.2f} s"] for name, time in best.items()]
