"""A certified rate to 1e-6. Mom's time includes its exact check, and the peer makes none."""

import math
import warnings
from collections.abc import Iterator
from itertools import permutations

import cvxpy as cp
import numpy as np
from numpy.typing import NDArray

from bench import mom
from bench.contest import Answer, Contest, Side, pin_to_one_core

type Array = NDArray[np.float64]
type Tuning = tuple[float, float, float, float]
"""kappa, alpha L, beta and nu."""

REPEATS = 20
TOLERANCE = 1e-6
PAIRS = list(permutations(range(3), 2))


def tunings() -> list[Tuning]:
    def nesterov(kappa: float) -> Tuning:
        beta = (math.sqrt(kappa) - 1) / (math.sqrt(kappa) + 1)
        return kappa, 1, beta, beta

    root = math.sqrt(10)
    a = math.sqrt(50) * (math.sqrt(99) - 1) / 49
    return [
        *map(nesterov, (10, 100, 1000)),
        (100, 1.9, 0.81 / 1.1, 0.81 / 1.1 / 1.9),
        (10, 40 / (root + 1) ** 2, ((root - 1) / (root + 1)) ** 2, 0),
        (50, a**2, (1 - a / math.sqrt(50)) ** 2, 0),
    ]


class Model:
    """Mom's Lyapunov inequalities with one step of memory, compiled once for all tunings."""

    def __init__(self) -> None:
        self.square = cp.Parameter(nonneg=True)
        self.later = cp.Parameter((16, 9))
        self.facts = cp.Parameter((16, len(PAIRS)))
        self.margin = cp.Variable()
        matrix, weight = cp.Variable((3, 3), symmetric=True), cp.Variable()
        falls, stays = cp.Variable(len(PAIRS), nonneg=True), cp.Variable(len(PAIRS), nonneg=True)
        entries = cp.vec(matrix, order="C")
        now = np.kron(np.eye(4, 3), np.eye(4, 3)) @ entries
        values = np.array([np.eye(3)[i, :2] - np.eye(3)[j, :2] for i, j in PAIRS]).T
        first = self.square * now - self.later @ entries - self.facts @ falls
        second = now - self.facts @ stays
        self.problem = cp.Problem(
            cp.Maximize(self.margin),
            [
                cp.reshape(first, (4, 4), order="C") >> self.margin * np.eye(4),
                cp.reshape(second, (4, 4), order="C") >> self.margin * np.eye(4),
                cp.hstack([self.square * weight, -weight]) >= values @ falls,
                cp.hstack([weight, 0]) >= values @ stays,
                cp.trace(matrix) + cp.sum(falls) + cp.sum(stays) == 1,
            ],
        )

    def rate(self, tuning: Tuning) -> float:
        kappa, step, beta, nu = tuning
        q, unit = 1 / kappa, math.sqrt(kappa)
        x, move, *slopes = np.eye(4)
        y = unit * x + nu * move
        next_move = beta * move - step * (q * y + (1 - q) * slopes[0])
        next_x = x + next_move / unit
        points = [y, unit * next_x + nu * next_move, 0 * x]
        slopes.append(0 * x)
        later = np.array([next_x, next_move, slopes[1]]).T
        self.later.value = np.kron(later, later)
        self.facts.value = np.array(
            [convexity(points[i] - points[j], slopes[i], slopes[j]) for i, j in PAIRS]
        ).T
        # No method beats the triple momentum method's rate.
        low, high = 1 - 1 / unit, 1.0
        while high - low > TOLERANCE:
            middle = (low + high) / 2
            self.square.value = middle**2
            self.problem.solve(solver=cp.CLARABEL)
            margin = self.margin.value
            low, high = (low, middle) if margin is not None and margin > 0 else (middle, high)
        return high


def convexity(way: Array, slope: Array, base: Array) -> Array:
    form = -np.outer(base, way) - np.outer(slope - base, slope - base) / 2
    return np.ravel(form + form.T) / 2


def contests() -> Iterator[Contest]:
    pin_to_one_core()
    warnings.filterwarnings("ignore", "Solution may be inaccurate")
    model, cases = Model(), tunings()

    def with_cvxpy() -> Answer:
        return [model.rate(tuning) for tuning in cases]

    with mom.script("certify.mom", repeats=REPEATS) as work:
        yield Contest(
            "Certified rate to 1e-6",
            Side("Mom", work, len(cases) * REPEATS),
            [Side("cvxpy, Clarabel", with_cvxpy, len(cases), 4)],
            tolerance=3 * TOLERANCE,
        )
