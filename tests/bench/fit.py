"""The time of a fit, for a measurement and for ten trials of it in one file."""

import subprocess

from programs import CORES, measure

# Without a measurement: 80 s at 200 Hz of two bars with a little friction, rounded to 1 mrad.
TRACE = ("trace --shape bars --length1 0.17 --length2 0.23 --gravity 9.81 --friction1 1e-3 "
         "--friction2 1e-4 --state 90deg,90deg,0,0 --until 80 --every 0.005")


def made_up(program):
    rows = subprocess.check_output([program, *TRACE.split()], text=True).splitlines()[1:]
    return "t,theta1,theta2\n" + "".join(
        ",".join(f"{float(cell):.3f}" for cell in row.split(",")[:3]) + "\n" for row in rows)


def table(program, folder, measurement, rounds):
    text = measurement.read_text() if measurement else made_up(program)
    rows = []
    for trials in (1, 10):
        path = folder / "measurement.csv"
        path.write_text(text * trials)
        usage = min((measure([program, "fit", path], cores=CORES) for _ in range(rounds)),
                    key=lambda usage: usage.wall)
        rows.append([f"{(len(text.splitlines()) - 1) * trials:,}", f"{usage.wall:.2f} s",
                     f"{usage.cpu:.2f} s", f"{usage.memory:.0f} MB"])
    return [f"Rows fitted on {len(CORES)} threads", "Time", "CPU", "Peak memory"], rows
