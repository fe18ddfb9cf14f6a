"""The logistic row's problem, on 32 random rows at each step."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numba
import numpy as np
import torch

from bench import mom
from bench.contest import Answer, Contest, Side, pin_to_one_core
from bench.rows.logistic import BETA, DIM, RIDGE, ROWS, loss
from bench.samples import Array, classification

ALPHA, BATCH = 1e-3, 32
STEPS, TORCH_STEPS = 200_000, 6000

type Descent = Callable[[Array, Array, np.random.Generator], Array]


def descent(count: int, dim: int, batch: int, steps: int) -> Descent:
    """One path in Numba, compiled for its sizes. `count` is the number of rows in the data."""

    def descend(features: Array, labels: Array, random: np.random.Generator) -> Array:
        x, velocity = np.zeros(dim), np.zeros(dim)
        rows, margins = np.empty(batch, np.uint64), np.empty(batch)
        for _ in range(steps):
            for column in range(dim):
                velocity[column] = BETA * velocity[column] + RIDGE * x[column]
            # Separate passes let the processor fetch several rows from memory at once.
            for at in range(batch):
                rows[at] = random.random() * count
            for at, row in enumerate(rows):
                margin = 0.0
                for column in range(dim):
                    margin += features[row, column] * x[column]
                margins[at] = margin * labels[row]
            for at, row in enumerate(rows):
                weight = labels[row] / (batch * (1 + math.exp(margins[at])))
                for column in range(dim):
                    velocity[column] -= weight * features[row, column]
            for column in range(dim):
                x[column] -= ALPHA * velocity[column]
        return x

    compiled: Descent = numba.njit(descend, fastmath=True)
    return compiled


def with_numba(descend: Descent, features: Array, labels: Array) -> Answer:
    random = np.random.default_rng(1)
    return loss(features, labels, descend(features, labels, random))


def with_torch(features: Array, labels: Array) -> Answer:
    torch.manual_seed(1)
    inputs, classes = torch.from_numpy(features), torch.from_numpy((labels + 1) / 2)
    x = torch.zeros(DIM, dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.SGD([x], lr=ALPHA, momentum=BETA, weight_decay=RIDGE)
    for rows in torch.randint(ROWS, (TORCH_STEPS, BATCH)):
        optimizer.zero_grad()
        margins = inputs.index_select(0, rows) @ x
        torch.nn.functional.binary_cross_entropy_with_logits(margins, classes[rows]).backward()
        optimizer.step()
    return loss(features, labels, x.detach().numpy())


def contests() -> Iterator[Contest]:
    pin_to_one_core()
    torch.set_num_threads(1)
    features, labels, path = classification(ROWS, DIM)
    descend = descent(ROWS, DIM, BATCH, STEPS)
    with mom.script("logistic.mom", file=str(path), steps=STEPS, alpha=ALPHA, batch=BATCH) as work:
        yield Contest(
            "Logistic 100,000 x 100, per minibatch step of 32",
            Side("Mom", work, STEPS),
            [
                Side("Numba", partial(with_numba, descend, features, labels), STEPS, 1),
                Side("torch.optim.SGD", partial(with_torch, features, labels), TORCH_STEPS, 50),
            ],
            # The sides draw different rows, and all end near the least loss.
            tolerance=0.01,
        )
