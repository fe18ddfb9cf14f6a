"""The least average-case amplification of any GMM tuning, at each of 200 speeds."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from bench import mom
from bench.contest import Answer, Contest, Side, pin_to_one_core

POINTS, REPEATS, RESTARTS = 200, 10, 4
MODES = (0.01, 1.0)
"""The eigenvalues over L. The unknowns are alpha L, beta and alpha nu L."""

type Vector = NDArray[np.float64]


def log_h2_squared(unknowns: Vector) -> float:
    step, beta, lead = unknowns.tolist()
    total = 0.0
    for mode in MODES:
        c = beta - lead * mode
        room = 2 * (1 - c) * (2 * (1 + c) - step * mode)
        if not (step > 0 and c < 1 and room > 0):
            return 1e3
        total += 0.01 * step * (1 + c) / room
    return math.log(total)


def polytope(rate: float) -> tuple[Vector, Vector]:
    """The rate is at most the given one where matrix @ unknowns + offsets >= 0."""
    rows, offsets = [], []
    for mode in MODES:
        c, b = np.array([0, 1, -mode]), np.array([-mode, 1, -mode])
        rows += [-c, c - rate * b, c + rate * b]
        offsets += [rate * rate, rate * rate - rate, rate * rate + rate]
    return np.array(rows), np.array(offsets)


def least(rate: float, starts: list[Vector]) -> tuple[float, Vector]:
    matrix, offsets = polytope(rate)
    faces = {"type": "ineq", "fun": lambda z: matrix @ z + offsets, "jac": lambda _: matrix}
    best = (math.inf, starts[0])
    for start in starts:
        found = minimize(log_h2_squared, start, method="SLSQP", constraints=faces, tol=1e-10)
        if found.fun < best[0] and (matrix @ found.x + offsets).min() > -1e-10:
            best = (found.fun, found.x)
    return best


def with_slsqp() -> Answer:
    """Each speed starts from its neighbour's optimum, and from random heavy balls of that speed."""
    random = np.random.default_rng(0)
    previous = np.array([3.3, 0.67, 0.0])
    values = []
    for efold in np.geomspace(5.6, 200, POINTS):
        rate = 1 - 1 / efold
        steps = random.uniform((1 - rate) ** 2 / MODES[0], (1 + rate) ** 2, RESTARTS)
        value, previous = least(rate, [previous, *(np.array([s, rate**2, 0]) for s in steps)])
        values.append(math.exp(value))
    return values


def contests() -> Iterator[Contest]:
    pin_to_one_core()
    with mom.script("frontier.mom", points=POINTS, repeats=REPEATS) as work:
        yield Contest(
            f"A {POINTS}-point GMM frontier",
            Side("Mom", work, REPEATS),
            [Side("SciPy SLSQP with restarts", with_slsqp, 1, 50)],
            tolerance=1e-6,
            lower_is_better=True,
        )
