"""Heavy ball on logistic regression with 100,000 x 100 features, on all rows at each step."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from bench import mom
from bench.contest import Answer, Contest, Side, pin_to_one_core
from bench.samples import Array, classification

ROWS, DIM = 100_000, 100
RIDGE, BETA = 0.01, 0.9
ALPHA, STEPS = 1.0, 40


def loss(features: Array, labels: Array, x: Array) -> Answer:
    return [float(np.logaddexp(0, -labels * (features @ x)).mean() + RIDGE / 2 * (x @ x))]


def with_numpy(features: Array, labels: Array) -> Answer:
    x, velocity = np.zeros(DIM), np.zeros(DIM)
    for _ in range(STEPS):
        weights = labels / (1 + np.exp(labels * (features @ x)))
        velocity = BETA * velocity + RIDGE * x - weights @ features / ROWS
        x -= ALPHA * velocity
    return loss(features, labels, x)


def contests() -> Iterator[Contest]:
    features, labels, path = classification(ROWS, DIM)
    for one_core in (False, True):
        if one_core:
            pin_to_one_core()
        with (
            threadpool_limits(1 if one_core else None),
            mom.script("logistic.mom", file=str(path), steps=STEPS, alpha=ALPHA) as work,
        ):
            yield Contest(
                "Logistic 100,000 x 100, per full-batch step",
                Side("Mom", work, STEPS),
                [Side("NumPy", partial(with_numpy, features, labels), STEPS, 2)],
            )
