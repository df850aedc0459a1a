#!/usr/bin/python3 -B
"""Measures the window on a private display, and prints a table in Markdown.

The renderer is Cairo, unless GSK_RENDERER names another."""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

BUILD_DIR = Path(os.environ.get("PENDULUM_BUILD_DIR", Path(__file__).parents[2] / "build"))
DISPLAY = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1200x24 -nolisten tcp"]
SCENES = ["slider", "model", "zoom", "click", "points", "idle", "crowd", "list", "fractal"]
FIGURE = re.compile(r"(.*?) +([\d.]+) (ms \(.*\)|bytes|%|a second)")
COMPARED = {"slider", "click", "crowd"}  # the scenes that a peer runs too


def measure(build, scene):
    """The heading, and each figure's number and unit by its name."""
    with tempfile.TemporaryDirectory() as home:
        environment = {key: value for key, value in os.environ.items()
                       if key.startswith("PENDULUM_") or key in ("PATH", "GSK_RENDERER")}
        environment.setdefault("GSK_RENDERER", "cairo")
        environment.update(HOME=home, XDG_RUNTIME_DIR=home, LANG="C.UTF-8", GDK_BACKEND="x11",
                           GSETTINGS_BACKEND="memory", GTK_A11Y="none", GIO_USE_VFS="local")
        heading, *lines = subprocess.check_output([*DISPLAY, build / "bench-window", scene],
                                                  env=environment, text=True).splitlines()
    return heading, {found[1]: (float(found[2]), found[3])
                     for found in map(FIGURE.fullmatch, lines)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE",
                        help=f"any of {', '.join(SCENES)} (all)")
    parser.add_argument("--peer", type=Path, metavar="FOLDER",
                        default=os.environ.get("PENDULUM_PEER_DIR"),
                        help="a build of the first release, to compare with ($PENDULUM_PEER_DIR)")
    options = parser.parse_args()
    if unknown := set(options.scenes) - set(SCENES):
        parser.error(f"no such scene: {', '.join(sorted(unknown))}")

    for index, scene in enumerate(options.scenes or SCENES):
        heading, figures = measure(BUILD_DIR, scene)
        theirs = measure(options.peer, scene)[1] if options.peer and scene in COMPARED else {}
        if index == 0:
            print(f"| {heading} | Measured | The first release | Ratio |")
            print("| --- | --- | --- | --- |")
        for name, (value, unit) in figures.items():
            other = theirs.get(name, (0, ""))[0]
            beside = f"{other:g} {unit.split(' (')[0]} | {value / other:.2f}" if other else "|"
            print(f"| {name} | {value:g} {unit} | {beside} |", flush=True)


if __name__ == "__main__":
    main()
