"""Vectors, matrices and tables."""

import numpy as np
import pandas as pd
from scipy import sparse, special

from bench.samples import Array
from bench.survey.peers import Case, Peer


def _arithmetic(x: Array) -> Array:
    square = x * x
    return (2 * x + 1) / (square - np.pi) - square * x + x % 0.3


def _rounding(x: Array) -> object:
    return abs(x) + np.sign(x) + np.floor(x) + np.ceil(x) + x.round(2) + np.maximum(x, 0.2)


def _making_vectors(n: int) -> object:
    return np.arange(float(n)) + np.linspace(0, 1, n) + np.logspace(0, 1, n) + np.full(n, np.nan)


def _reductions(x: Array) -> list[object]:
    return [len(x), x.sum(), x.mean(), x.min(), x.max(), np.linalg.norm(x), abs(x).sum(), x @ x]


def _statistics(x: Array) -> list[object]:
    return [x.std(), np.quantile(x, 0.3), x.cumsum()[-1], x.argmin(), x.argmax()]


def _masks(x: Array) -> list[object]:
    inside = np.where((x > 0.1) & (x < 0.9), x, 0)
    return [x[x > 0.5].sum(), inside.sum(), (x > 1).any(), (x > 0).all(), np.count_nonzero(x < 0.5)]


def _short_vectors(n: int) -> object:
    matrix, target = np.array([[2.0, 1], [1, 3]]), np.array([1.0, 2])
    return sum(np.linalg.norm(matrix @ (i, 1) - target) for i in range(n))


def _matrix_axes(a: Array) -> object:
    return a.sum(0) + a.mean(1) + a.max(0) + a.diagonal() + a[:, 1] + a @ a[0] + a[0] @ a


def _sparse_algebra(x: Array) -> object:
    diagonal = sparse.diags_array(x, format="csr")
    return (diagonal.T @ diagonal + 2 * sparse.eye_array(len(x), format="csr")) @ x


def data_frame(case: Case) -> pd.DataFrame:
    return pd.DataFrame(case.given)


def _table_sorting(table: pd.DataFrame) -> list[object]:
    return [table.sort_values(key, kind="stable").k.iloc[0] for key in ("value", "group")]


def _table_selecting(table: pd.DataFrame) -> int:
    return len(pd.concat([table[table.value > 0], table[table.group == "g1"], table[::-1]]))


PEERS = {
    "arithmetic": Peer("NumPy", _arithmetic),
    "rounding": Peer("NumPy", _rounding),
    "exponentials": Peer(
        "SciPy", lambda x: np.exp(x) + np.expm1(x) + special.expit(x) + np.logaddexp(0, x) + x**x
    ),
    "logarithms": Peer(
        "NumPy", lambda x: np.sqrt(x) + np.log(x) + np.log1p(x) + np.log2(x) + np.log10(x)
    ),
    "angles": Peer(
        "NumPy", lambda x: np.sin(x) + np.cos(x) + np.tan(x) + np.sinh(x) + np.cosh(x) + np.tanh(x)
    ),
    "inverse_angles": Peer(
        "NumPy", lambda x: np.asin(x) + np.acos(x) + np.atan(x) + np.atan2(x, 0.5)
    ),
    "making_vectors": Peer("NumPy", _making_vectors, lambda case: case.n),
    "reductions": Peer("NumPy", _reductions),
    "statistics": Peer("NumPy", _statistics),
    "masks": Peer("NumPy", _masks),
    "slices": Peer(
        "NumPy", lambda x: np.concatenate([x[:0:-1], x[::2], x[(x * len(x)).astype(np.intp)]])
    ),
    "sorting": Peer("NumPy", np.sort),
    "short_vectors": Peer("NumPy", _short_vectors, lambda case: case.n),
    "table_sorting": Peer("pandas", _table_sorting, data_frame),
    "table_selecting": Peer("pandas", _table_selecting, data_frame),
    "matrix_entries": Peer("NumPy", lambda a: a.T + a * a[0]),
    "matrix_axes": Peer("NumPy", _matrix_axes),
    "matrix_product": Peer("NumPy", lambda a: a @ a),
    "matrix_solving": Peer("NumPy", lambda a: np.linalg.solve(a, a[0])),
    "matrix_inverse": Peer("NumPy", np.linalg.inv),
    "sparse_algebra": Peer("SciPy", _sparse_algebra),
}
