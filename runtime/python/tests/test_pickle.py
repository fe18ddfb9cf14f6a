"""Pickling, copying and comparing, and the process pools that rest on them."""

import copy
import math
import multiprocessing
import pickle
import re
import struct
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pickled_values
import pytest

import mom

PICKLES = Path(__file__).with_name("pickles")


def again(value: Any) -> Any:
    return pickle.loads(pickle.dumps(value))


def check_what_they_do(v: dict[str, Any]) -> None:
    """The numbers follow by hand from the definitions in `pickled_values`."""
    one = mom.quadratic(eigenvalues=[1])

    def after_two_steps(tuning: Any, **options: Any) -> Any:
        return mom.run(one, tuning, steps=2, **options).x[0]

    assert (v["even"](10), v["even"](7), v["count"](4), v["script"](n=6)) == (True, False, 7, 42)
    assert "at a scaled step" in v["damped"].__doc__
    for tuning in (v["own"], v["alias"], v["damped"](1), v["safe"]):
        assert after_two_steps(tuning) == 0.25
    assert after_two_steps(v["bound"]) == 0.75**2
    assert after_two_steps(v["ball"](0.5, 0.25)) == 0.125
    assert after_two_steps(v["scheduled"]) == 0.5 * 0.75
    assert after_two_steps(v["python"]) == 0
    assert after_two_steps(mom.gd(1), noise=v["drift"]) == -0.5
    assert v["valley"].f([0, 0]) == 2.5 and repr(v["valley"]).startswith("problem valley")
    assert v["dense"].eigenvalues == pytest.approx([1, 9])
    assert v["gradient"]([1, 1]).tolist() == [1, 9]
    assert (v["class"].kappa, v["penalty"].weight) == (4, 0.5)
    assert v["tuned"].beta == v["library"](v["bowl"]).beta == pytest.approx(0.25)
    assert v["partial"] == mom.rhb(0.9) and v["wrapped"] == mom.sam(mom.nesterov)
    assert v["noises"] == mom.gaussian(2) + mom.relative(0.1)
    assert v["table"].columns == ["size", "kind", "y"] and v["table"]["x0"] == list("abcd")
    remade = mom.dataset(v["table"], target="y", categories=["kind"], missing="drop")
    assert remade.targets.tolist() == [2, 7, 9]
    assert mom.dataset(v["frame"], [1, 2, 3], missing="drop").dim == 3
    assert v["data"].means == pytest.approx([11 / 4, 1 / 3, 2 / 3])
    assert v["data"].features.std(axis=0) == pytest.approx([1, 1, 1])
    assert v["part"].classes == list("abcd") and v["part"].rows == 2
    assert v["libsvm"].features.tolist() == [[2, 0, 4], [0, 1, 0]]
    assert v["fit"].minimizer == pytest.approx([1, 1 / 2, 1 / 4])
    assert v["run"].x == pytest.approx([0.81, 0.01]) and v["run"].trace.k.tolist() == [0, 1, 2]
    assert type(v["run"].steps) is int
    assert v["analysis"].rate == pytest.approx(0.9)
    assert v["decay"](5) == pytest.approx(1) and v["settings"]().lr == v["record"].a == 1
    assert v["proof"].bound == pytest.approx(1 / (4 + 2), rel=1e-5)


@pytest.fixture(scope="module")
def values() -> dict[str, Any]:
    return pickled_values.values()


def test_each_value_comes_back_equal_and_prints_the_same(values: dict[str, Any]) -> None:
    anew = pickled_values.values()
    for name, value in values.items():
        assert copy.deepcopy(value) == copy.copy(value) == value
        if name not in ("script", "record"):
            twice = again(again(value))
            assert twice == value == anew[name], name
            assert hash(twice) == hash(value) == hash(anew[name]), name
            assert (type(twice), repr(twice)) == (type(value), repr(value))
    check_what_they_do(again(values))


def test_different_values_differ(values: dict[str, Any]) -> None:
    assert len({value for name, value in values.items() if name != "record"}) == len(values) - 1
    for old, new, name in [
        ("scale = 0.5", "scale = 0.25", "own"),
        ("scale = 0.5", "scale = 0.25", "drift"),
        ("scale = 0.5", "scale = 0.25", "scheduled"),
        ("shift = 1", "shift = 2", "valley"),
        ("{ false }", "{ true }", "even"),
        ("share: 0.5", "share: 0.25", "bound"),
    ]:
        assert mom.eval(pickled_values.BLOCKS.replace(old, new))[name] != values[name]


