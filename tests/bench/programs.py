"""Starts `pendulum` and its peers, and measures what they use."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
CORES = sorted(os.sched_getaffinity(0))


@dataclass
class Usage:
    cpu: float  # s
    wall: float  # s
    memory: float  # MB


def confine_to(cores):
    return lambda: os.sched_setaffinity(0, cores)


def peak_memory(process):
    """The child's own: the figure from wait4() would include this interpreter's."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    match = re.search(r"VmHWM:\s*(\d+) kB", status)
    return int(match[1]) * 1024 / 1e6 if match else 0


def measure(*commands, cores):
    """Runs the commands at once, and discards their standard output."""
    began, before = time.monotonic(), os.times()
    running = [subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL,
                                preexec_fn=confine_to(cores)) for command in commands]
    memory = 0
    for process in running:
        while process.poll() is None:
            memory = max(memory, peak_memory(process))
            time.sleep(0.005)
    wall, after = time.monotonic() - began, os.times()
    for process in running:
        if process.returncode != 0:
            sys.exit(f"{' '.join(process.args)} ended with status {process.returncode}")
    cpu = after.children_user + after.children_system
    return Usage(cpu - before.children_user - before.children_system, wall, memory)


def make_peers():
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = cache / "double-pendulum" / "peers"
    if not any(folder.glob("conda-meta/heyoka.py-*")):
        if not shutil.which("micromamba"):
            sys.exit("micromamba is missing: install it, or name with --peers an environment "
                     "that has heyoka.py, SciPy and NumPy")
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", folder, "-c", "conda-forge",
                        "heyoka.py", "scipy", "numpy"], stdout=sys.stderr, check=True)
    return folder


def ask_peers(environment, *request):
    """Calls a function of peers.py, on the core that `pendulum` gets."""
    answer = subprocess.run([environment / "bin" / "python", "-B", HERE / "peers.py"],
                            input=json.dumps(request), stdout=subprocess.PIPE, text=True,
                            preexec_fn=confine_to(CORES[-1:]), check=True)
    return json.loads(answer.stdout)
