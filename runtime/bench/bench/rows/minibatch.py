"""The logistic row's problem, on 32 random rows at each step."""

import math
from collections.abc import Iterator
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


@numba.njit(fastmath=True)
def descend(features: Array, labels: Array, random: np.random.Generator) -> Array:
    x, velocity = np.zeros(DIM), np.zeros(DIM)
    rows, margins = np.empty(BATCH, np.uint64), np.empty(BATCH)
    for _ in range(STEPS):
        for column in range(DIM):
            velocity[column] = BETA * velocity[column] + RIDGE * x[column]
        # Separate passes let the processor fetch several rows from memory at once.
        for at in range(BATCH):
            rows[at] = random.random() * ROWS
        for at, row in enumerate(rows):
            margin = 0.0
            for column in range(DIM):
                margin += features[row, column] * x[column]
            margins[at] = margin * labels[row]
        for at, row in enumerate(rows):
            weight = labels[row] / (BATCH * (1 + math.exp(margins[at])))
            for column in range(DIM):
                velocity[column] -= weight * features[row, column]
        for column in range(DIM):
            x[column] -= ALPHA * velocity[column]
    return x


def with_numba(features: Array, labels: Array) -> Answer:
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
    with mom.script("logistic.mom", file=str(path), steps=STEPS, alpha=ALPHA, batch=BATCH) as work:
        yield Contest(
            "Logistic 100,000 x 100, per minibatch step of 32",
            Side("Mom", work, STEPS),
            [
                Side("Numba", partial(with_numba, features, labels), STEPS, 1),
                Side("torch.optim.SGD", partial(with_torch, features, labels), TORCH_STEPS, 50),
            ],
            # The sides draw different rows, and all end near the least loss.
            tolerance=0.01,
        )
