"""Data that both sides read."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench.mom import SCRATCH

type Array = NDArray[np.float64]


def classification(rows: int, dim: int) -> tuple[Array, Array, Path]:
    """Features, labels of +1 and -1, and a CSV file that holds exactly the same numbers."""
    random = np.random.default_rng(1)
    features = random.standard_normal((rows, dim)).round(6)
    margins = features @ random.standard_normal(dim) / np.sqrt(dim)
    labels = np.where(margins + 0.5 * random.standard_normal(rows) > 0, 1.0, -1.0)
    return features, labels, _saved(f"classification-{rows}-{dim}", features, labels)


def classes(rows: int, dim: int, count: int) -> tuple[Array, NDArray[np.int64], Path]:
    """Features, noisy labels from 0 to count - 1, and a CSV file that holds the same numbers."""
    random = np.random.default_rng(1)
    features = random.standard_normal((rows, dim)).round(6)
    scores = features @ random.standard_normal((dim, count)) / np.sqrt(dim)
    labels = np.argmax(scores + 0.5 * random.standard_normal((rows, count)), axis=1)
    return features, labels, _saved(f"classes-{rows}-{dim}-{count}", features, labels)


def _saved(name: str, features: Array, labels: Array | NDArray[np.int64]) -> Path:
    path = SCRATCH / f"{name}.csv"
    header = ",".join(["y", *(f"x{column}" for column in range(features.shape[1]))])
    table = np.column_stack([labels, features])
    np.savetxt(path, table, fmt="%.6f", delimiter=",", header=header, comments="")
    return path
