#!/usr/bin/python3 -B
"""Measures the window on a private display, and prints one line for each figure.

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
FIGURE = re.compile(r"(.*?) +([\d.]+) (?:ms \(([\d.]+) ms of CPU\)|bytes|%|a second)$")


def measure(build, scene):
    """The lines that a build prints. There are no figures among them if it lacks the scene."""
    with tempfile.TemporaryDirectory() as home:
        environment = {key: value for key, value in os.environ.items()
                       if key.startswith("PENDULUM_") or key in ("PATH", "GSK_RENDERER")}
        environment.setdefault("GSK_RENDERER", "cairo")
        environment.update(HOME=home, XDG_RUNTIME_DIR=home, LANG="C.UTF-8", GDK_BACKEND="x11",
                           GSETTINGS_BACKEND="memory", GTK_A11Y="none", GIO_USE_VFS="local")
        return subprocess.run([*DISPLAY, str(build / "bench-window"), scene], env=environment,
                              check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


def compare(line, peer_figures):
    own = FIGURE.match(line)
    peer = own and peer_figures.get(own[1])
    if not peer or float(peer[2]) == 0:
        return ""
    cpu = f" ({float(own[3]) / float(peer[3]):.2f} in CPU)" if own[3] else ""
    return f"; {float(own[2]) / float(peer[2]):.2f} of the peer's {peer[2]}{cpu}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE",
                        help=f"any of {', '.join(SCENES)} (all)")
    parser.add_argument("--peer", type=Path, metavar="FOLDER",
                        default=os.environ.get("PENDULUM_PEER_DIR"),
                        help="another build, run after each scene, to print the ratios to "
                             "($PENDULUM_PEER_DIR)")
    options = parser.parse_args()
    if unknown := set(options.scenes) - set(SCENES):
        parser.error(f"no such scene: {', '.join(sorted(unknown))}")

    for number, scene in enumerate(options.scenes or SCENES):
        heading, *lines = measure(BUILD_DIR, scene)
        peer_lines = measure(options.peer, scene) if options.peer else []
        peer_figures = {found[1]: found for found in map(FIGURE.match, peer_lines) if found}
        if number == 0:
            print(heading)
        for line in lines:
            print(line + compare(line, peer_figures), flush=True)


if __name__ == "__main__":
    main()
