"""Writes upper-starts.csv and upper-crossings.csv, for the section θ1 = 0, into this folder.

heyoka derives Hamilton's equations and integrates them in 113-bit arithmetic, so neither the
formulation nor the code has anything in common with the product's. Needs `pip install heyoka`.
"""

import csv
import random
from pathlib import Path

import heyoka
import numpy as np

Quad = heyoka.real128
FOLDER = Path(__file__).parent
CROSSINGS = 8
MAX_STEPS = 2000
TOLERANCE = 1e-10
NUDGE = 1e-14

# mass1, mass2, length1, length2, gravity; the last four are at the limits of the two ratios.
MODELS = [(1, 1, 1, 1, 1), (1, 1, 1, 1, 0), (2, 0.5, 1, 1.5, 9.81), (0.2, 3, 0.3, 0.2, 9.81),
          (1, 1000, 1, 1, 1), (1000, 1, 1, 1, 1), (1, 1, 1, 1000, 1), (1, 1, 1000, 1, 1)]
AMPLITUDES = [0.01, 1, 3]


def quads(values):
    return np.array([Quad(value) for value in values], dtype=Quad)


def inertia(model, cosine):
    """The symmetric matrix that turns (ω1, ω2) into (L1, L2), as its three elements."""
    m1, m2, l1, l2, _ = model
    return (m1 + m2) * l1 * l1, m2 * l1 * l2 * cosine, m2 * l2 * l2


class Pendulum:
    def __init__(self):
        q1, q2, p1, p2 = heyoka.make_vars("q1", "q2", "p1", "p2")
        model = m1, m2, l1, l2, g = [heyoka.par[i] for i in range(5)]
        a, b, c = inertia(model, heyoka.cos(q1 - q2))
        kinetic = (c * p1 * p1 - 2.0 * b * p1 * p2 + a * p2 * p2) / (2.0 * (a * c - b * b))
        potential = -g * ((m1 + m2) * l1 * heyoka.cos(q1) + m2 * l2 * heyoka.cos(q2))
        passage = heyoka.t_event(heyoka.sin(q1), direction=heyoka.event_direction.positive,
                                 fp_type=Quad)
        self.solver = heyoka.taylor_adaptive(
            heyoka.hamiltonian(kinetic + potential, [q1, q2], [p1, p2]), quads([0] * 4),
            pars=quads(MODELS[0]), t_events=[passage], tol=Quad(1e-24), fp_type=Quad,
            compact_mode=True)

    def crossings(self, model, state):
        """Rows of t, θ2, L1 and L2."""
        solver = self.solver
        q1, q2, w1, w2 = quads(state)
        a, b, c = inertia(quads(model), np.cos(q1 - q2))
        solver.time = Quad(0)
        solver.pars[:] = quads(model)
        solver.state[:] = [q1, q2, a * w1 + b * w2, b * w1 + c * w2]
        solver.reset_cooldowns()

        rows = []
        for _ in range(MAX_STEPS):
            outcome, _ = solver.step()
            q1, q2, p1, p2 = solver.state
            if outcome != heyoka.taylor_outcome.success and np.cos(q1) > 0:
                rows.append([solver.time, np.arctan2(np.sin(q2), np.cos(q2)), p1, p2])
            if len(rows) == CROSSINGS:
                break
        return np.array(rows, dtype=float).reshape(-1, 4)

    def trusted_crossings(self, model, state):
        """Those before the first that a nudge of the start moves by a tenth of the tolerance."""
        rows = self.crossings(model, state)
        nudged = self.crossings(model, [value * (1 + NUDGE) for value in state])
        for row, twin in zip(rows, nudged):
            momentum = np.hypot(*row[2:])
            if np.max(np.abs(row - twin) / [row[0], 1, momentum, momentum]) > TOLERANCE / 10:
                return
            yield row.tolist()


def write(name, header, rows):
    with open(FOLDER / name, "w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])


def main():
    pendulum = Pendulum()
    dice = random.Random(1)
    starts, crossings = [], []
    for model in MODELS:
        rate = (max(model[4], 1) / max(model[2:4])) ** 0.5
        for amplitude in AMPLITUDES:
            rows = []
            while not rows:
                state = [float(f"{dice.uniform(-1, 1) * amplitude * scale:.3g}")
                         for scale in (1, 1, rate, rate)]
                rows = list(pendulum.trusted_crossings(model, state))
            case = len(starts) + 1
            starts.append([case, *model, *state])
            crossings += [[case, n, *row, TOLERANCE] for n, row in enumerate(rows, 1)]
    write("upper-starts.csv",
          "case mass1 mass2 length1 length2 gravity theta1 theta2 omega1 omega2", starts)
    write("upper-crossings.csv", "case n t theta2 L1 L2 tolerance", crossings)


if __name__ == "__main__":
    main()
