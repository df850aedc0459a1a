"""Rigid arms beside point masses."""

from programs import CORES, measure

# The second has every term of a rigid arm, yet moves as the first does, in the same steps.
MODELS = {"Point masses": [],
          "Arms that are nearly points": ["--center1", 0.999999, "--inertia2", 1e-6],
          "Uniform bars": ["--shape", "bars"]}


def compare(command, crossings, rounds):
    """The rows of a table. The rounds alternate, so that a slow spell hits every model."""
    times = [[measure([*command, *model], cores=CORES[-1:]).cpu for model in MODELS.values()]
             for _ in range(rounds)]
    best = [min(column) for column in zip(*times)]
    return [[name, f"{crossings / time:,.0f}", f"{best[0] / time:.2f}×"]
            for name, time in zip(MODELS, best)]
