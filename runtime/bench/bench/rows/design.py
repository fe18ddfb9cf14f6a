"""The fastest tuning of a user's method with five parameters, on 20 eigenvalues."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import OptimizeResult, differential_evolution

from bench import mom
from bench.contest import Answer, Contest, Side, pin_to_one_core

REPEATS, TOLERANCE = 2, 1e-6
EIGENVALUES = np.geomspace(1, 100, 20)
RANGES = [(1e-3, 0.1), (0, 2), (-1, 1), (-1, 1), (-1, 1)]

type Array = NDArray[np.float64]


def rates(population: Array) -> Array:
    """One call of `eigvals` takes the companion matrices of all members and modes."""
    alpha, beta, gamma, nu, xi = population[:, :, None]
    step = alpha * EIGENVALUES
    matrices = np.zeros((*step.shape, 3, 3))
    matrices[..., 0, 0] = 1 + beta - step * (1 + nu)
    matrices[..., 0, 1] = gamma - beta - step * (xi - nu)
    matrices[..., 0, 2] = step * xi - gamma
    matrices[..., 1, 0] = matrices[..., 2, 1] = 1
    return np.asarray(np.abs(np.linalg.eigvals(matrices)).max(axis=(1, 2)))


def with_evolution(goal: float) -> Answer:
    """It is told Mom's value, and stops as soon as it is within the tolerance of that."""

    def has_arrived(intermediate_result: OptimizeResult) -> bool:
        return bool(intermediate_result.fun <= goal * (1 + TOLERANCE))

    found = differential_evolution(
        rates,
        RANGES,
        vectorized=True,
        updating="deferred",
        polish=False,
        tol=0,
        rng=0,
        callback=has_arrived,
    )
    return [found.fun]


def contests() -> Iterator[Contest]:
    pin_to_one_core()
    with mom.script("design.mom", repeats=REPEATS) as work:
        (goal,) = work()
        yield Contest(
            "`design` of a user's method, five parameters, d = 20",
            Side("Mom", work, REPEATS),
            [Side("SciPy's differential evolution", lambda: with_evolution(goal), 1, 5)],
            tolerance=TOLERANCE,
        )
