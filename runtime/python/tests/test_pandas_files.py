"""Files that pandas writes fit as their clean forms do."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest

import mom

FIT = """
param path = ""
least_squares(dataset(read_csv(path), target: "y", intercept: true)).minimizer
"""

STEPS: dict[str, Callable[[Any], Any]] = {
    "dropna": lambda frame: frame.dropna().drop(columns="kind"),
    "split": lambda frame: frame.drop(columns=["kind", "b"]).sample(frac=0.7, random_state=1),
    "dummies": lambda frame: pd.get_dummies(frame.dropna(), drop_first=True),
    "two_labels": lambda frame: (
        frame.dropna().set_index("kind", append=True).rename_axis([None, None])
    ),
}

FORMS: dict[str, dict[str, Any]] = {
    "plain.csv": {},
    "tabs.tsv": {"sep": "\t"},
    "german.csv": {"sep": ";", "decimal": ","},
    "unicode.txt": {"sep": "\t", "encoding": "utf-16"},
    "packed.csv.gz": {},
    "packed.csv.bz2": {},
    "packed.csv.xz": {},
}


def survey() -> Any:
    random = np.random.default_rng(1)
    frame = pd.DataFrame(random.normal(size=(300, 3)), columns=["a", "b", "y"])
    frame["kind"] = random.choice(["kite", "tit", "wren"], size=len(frame))
    frame.loc[random.random(len(frame)) < 0.2, "b"] = np.nan
    return frame


def assert_fits(frame: Any, path: Path) -> None:
    features = frame.drop(columns="y").assign(intercept=1).to_numpy(dtype=float)
    expected = np.linalg.lstsq(features, frame["y"].to_numpy(), rcond=None)[0]
    np.testing.assert_allclose(mom.eval(FIT, path=str(path)), expected, atol=1e-10)


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("step", STEPS)
def test_the_index_is_no_feature_and_dummies_are_numbers(
    step: str, name: str, tmp_path: Path
) -> None:
    frame = STEPS[step](survey())
    frame.to_csv(tmp_path / name, **FORMS[name])
    assert_fits(frame, tmp_path / name)


@pytest.mark.parametrize("form", [{"sep": " "}, {"index_label": False}, {"index": False}])
def test_the_header_may_have_no_cell_for_the_index(form: dict[str, Any], tmp_path: Path) -> None:
    frame = STEPS["dummies"](survey())
    frame.to_csv(tmp_path / "data.csv", **form)
    assert_fits(frame, tmp_path / "data.csv")
