#!/usr/bin/python3 -B
"""Measures the window on a private display, and prints one line for each figure.

Arguments choose among the scenes slider, zoom, click, points, idle and crowd.
The renderer is Cairo, unless GSK_RENDERER names another."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

BUILD_DIR = Path(os.environ.get("PENDULUM_BUILD_DIR", Path(__file__).parents[2] / "build"))
DISPLAY = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1200x24 -nolisten tcp"]


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        environment = {key: value for key, value in os.environ.items()
                       if key.startswith("PENDULUM_") or key in ("PATH", "GSK_RENDERER")}
        environment.setdefault("GSK_RENDERER", "cairo")
        environment.update(HOME=home, XDG_RUNTIME_DIR=home, LANG="C.UTF-8", GDK_BACKEND="x11",
                           GSETTINGS_BACKEND="memory", GTK_A11Y="none", GIO_USE_VFS="local")
        return subprocess.run([*DISPLAY, str(BUILD_DIR / "bench-window"), *sys.argv[1:]],
                              env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
