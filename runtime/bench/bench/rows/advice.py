"""How `recommend` ends beside the best of a grid of 252 settings, and how long it takes."""

import sys
import time
from collections.abc import Iterator
from statistics import median

import numpy as np
from sklearn.datasets import load_breast_cancer, load_diabetes, make_classification
from sklearn.preprocessing import scale

from bench import mom
from bench.contest import Bound
from bench.grid import LinearModel, best_gaps
from bench.samples import Array

STEPS, BATCHES, RIDGE = 2000, (1, 16, 128), 1e-3


def with_intercept(features: Array) -> Array:
    return np.column_stack([features, np.ones(len(features))])


def problems() -> Iterator[tuple[str, LinearModel, int]]:
    diabetes = load_diabetes(return_X_y=True, scaled=False)
    cancer = load_breast_cancer(return_X_y=True)
    for form, prepare in (("raw", np.asarray), ("standardized", scale)):
        regression = LinearModel(
            "least_squares", with_intercept(prepare(diabetes[0])), diabetes[1], RIDGE
        )
        logistic = LinearModel("logistic", with_intercept(prepare(cancer[0])), cancer[1], RIDGE)
        for batch in BATCHES:
            yield f"diabetes, {form}", regression, batch
            yield f"breast cancer, {form}", logistic, batch
    for classes, batch in ((5, 8), (10, 32)):
        features, labels = make_classification(
            600, 15, n_informative=8, n_redundant=4, n_classes=classes, random_state=classes
        )
        model = LinearModel("softmax_regression", with_intercept(features), labels, RIDGE)
        yield f"{classes} classes", model, batch


def advised_gaps(model: LinearModel, batch: int) -> list[float]:
    """The gaps of the advice and of the exportable advice, in runs that played no part in them."""
    path = mom.SCRATCH / "advice.csv"
    names = [f"a{column}" for column in range(model.features.shape[1])]
    table = np.column_stack([model.features, model.targets])
    np.savetxt(path, table, delimiter=",", header=",".join([*names, "y"]), comments="")
    with mom.script(
        "advice.mom", file=str(path), loss=model.loss, ridge=model.ridge, batch=batch, steps=STEPS
    ) as work:
        return list(work())


def seconds_to_recommend(rows: int, columns: int) -> float:
    """A new JVM's first call, with its start, making the data, and finding L and the minimum."""
    start = time.perf_counter()
    with mom.script("advice_time.mom", rows=rows, columns=columns) as work:
        work()
        return time.perf_counter() - start


def contests() -> Iterator[Bound]:
    for rows, columns, most in ((1000, 30, 3), (100_000, 200, 20)):
        title = f"`recommend` on logistic {rows:,} x {columns}, 2,000 batches of 32"
        yield Bound(title, seconds_to_recommend(rows, columns), most, "s")
    ratios = []
    for name, model, batch in problems():
        ratio = np.divide(advised_gaps(model, batch), best_gaps(model, batch, STEPS))
        print(f"{name}, batch {batch}: {ratio[0]:.2g}, exportable {ratio[1]:.2g}", file=sys.stderr)
        ratios.append(ratio)
    free, exportable = np.transpose(ratios)
    title = f"Gap of `recommend` over the best of a grid, on {len(ratios)} problems"
    yield Bound(f"{title}: median", median(free), 0.6, "times")
    yield Bound(f"{title}: worst", max(free), 1.1, "times")
    yield Bound(f"{title}: worst, both constant", max(exportable), 1.1, "times")