@pytest.mark.parametrize("file", sorted(PICKLES.iterdir()), ids=lambda file: file.name)
def test_every_version_of_the_format_still_opens(file: Path) -> None:
    check_what_they_do(pickle.loads(file.read_bytes()))


def test_every_call_that_a_pickle_may_hold_keeps_its_meaning() -> None:
    """A pickle names the library's functions and parameters, and leaves out defaults."""

    def parts(heading: str) -> tuple[str, list[str]]:
        name, _, parameters = heading.split(" ", 1)[1].removesuffix(")").partition("(")
        return name, re.split(
            r", (?=[A-Za-z_]\w*(?:$|, | = |\.\.\.))", parameters
        ) if parameters else []

    for heading in Path(__file__).with_name("stored_calls.txt").read_text().splitlines():
        name, then = parts(heading)
        now = parts(repr(mom.eval(name)))[1]
        assert now[: len(then)] == then, name
        assert all(" = " in added for added in now[len(then) :]), name


def test_a_pickle_holds_no_path_and_nothing_unused(values: dict[str, Any], tmp_path: Path) -> None:
    (tmp_path / "shared.mom").write_text("let rate = 0.5\nfn step(k) = rate")
    (tmp_path / "private.mom").write_text('import "shared.mom"\ngd(step)')
    data = pickle.dumps([values, mom.eval(tmp_path / "private.mom")])
    for word in (b"private", b".mom", b"data.txt", b"not needed", b"dev.mom", b"java"):
        assert word not in data
    with pytest.raises(TypeError, match="compiled from a file"):
        pickle.dumps(mom.compile(tmp_path / "private.mom"))


def test_every_tuning_and_function_of_the_library(values: dict[str, Any]) -> None:
    bowl, tried = values["bowl"], 0
    for name in dir(mom):
        if isinstance(function := getattr(mom, name), mom.Function):
            assert (
                function.__name__ == again(function).__name__ and len(pickle.dumps(function)) < 200
            )
            if repr(function).startswith("tuning "):
                try:
                    tuning = function(bowl)
                except mom.Error:
                    continue  # It has a further parameter.
                tried += 1
                assert again(tuning) == tuning and dict(again(tuning)).keys() == dict(tuning).keys()
                assert mom.run(bowl, again(tuning), steps=3) == mom.run(bowl, tuning, steps=3)
    assert tried > 5


def test_equal_tunings_compare_equal_as_in_mom() -> None:
    same = mom.eval("(a, b) -> a == b")
    bowl = mom.quadratic(mu=1, L=9)
    groups = [
        [mom.gd(0.5), mom.gd(alpha=0.5), mom.eval("tuning half = gd(1 / 2); half")],
        [mom.heavy_ball(0.5, 0.0), mom.heavy_ball(0.5, -0.0)],
        [mom.polyak(bowl), mom.polyak(mu=1, L=9)],
        [mom.adam(0.1), mom.adam(0.1, betas=(0.9, 0.999))],
        [mom.sam(mom.gd(0.5)), mom.sam(mom.gd(0.5))],
        [mom.sam(mom.gd(0.25))],
        [mom.gd(Constant(1)), mom.gd(alpha=Constant(1)), again(mom.gd(Constant(1)))],
        [mom.gd(Constant(2))],
    ]
    every = [(at, tuning) for at, group in enumerate(groups) for tuning in group]
    for i, a in every:
        for j, b in every:
            assert (a == b) == same(a, b) == (i == j) != (a != b)
    assert len({tuning for _, tuning in every}) == len(groups)
    assert mom.gd(0.5) != {"alpha": 0.5}


@dataclass
class Constant:
    step: float

    def __call__(self, k: int) -> float:
        return self.step


def test_what_a_search_found_keeps_its_fields() -> None:
    found = mom.eval(
        """let bowl = quadratic(mu: 1, L: 9)
        let tuned = tune(bowl, gd, vary: {alpha: [0.01, 1]}, steps: 5, trials: 8)
        [design gd on bowl { minimize rate }, tuned, recommend(bowl, steps: 5)]"""
    )
    for tuning in found:
        assert again(tuning) == tuning and repr(again(tuning)) == repr(tuning)
        assert sorted(dir(again(tuning))) == sorted(dir(tuning))
    assert again(found[1]).trials == found[1].trials and again(found[2]).why == found[2].why
    assert again(found[0]).alpha == pytest.approx(2 / (1 + 9))


def test_an_analysis_computes_further_fields_and_plots(values: dict[str, Any]) -> None:
    original = values["analysis"]
    analysis = again(original)
    assert analysis.risk(0.01) == again(original.risk)(0.01) == original.risk(0.01)
    assert repr(mom.plot_roots(analysis)) == repr(mom.plot_roots(original))


