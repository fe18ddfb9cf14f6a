"""Logistic regression with a ridge, on batches of 32 sparse rows of 20 entries each."""

import math
from collections.abc import Iterator
from functools import partial

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.datasets import dump_svmlight_file
from sklearn.linear_model import SGDClassifier

from bench import mom
from bench.contest import Answer, Contest, Side, pin_to_one_core
from bench.samples import Array

ROWS, ENTRIES, BATCH, EPOCHS = 100_000, 20, 32, 16
STEPS = EPOCHS * ROWS // BATCH
RIDGE, ALPHA, BETA = 1e-5, 1.0, 0.9

type Indices = NDArray[np.uint32]


def sample(dim: int) -> tuple[csr_array, Array]:
    random = np.random.default_rng(1)
    gaps = np.sort(random.integers(0, dim - ENTRIES + 1, (ROWS, ENTRIES)))
    columns = (gaps + np.arange(ENTRIES)).ravel().astype(np.int32)
    entries = (random.standard_normal(ROWS * ENTRIES) / math.sqrt(ENTRIES)).round(6)
    starts = ENTRIES * np.arange(ROWS + 1, dtype=np.int32)
    features = csr_array((entries, columns, starts), shape=(ROWS, dim))
    margins = features @ random.standard_normal(dim) + 0.5 * random.standard_normal(ROWS)
    return features, np.where(margins > 0, 1.0, -1.0)


def loss(features: csr_array, labels: Array, x: Array) -> Answer:
    return [np.logaddexp(0, -labels * (features @ x)).mean() + RIDGE / 2 * x @ x]


@numba.njit(fastmath=True)
def descend(
    starts: Indices,
    columns: Indices,
    entries: Array,
    labels: Array,
    dim: int,
    random: np.random.Generator,
) -> Array:
    """Keeps x as a number times a vector, so that the ridge changes only the number."""
    x, scale = np.zeros(dim), 1.0
    rows, margins = np.empty(BATCH, np.uint64), np.empty(BATCH)
    for _ in range(STEPS):
        for at in range(BATCH):
            rows[at] = random.random() * ROWS
        for at, row in enumerate(rows):
            margin = 0.0
            for j in range(starts[row], starts[row + 1]):
                margin += entries[j] * x[columns[j]]
            margins[at] = scale * margin * labels[row]
        scale *= 1 - ALPHA * RIDGE
        for at, row in enumerate(rows):
            weight = ALPHA * labels[row] / (scale * BATCH * (1 + math.exp(margins[at])))
            for j in range(starts[row], starts[row + 1]):
                x[columns[j]] += weight * entries[j]
    return x * scale


@numba.njit(fastmath=True)
def roll(
    starts: Indices,
    columns: Indices,
    entries: Array,
    labels: Array,
    dim: int,
    random: np.random.Generator,
) -> Array:
    """The heavy ball. An entry and its velocity catch up through a table of matrix powers."""
    alpha = ALPHA * (1 - BETA)
    idle = np.array([[1 - alpha * RIDGE, BETA], [-alpha * RIDGE, BETA]])
    powers = np.empty((STEPS + 1, 2, 2))
    powers[0] = np.eye(2)
    for n in range(STEPS):
        for i in range(2):
            for j in range(2):
                powers[n + 1, i, j] = idle[i, 0] * powers[n, 0, j] + idle[i, 1] * powers[n, 1, j]
    states = np.zeros((dim, 3))

    def catch_up(column: int, step: int) -> None:
        x, velocity, n = states[column, 0], states[column, 1], np.uint64(step - states[column, 2])
        states[column, 0] = powers[n, 0, 0] * x + powers[n, 0, 1] * velocity
        states[column, 1] = powers[n, 1, 0] * x + powers[n, 1, 1] * velocity
        states[column, 2] = step

    rows, margins = np.empty(BATCH, np.uint64), np.empty(BATCH)
    for step in range(STEPS):
        for at in range(BATCH):
            rows[at] = random.random() * ROWS
        for at, row in enumerate(rows):
            margin = 0.0
            for j in range(starts[row], starts[row + 1]):
                catch_up(columns[j], step)
                margin += entries[j] * states[columns[j], 0]
            margins[at] = margin * labels[row]
        for at, row in enumerate(rows):
            weight = alpha * labels[row] / (BATCH * (1 + math.exp(margins[at])))
            for j in range(starts[row], starts[row + 1]):
                catch_up(columns[j], step + 1)
                states[columns[j], 0] += weight * entries[j]
                states[columns[j], 1] += weight * entries[j]
    for column in range(dim):
        catch_up(column, STEPS)
    return states[:, 0].copy()


def with_numba(features: csr_array, labels: Array, *, momentum: bool) -> Answer:
    # Unsigned indices spare Numba the test for a negative one.
    starts, columns = features.indptr.view(np.uint32), features.indices.view(np.uint32)
    loop = roll if momentum else descend
    random = np.random.default_rng(1)
    x = loop(starts, columns, features.data, labels, features.shape[1], random)
    return loss(features, labels, x)


def with_scikit_learn(features: csr_array, labels: Array) -> Answer:
    """It has no batches, so it takes 32 steps of one row, each 32 times as short."""
    model = SGDClassifier(
        "log_loss",
        alpha=RIDGE,
        fit_intercept=False,
        max_iter=EPOCHS,
        tol=None,
        learning_rate="constant",
        eta0=ALPHA / BATCH,
        random_state=1,
    )
    return loss(features, labels, model.fit(features, labels).coef_[0])


def contests() -> Iterator[Contest]:
    pin_to_one_core()
    for dim in (10_000, 100_000):
        features, labels = sample(dim)
        path = str(mom.SCRATCH / f"sparse-{dim}.svm")
        dump_svmlight_file(features, labels, path, zero_based=False)
        for name, beta in (("SGD", 0.0), ("heavy ball", BETA)):
            loop = partial(with_numba, features, labels, momentum=beta > 0)
            peers = [Side("Numba", loop, STEPS)]
            if beta == 0:
                peers.append(
                    Side("SGDClassifier", partial(with_scikit_learn, features, labels), STEPS, 1)
                )
            with mom.script(
                "sparse.mom", file=path, dim=dim, steps=STEPS, alpha=ALPHA * (1 - beta), beta=beta
            ) as work:
                yield Contest(
                    f"Sparse logistic, {dim:,} features, per {name} step of 32 rows",
                    Side("Mom", work, STEPS),
                    peers,
                    # The sides draw different rows, and end at nearly the same loss.
                    tolerance=0.01,
                )
