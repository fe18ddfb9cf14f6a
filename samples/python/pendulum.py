"""Finds where a hanging chain of pendulums rests: mom run samples/python/pendulum.py

It needs no packages, so it runs on GraalPy as well as on CPython.
"""

import math
from collections.abc import Sequence

import mom

WEIGHTS = [4.0, 3.0, 2.0, 1.0]  # what hangs from each joint
PULL = 0.5  # a sideways force at the end


def energy(angles: Sequence[float]) -> float:
    pairs = zip(WEIGHTS, angles, strict=True)
    return -sum(weight * math.cos(angle) + PULL * math.sin(angle) for weight, angle in pairs)


def torques(angles: Sequence[float]) -> list[float]:
    pairs = zip(WEIGHTS, angles, strict=True)
    return [weight * math.sin(angle) - PULL * math.cos(angle) for weight, angle in pairs]


# At rest, each joint's stiffness is the length of its total force.
stiffness = [math.hypot(weight, PULL) for weight in WEIGHTS]
model = mom.quadratic(eigenvalues=stiffness)
print(mom.compare(model, [mom.gd_fastest, mom.polyak, mom.nesterov]))

chain = mom.objective(f=energy, grad=torques, start=[0.0] * len(WEIGHTS))
result = mom.run(chain, mom.polyak(model), tol=1e-10)
print(result.status, "after", result.steps, "steps")
for weight, angle in zip(WEIGHTS, result.x, strict=True):
    assert math.isclose(angle, math.atan2(PULL, weight), abs_tol=1e-9)
