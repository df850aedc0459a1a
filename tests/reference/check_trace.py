"""Prints the trace of a default pendulum's orbit through theta1 = 0, independently of the product.

Usage: check_trace.py ENERGY L1 DURATION

Integrates the angles by the classical Runge-Kutta method, and differentiates by a complex step.
"""

import sys

import numpy as np

STEPS = 6000
NUDGE = 1e-20


def rates(state: np.ndarray) -> np.ndarray:
    theta1, theta2, omega1, omega2 = state
    sin, cos = np.sin(theta1 - theta2), np.cos(theta1 - theta2)
    upper = -omega2**2 * sin - 2 * np.sin(theta1)
    lower = omega1**2 * sin - np.sin(theta2)
    mass = 1 + sin**2
    return np.array([omega1, omega2, (upper - cos * lower) / mass,
                     (2 * lower - cos * upper) / mass])


def advance(state: np.ndarray, step: float) -> np.ndarray:
    first = rates(state)
    second = rates(state + step / 2 * first)
    third = rates(state + step / 2 * second)
    fourth = rates(state + step * third)
    return np.asarray(state + step / 6 * (first + 2 * second + 2 * third + fourth))


def main() -> None:
    energy, momentum, duration = map(float, sys.argv[1:])
    omega2 = np.sqrt(4 * energy - momentum**2)
    start = np.array([0, 0, (momentum - omega2) / 2, omega2])
    state = start[:, None] + 1j * NUDGE * np.eye(4)
    for _ in range(STEPS):
        state = advance(state, duration / STEPS)
    # Two of the flow's four multipliers are 1.
    print("trace", np.trace(state.imag) / NUDGE - 2, "gap", abs(state.real[:, 0] - start).max())


if __name__ == "__main__":
    main()
