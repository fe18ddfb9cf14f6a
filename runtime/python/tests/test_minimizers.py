"""Prepared data and minimizers agree with scikit-learn's and SciPy's."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import lsq_linear, nnls
from sklearn.datasets import dump_svmlight_file
from sklearn.impute import SimpleImputer
from sklearn.linear_model import ElasticNet, Lasso, LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import mom

SHAPES = [(200, 8), (40, 300)]


def sample(rows: int, dim: int) -> tuple[Any, Any]:
    random = np.random.default_rng(rows)
    features = random.normal(1, 1, (rows, dim)) * (random.random((rows, dim)) < 0.6)
    return features, features @ random.normal(size=dim) + random.normal(5, 1, rows)


@pytest.fixture(params=["dense", "sparse"])
def solve(request: Any, tmp_path: Path) -> Any:
    def minimizer(problem: str, features: Any, targets: Any, intercept: bool = True) -> Any:
        path = str(tmp_path / "rows.svm")
        dump_svmlight_file(features, targets, path)
        read = f"read_libsvm(path, zero_based: true, dim: {features.shape[1]})"
        source = "X, y" if request.param == "dense" else read
        code = f"""
            param X = []
            param y = []
            param path = ""
            let data = dataset({source}, intercept: {str(intercept).lower()})
            {problem}.minimizer
        """
        return mom.eval(code, X=features, y=targets, path=path)

    return minimizer


def weights(model: Any) -> Any:
    return np.append(model.coef_, model.intercept_)


@pytest.mark.parametrize("shape", SHAPES)
def test_ridge(solve: Any, shape: tuple[int, int]) -> None:
    features, targets = sample(*shape)
    expected = weights(Ridge(alpha=0.3 * len(targets)).fit(features, targets))
    found = solve("least_squares(data, ridge: 0.3, free_intercept: true)", features, targets)
    np.testing.assert_allclose(found, expected, atol=1e-9)


@pytest.mark.parametrize("shape", SHAPES)
def test_lasso_and_elastic_net(solve: Any, shape: tuple[int, int]) -> None:
    features, targets = sample(*shape)
    exact = {"tol": 1e-14, "max_iter": 100_000}
    for problem, model in {
        "lasso(data, l1: 0.5)": Lasso(0.5, **exact),
        "least_squares(data, penalty: l1(0.5), free_intercept: true)": Lasso(0.5, **exact),
        "lasso(data, l1: 0.5, ridge: 0.5, free_intercept: true)": ElasticNet(1, **exact),
    }.items():
        expected = weights(model.fit(features, targets))
        np.testing.assert_allclose(solve(problem, features, targets), expected, atol=1e-8)


@pytest.mark.parametrize("shape", SHAPES)
def test_logistic_regression(solve: Any, shape: tuple[int, int]) -> None:
    features, targets = sample(*shape)
    labels = (targets > np.quantile(targets, 0.3)).astype(float)
    model = LogisticRegression(C=1 / (0.05 * len(labels)), solver="newton-cholesky", tol=1e-13)
    found = solve("logistic(data, ridge: 0.05, free_intercept: true)", features, labels)
    np.testing.assert_allclose(found, weights(model.fit(features, labels)), atol=1e-8)


@pytest.mark.parametrize("spread", [0, 3])
def test_bounded_least_squares(solve: Any, spread: int) -> None:
    features, targets = sample(150, 40)
    features *= np.logspace(-spread, spread, 40)
    found = solve("least_squares(data, penalty: box(0, inf))", features, targets, False)
    np.testing.assert_allclose(found, nnls(features, targets)[0], rtol=1e-8, atol=1e-12)
    found = solve("least_squares(data, penalty: box(-0.2, 0.5))", features, targets, False)
    expected = lsq_linear(features, targets, (-0.2, 0.5), method="bvls", tol=1e-15).x
    np.testing.assert_allclose(found, expected, rtol=1e-7, atol=1e-12)


def test_a_test_file_is_prepared_as_a_pipeline_does(tmp_path: Path) -> None:
    random = np.random.default_rng(1)
    frame = pd.DataFrame({"mass": random.normal(9, 2, 90)})
    frame["place"] = random.choice(["wood", "None", "hill"], 90)
    frame["kind"] = random.choice(["+", "-"], 90)
    frame.loc[::7, "mass"] = np.nan
    frame.loc[80, "place"] = "coast"
    train, test = frame[:60], frame[60:]
    train.to_csv(tmp_path / "train.csv")
    test[["kind", "place", "mass"]].to_csv(tmp_path / "test.csv")
    known = pd.get_dummies(train.drop(columns="kind"), dtype=float)
    later = pd.get_dummies(test, dtype=float).reindex(columns=known.columns, fill_value=0)
    expected = make_pipeline(SimpleImputer(), StandardScaler()).fit(known).transform(later)
    code = """
        param folder = ""
        let train = dataset(
          read_csv("{folder}/train.csv"),
          target: "kind", categories: ["place"], missing: "mean", standardize: true,
        )
        dataset(read_csv("{folder}/test.csv"), like: train).features
    """
    np.testing.assert_allclose(mom.eval(code, folder=str(tmp_path)), expected, atol=1e-13)
