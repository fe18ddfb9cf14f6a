"""Runs and ensembles whose arrays are large enough for NumPy to be at its best."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from bench.samples import Array
from bench.survey.peers import Case, Peer
from bench.survey.peers.problems import sparse_matrix

ENSEMBLE_STEPS = 500


def _nesterov(
    grad: Callable[[Array], Array], x: Array, alpha: float, beta: float, steps: int
) -> Array:
    previous = x.copy()
    for _ in range(steps):
        previous -= x
        previous *= -beta
        previous += x
        step = grad(previous)
        step *= alpha
        previous -= step
        x, previous = previous, x
    return x


def _tuned(case: Case) -> tuple[float, float]:
    root = np.sqrt(case.given.p.kappa)
    return 1 / case.given.p.L, (root - 1) / (root + 1)


def _diagonal(eigenvalues: Array) -> Array:
    return _nesterov(lambda x: eigenvalues * x, np.ones(len(eigenvalues)), 0.01, 9 / 11, 100)


def _dense_input(case: Case) -> tuple[Array, float, float, int]:
    problem = case.given.p
    matrix = np.array([problem.grad(unit) for unit in np.eye(problem.dim)])
    return matrix, *_tuned(case), int(case.given.n)


def _dense(given: tuple[Array, float, float, int]) -> Array:
    matrix, alpha, beta, steps = given
    return _nesterov(matrix.dot, np.ones(len(matrix)), alpha, beta, steps)


def _sparse(matrix: sparse.csr_array) -> object:
    x = _nesterov(matrix.dot, np.ones(matrix.shape[0]), 0.1, 0.9, 50)
    return x @ matrix @ x / 2


def _regression(rows: int, dim: int) -> Callable[[Case], tuple[Array, Array, int]]:
    def make(case: Case) -> tuple[Array, Array, int]:
        data = case.mom.synthetic_regression(rows, dim)
        return data.features, data.targets, case.n

    return make


def _wide(given: tuple[Array, Array, int]) -> Array:
    features, targets, steps = given
    x = np.zeros(features.shape[1])
    for _ in range(steps):
        x -= (1e-3 / len(targets) * (features @ x - targets)) @ features
    return x


def _ensemble(product: Callable[[Array], Array], shape: tuple[int, int], *tuning: float) -> object:
    random = np.random.Generator(np.random.SFC64(1))

    def grad(x: Array) -> Array:
        noise = random.standard_normal(shape)
        noise *= shape[1] ** -0.5
        noise += product(x)
        return noise

    alpha, beta = tuning
    x = _nesterov(grad, np.ones(shape), alpha, beta, ENSEMBLE_STEPS)
    return np.vdot(x, product(x)) / (2 * len(x))


def _ensemble_large(given: tuple[Array, int]) -> object:
    eigenvalues, paths = given
    return _ensemble(lambda x: eigenvalues * x, (paths, len(eigenvalues)), 0.01, 9 / 11)


def _ensemble_dense(given: tuple[Array, float, float, int]) -> object:
    matrix, alpha, beta, paths = given
    return _ensemble(lambda x: x @ matrix, (paths, len(matrix)), alpha, beta)


PEERS = {
    "run_large": Peer("NumPy", _diagonal, lambda case: case.given.eigenvalues),
    "run_dense": Peer("NumPy", _dense, _dense_input, None),
    "run_sparse": Peer("SciPy", _sparse, sparse_matrix),
    "run_wide": Peer("NumPy", _wide, _regression(100, 3001)),
    "ensemble_large": Peer(
        "NumPy", _ensemble_large, lambda case: (case.given.p.eigenvalues, int(case.given.n)), None
    ),
    "ensemble_dense": Peer("NumPy", _ensemble_dense, _dense_input, None),
}
