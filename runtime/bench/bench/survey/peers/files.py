"""Reading, preparing and saving data."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import io
from sklearn.datasets import load_svmlight_file
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler, add_dummy_feature

from bench.samples import Array
from bench.survey.library import FOLDER
from bench.survey.peers import Peer
from bench.survey.peers.core import data_frame
from bench.survey.peers.problems import arrays


def _numbers(path: str) -> Array:
    return np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2)


def _split(data: tuple[Any, Any]) -> int:
    train, test, _, _ = train_test_split(*data, test_size=0.2, random_state=0)
    scaler = StandardScaler(copy=False).fit(train)
    scaler.transform(test)
    return len(scaler.transform(train))


def _dataset(path: str) -> object:
    return add_dummy_feature(StandardScaler().fit_transform(_numbers(path)[:, 1:])).shape[1]


def _categories(table: pd.DataFrame) -> object:
    return pd.get_dummies(table[["k", "group"]], dtype=float).to_numpy().shape[1]


PEERS = {
    "csv_tall": Peer("pandas", lambda path: len(pd.read_csv(path))),
    "csv_wide": Peer("NumPy", lambda path: len(_numbers(path))),
    "csv_text": Peer("pandas", lambda path: len(pd.read_csv(path))),
    "csv_gzip": Peer("pandas", lambda path: len(pd.read_csv(path))),
    "csv_bzip2": Peer("pandas", lambda path: len(pd.read_csv(path))),
    "csv_xz": Peer("pandas", lambda path: len(pd.read_csv(path))),
    "dataset_split": Peer("scikit-learn", _split, arrays),
    "dataset_categories": Peer("pandas", _categories, data_frame),
    "csv_dataset": Peer("scikit-learn", _dataset),
    "libsvm": Peer("scikit-learn", lambda path: load_svmlight_file(path)[0].shape[1]),
    "matrix_market": Peer("SciPy", lambda path: io.mmread(path, spmatrix=False).tocsr().shape[0]),
    "save_csv": Peer(
        "pandas", lambda table: table.to_csv(FOLDER / "peer.csv", index=False), data_frame, None
    ),
    "save_json": Peer(
        "pandas",
        lambda table: table.to_json(FOLDER / "peer.json", orient="records", double_precision=15),
        data_frame,
        None,
    ),
    "save_matrix": Peer(
        "NumPy", lambda a: np.savetxt(FOLDER / "peer.csv", a, "%.17g", ","), tolerance=None
    ),
}
