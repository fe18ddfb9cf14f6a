"""Datasets from what pandas, SciPy and NumPy hold, beside scikit-learn's reading of the same."""

from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import LabelEncoder, OneHotEncoder

import mom

TARGETS = [1.0, 2.0, 4.0, 8.0]


@pytest.mark.parametrize(
    "column",
    [
        pd.Series([True, False, True, True]),
        pd.Series([True, None, False, True], dtype="boolean"),
        pd.Series([1, None, 3, 7], dtype="Int64"),
        pd.Series([1, 2, 3, 7], dtype="UInt8"),
        pd.Series([0.1, None, 3, 7], dtype="Float32"),
        pd.Series([0.1, np.nan, 3, 7], dtype="float32"),
        pd.Series([0, 0, 3, np.nan], dtype=pd.SparseDtype(float, 0)),
        pd.Series([np.True_, pd.NA, Decimal("2.5"), np.float32(0.1)], dtype=object),
        pd.Series([1, None, np.nan, 2], dtype=object),
    ],
    ids=lambda column: str(column.dtype),
)
def test_numbers_and_their_missing_values(column: Any) -> None:
    frame = pd.DataFrame({"a": column, "b": TARGETS})
    plain = [[np.nan if pd.isna(cell) else float(cell) for cell in frame[name]] for name in frame]
    expected = SimpleImputer().fit_transform(np.transpose(plain))
    for features in (frame, frame.to_numpy()):
        assert mom.dataset(features, TARGETS, missing="mean").features == pytest.approx(expected)
    assert mom.dataset(frame, TARGETS, missing="drop").rows == len(frame.dropna())


@pytest.mark.parametrize(
    "labels",
    [
        ["b", "a", "c", "b"],
        [30, 4, 200, 4],
        ["b", None, "a", "b"],
        [3, 1, None, 3],
        [True, False] * 2,
        [10**15 + 1, 10**15 + 2, 10**15 + 3, 10**15 + 1],
        [2**60 + 1, 2**60 + 2, 2**60 + 3, 2**60 + 1],
    ],
    ids=str,
)
def test_a_categorical_column_becomes_indicators(labels: list[Any]) -> None:
    frame = pd.DataFrame({"kind": pd.Categorical(labels), "y": TARGETS})
    encoder = OneHotEncoder(sparse_output=False)
    expected = encoder.fit_transform(frame.dropna()[["kind"]])
    train = mom.dataset(frame, target="y", missing="drop")
    assert train.features.tolist() == expected.tolist()
    test = mom.dataset(frame[:1], like=train)
    assert test.features.tolist() == encoder.transform(frame[:1][["kind"]]).tolist()


@pytest.mark.parametrize("dtype", [object, "string"])
def test_words_are_categories_when_asked(dtype: Any) -> None:
    frame = pd.DataFrame({"kind": pd.Series(["b", None, "a", "b"], dtype=dtype)})
    data = mom.dataset(frame, TARGETS, categories=["kind"], missing="drop")
    assert data.features.tolist() == [[0, 1], [1, 0], [0, 1]]
    with pytest.raises(mom.Error, match="categories"):
        mom.dataset(frame, TARGETS)


def test_bins_dates_and_other_objects() -> None:
    days = pd.to_datetime(["2020-01-02", None, "2020-01-03", "2020-01-03"])
    frame = pd.DataFrame({"bin": pd.cut(TARGETS, [0, 3, 9]), "day": days})
    assert mom.dataset(frame, TARGETS, features=["bin"]).features[:, 0].tolist() == [1, 1, 0, 0]
    assert mom.eval("t -> t.day")(frame)[:2] == ["2020-01-02", None]
    with pytest.raises(TypeError, match="in the column 'set': Mom cannot take a set"):
        mom.dataset(frame.assign(set=[{1}] * 4), TARGETS)


def test_a_day_is_one_label_whichever_type_holds_it() -> None:
    days = pd.Series(pd.to_datetime(["2020-01-02", None]))
    timed = pd.Series(pd.to_datetime(["2020-01-02 00:00", None, "2020-01-02 12:00"]))
    same = mom.eval("t -> t.day")
    for column in (days.dt.date, days.dt.to_period("D"), days.astype("category"), timed):
        assert same(pd.DataFrame({"day": column}))[:2] == ["2020-01-02", None]
    assert same(pd.DataFrame({"day": timed}))[2] == "2020-01-02 12:00:00"


@pytest.mark.parametrize("dtype", [None, "category", object])
@pytest.mark.parametrize("labels", [["b", "a", "c", "b"], [30, 4, 200, 4]], ids=str)
def test_a_series_of_labels(labels: list[Any], dtype: Any) -> None:
    series = pd.Series(labels, dtype=dtype, index=[9, 2, 5, 0])
    for targets in (series, series.to_frame(), series.array):
        data = mom.dataset(np.eye(4), targets)
        assert list(data.classes) == LabelEncoder().fit(series).classes_.tolist()
        read = [data.classes[int(y)] for y in data.targets] if "a" in labels else data.targets
        assert list(read) == labels


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok", "dense"])
def test_float32_fits_as_in_scikit_learn(form: str) -> None:
    random = np.random.default_rng(0)
    dense = (random.normal(size=(20, 3)) * (random.random((20, 3)) < 0.6)).astype(np.float32)
    targets = random.normal(size=(20, 1)).astype(np.float32)
    features = dense if form == "dense" else scipy.sparse.coo_matrix(dense).asformat(form)
    fit = LinearRegression().fit(dense.astype(float), targets.astype(float))
    found = mom.least_squares(mom.dataset(features, targets, intercept=True)).minimizer
    assert found == pytest.approx([*fit.coef_[0], *fit.intercept_], rel=1e-9)
