"""Measures of a method with three past iterates, over many eigenvalues at once."""

import numpy as np

from bench.samples import Array
from bench.survey.peers import Peer

ALPHA, BETA, GAMMA = 0.005, 0.6, 0.1


def _transitions(eigenvalues: Array) -> Array:
    matrices = np.tile(
        [[1 + BETA, GAMMA - BETA, -GAMMA], [1, 0, 0], [0, 1, 0]], (len(eigenvalues), 1, 1)
    )
    matrices[:, 0, 0] -= ALPHA * eigenvalues
    return matrices


def _rate(eigenvalues: Array) -> object:
    return abs(np.linalg.eigvals(_transitions(eigenvalues))).max()


def _h2_squared(eigenvalues: Array) -> object:
    """Solves each eigenvalue's Lyapunov equation as nine linear equations."""
    matrices = _transitions(eigenvalues)
    kronecker = np.einsum("nij,nkl->nikjl", matrices, matrices).reshape(-1, 9, 9)
    variances = np.linalg.solve(np.eye(9) - kronecker, ALPHA**2 * np.eye(9)[0])[:, 0]
    return eigenvalues @ variances / 2


PEERS = {
    "spectrum_deep_rate": Peer("NumPy", _rate, lambda case: case.given.eigenvalues),
    "spectrum_deep_h2": Peer("NumPy", _h2_squared, lambda case: case.given.eigenvalues),
}