def test_a_run_leaves_its_problem_behind() -> None:
    problem = mom.objective(lambda x: x[0] ** 2, lambda x: 2 * x, start=[1])
    run = again(mom.run(problem, mom.gd(0.25), steps=2))
    assert mom.plot_convergence(run).series[0].y.tolist() == [1, 1 / 4, 1 / 16]
    with pytest.raises(mom.Error, match="kept no path"):
        _ = run.path
    with pytest.raises((AttributeError, pickle.PicklingError), match="lambda"):
        pickle.dumps(problem)
    with pytest.raises(mom.Error, match="a figure cannot be stored"):
        pickle.dumps(mom.plot_convergence(run))


def test_a_proof_is_saved_whole_after_pickling(tmp_path: Path) -> None:
    proof = mom.guarantee(mom.smooth(mu=0, L=1), mom.gd(1), steps=2)
    mom.save(proof, tmp_path / "a.json")
    mom.save(again(proof), tmp_path / "b.json")
    assert (tmp_path / "a.json").read_text() == (tmp_path / "b.json").read_text()
    assert again(proof).bound == pytest.approx(1 / (4 * 2 + 2), rel=1e-5)


def test_large_data_is_stored_once_and_exactly() -> None:
    features = np.random.default_rng(0).normal(size=(3001, 100))
    data = mom.dataset(features, features[:, 0])
    both = mom.eval("d -> () -> [d, least_squares(d)]")(data)
    assert features.nbytes < len(pickle.dumps(both)) < 1.02 * features.nbytes
    assert np.array_equal(again(both)()[0].features, features)


def test_ratings_leave_their_other_columns_and_names_behind() -> None:
    rows = [
        {"user": u, "item": "film", "rating": r, "note": "remark"} for u, r in (("a", 1), ("b", 3))
    ]
    problem = mom.matrix_factorization(rows, rank=1)
    data = pickle.dumps(problem)
    assert b"remark" not in data and b"film" not in data
    assert pickle.loads(data).f([1, 1, 1]) == (0**2 + 2**2) / 4


def test_a_newer_or_damaged_pickle_is_refused(values: dict[str, Any]) -> None:
    restore, ((block,), functions) = values["own"].__reduce__()
    with pytest.raises(mom.Error, match="format 2, by a newer release"):
        restore((block[:4] + struct.pack("<i", 2) + block[8:],), functions)
    for at in range(8, len(block)):
        changed = block[:at] + bytes([block[at] ^ 1]) + block[at + 1 :]
        for damaged in (changed, block[:at], block[at:]):
            with pytest.raises(mom.Error, match="damaged"):
                restore((damaged,), functions)


class Owner:
    def __init__(self) -> None:
        self.centre = 3
        self.problem = mom.objective(self.f, self.grad, start=[0])

    def f(self, x: Any) -> Any:
        return (x[0] - self.centre) ** 2

    def grad(self, x: Any) -> Any:
        return 2 * (x - self.centre)


def test_an_object_may_own_a_problem_of_its_own_methods() -> None:
    owner = again(Owner())
    owner.centre = 5
    assert (owner.problem.f([0]), again(Owner().problem).f([0])) == (25, 9)


def test_joblib_runs_closures_and_returns_results(values: dict[str, Any]) -> None:
    centre = 3
    problem = mom.objective(lambda x: (x[0] - centre) ** 2, lambda x: 2 * (x - centre), start=[0])
    method = values["damped"]
    job = joblib.delayed(lambda step: mom.run(problem, method(step), steps=2))
    runs = joblib.Parallel(n_jobs=2)(job(step) for step in (0.5, 1))
    assert [run.x[0] for run in runs] == [3 * (1 - 0.5**2), 3]


def test_process_pools(values: dict[str, Any]) -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(check_what_they_do, values).result()
        analysis = pool.submit(mom.analyze, values["bowl"], mom.polyak).result()
        assert analysis.rate == pytest.approx((math.sqrt(9) - 1) / (math.sqrt(9) + 1))
        with pytest.raises(mom.Error, match="mu") as raised:
            pool.submit(mom.quadratic).result()
        assert raised.value.diagnostics


@pytest.mark.skipif(sys.platform != "linux", reason="it needs fork")
def test_a_forked_pool_says_what_to_do_and_does_not_hang() -> None:
    code = """
import multiprocessing, mom
tuning = mom.gd(1)
with multiprocessing.get_context("fork").Pool(1) as pool:
    pool.map(repr, [tuning])
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert 'get_context("spawn")' in done.stderr
