"""Making a quadratic from a dense matrix and analysing it, beside its eigenvalues in NumPy."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from bench import mom
from bench.contest import Answer, Contest, Side
from bench.samples import Array


def correlations(dim: int) -> Array:
    place = np.arange(dim, dtype=np.float64)
    scales = 1 + 0.5 * np.sin(place * place)
    matrix: Array = np.outer(scales, scales) / (1 + np.abs(place[:, None] - place))
    return matrix


def long_run(matrix: Array) -> Answer:
    """The figures of gradient descent with the step size 1 / L."""
    values = np.linalg.eigvalsh(matrix)
    mu, smoothness = values[0], values[-1]
    return [mu, smoothness, smoothness / mu, (0.5 / (2 * smoothness - values)).sum()]


def from_start(matrix: Array) -> Answer:
    """Its gap ten steps after a start at all ones."""
    values, vectors = np.linalg.eigh(matrix)
    errors = vectors.sum(axis=0) * (1 - values / values[-1]) ** 10
    return [values @ errors**2 / 2]


def contests() -> Iterator[Contest]:
    for dim in (2000, 4096):
        with mom.script("dense.mom", dim=dim) as work:
            yield Contest(
                f"Analysis of a dense quadratic, d = {dim:,}",
                Side("Mom", work),
                [Side("NumPy's eigvalsh", partial(long_run, correlations(dim)), target=1)],
            )
    with mom.script("dense.mom", dim=2000, from_start=1) as work:
        yield Contest(
            "Its expected gap from a start, d = 2,000",
            Side("Mom", work),
            [Side("NumPy's eigh", partial(from_start, correlations(2000)))],
        )
