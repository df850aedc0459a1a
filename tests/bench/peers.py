"""The unit pendulum in heyoka and SciPy. `run` starts this in their environment, and sends one
request as JSON: the name of a function here, and its arguments. Times are CPU seconds."""

import json
import math
import sys
import time

import heyoka
import numpy
import scipy
from scipy.integrate import solve_ivp


def rates(state, library):
    theta1, theta2, omega1, omega2 = state
    cosine, sine = library.cos(theta1 - theta2), library.sin(theta1 - theta2)
    upper = -omega2 * omega2 * sine - 2 * library.sin(theta1)
    lower = omega1 * omega1 * sine - library.sin(theta2)
    determinant = 2 - cosine * cosine
    return [omega1, omega2, (upper - cosine * lower) / determinant,
            (2 * lower - cosine * upper) / determinant]


VARIABLES = heyoka.make_vars("theta1", "theta2", "omega1", "omega2")
EQUATIONS = list(zip(VARIABLES, rates(VARIABLES, heyoka)))


def state_at(energy, theta1, momentum):
    spare = energy - 2 * (1 - math.cos(theta1)) - momentum**2 / 4
    omega2 = math.sqrt(4 * spare / (1 + math.sin(theta1)**2))
    return [theta1, 0.0, (momentum - omega2 * math.cos(theta1)) / 2, omega2]


def time_batches(integrator, motions):
    """Only the integrating is timed."""
    size = integrator.batch_size
    seconds = 0
    for first in range(0, len(motions), size):
        ends, states = zip(*motions[first:first + size])
        integrator.set_time(0.0)
        integrator.state[:] = numpy.transpose(states)
        began = time.thread_time()
        integrator.propagate_until(list(ends))
        seconds += time.thread_time() - began
        if any(result[0] != heyoka.taylor_outcome.time_limit
               for result in integrator.propagate_res):
            sys.exit("heyoka stopped early")
    return seconds


def quickest_integrator(sample, **settings):
    """Of every batch size, with and without fast_math. Returns it and its name."""
    integrators = {
        f"batch {size}{', fast_math' if fast else ''}": heyoka.taylor_adaptive_batch(
            EQUATIONS, numpy.zeros((4, size)), force_avx512=True, fast_math=fast, **settings)
        for size in (4, 8, 16) for fast in (False, True)}
    times = {name: min(time_batches(each, sample) for _ in range(3))
             for name, each in integrators.items()}
    name = min(times, key=times.get)
    return integrators[name], name


def time_heyoka(starts, ends):
    """With like lengths together, to keep lanes full."""
    motions = sorted(zip(ends, (state_at(*start) for start in starts)))
    integrator, _ = quickest_integrator([(end / 50, state) for end, state in motions])
    return time_batches(integrator, motions)


def time_releases(releases, tolerance):
    """Each is (time, theta1, theta2). Those that last alike share a batch, to keep lanes full."""
    releases = sorted(releases)[len(releases) % 16:]
    motions = [(end, [theta1, theta2, 0, 0]) for end, theta1, theta2 in releases]
    integrator, name = quickest_integrator(motions[-256:], tol=tolerance)
    return time_batches(integrator, motions), name


def crossing_times(starts, until):
    times = []

    def record(integrator, moment, sign):
        if moment > 1e-12 and math.cos(integrator.update_d_output(moment)[1]) > 0:
            times[-1].append(moment)

    event = heyoka.nt_event(heyoka.sin(VARIABLES[1]), record,
                            direction=heyoka.event_direction.positive)
    integrator = heyoka.taylor_adaptive(EQUATIONS, [0.0] * 4, nt_events=[event])
    for start in starts:
        times.append([])
        integrator.time = 0.0
        integrator.state[:] = state_at(*start)
        integrator.propagate_until(until)
    return times


def time_scipy(starts, ends):
    def section(moment, state):
        return math.sin(state[1])

    section.direction = 1
    began = time.process_time()
    for start, end in zip(starts, ends):
        solve_ivp(lambda moment, state: rates(state, math), (0, end), state_at(*start), "DOP853",
                  events=section, rtol=1e-13, atol=1e-13)
    return time.process_time() - began


def versions():
    return f"heyoka.py {heyoka.__version__}, SciPy {scipy.__version__}"


if __name__ == "__main__":
    name, *arguments = json.load(sys.stdin)
    json.dump(globals()[name](*arguments), sys.stdout)
