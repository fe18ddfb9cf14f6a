"""The mean last loss of 64 paths of the minibatch row's method, on small data and on large."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from bench import mom
from bench.contest import Answer, Contest, Side, pin_to_one_core
from bench.rows.logistic import RIDGE
from bench.rows.minibatch import Descent, descent
from bench.samples import Array, classification

PATHS = 64

# Rows, features, rows in a batch and steps.
SIZES = [(600, 30, 16, 10_000), (100_000, 100, 32, 4000)]


def with_numba(descend: Descent, features: Array, labels: Array) -> Answer:
    random = np.random.Generator(np.random.SFC64(1))
    ends = np.array([descend(features, labels, random) for _ in range(PATHS)])
    losses = np.log1p(np.exp(ends @ features.T * -labels))
    return [float(losses.mean() + RIDGE / 2 * np.vdot(ends, ends) / PATHS)]


def contests() -> Iterator[Contest]:
    pin_to_one_core()
    threadpool_limits(1)
    for rows, dim, batch, steps in SIZES:
        features, labels, path = classification(rows, dim)
        peer = partial(with_numba, descent(rows, dim, batch, steps), features, labels)
        size = {"batch": batch, "paths": PATHS, "steps": steps}
        with mom.script("minibatch_ensemble.mom", file=str(path), **size) as work:
            yield Contest(
                f"Logistic {rows:,} x {dim} by {batch} rows, per path and step of {PATHS} paths",
                Side("Mom", work, PATHS * steps),
                [Side("Numba", peer, PATHS * steps, 2)],
                # The sides draw different rows.
                tolerance=0.002,
            )
