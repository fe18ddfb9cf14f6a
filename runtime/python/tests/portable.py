"""What must hold on both CPython and GraalPy. It needs no packages."""

import inspect
import os
import pickle
import tempfile
from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from typing import Any, TypeVar

import mom

E = TypeVar("E", bound=BaseException)


def raised(kind: type[E], work: Callable[[], object]) -> E:
    try:
        work()
    except kind as failure:
        return failure
    raise AssertionError(f"no {kind.__name__} was raised")


def check_objective() -> None:
    valley = mom.objective(f=lambda x: (x[0] - 3) ** 2, grad=lambda x: [2 * (x[0] - 3)], start=[0])
    assert abs(mom.run(valley, mom.heavy_ball(0.1, 0.5), steps=200).x[0] - 3) < 1e-12
    assert mom.run(valley, mom.gd(lambda k: 0.25 / (k + 1)), steps=2).x[0] == 1.875


def check_values_come_back() -> None:
    given = {"a": None, "b": [True, "é\U0001f600", {"c": 2**70}], "": 0.5}
    assert mom.eval("param v = 0; v", v=given) == given
    assert mom.eval("x -> x")(None) is None
    assert [list(row) for row in mom.eval("param m = 0; m", m=[(1, 2), range(2)])] == [
        [1, 2],
        [0, 1],
    ]


def check_long_and_deep_values_come_back() -> None:
    same = mom.eval("v -> v")
    entries = [i / 4 for i in range(40_000)]
    assert list(same(entries)) == entries
    assert list(same([entries, entries])[1]) == entries
    deep: Any = "end"
    for _ in range(40):
        deep = [None, {"next": deep}]
    assert same(deep) == deep
    wordy = ["é" * 3_000_000, {"then": [None, "more"]}]
    assert same(wordy) == wordy


def check_results() -> None:
    result = mom.run(mom.quadratic(eigenvalues=[2]), mom.gd(0.25), steps=2)
    assert (result.status, result["f"]) == ("budget", 0.0625)
    assert list(result) == ["status", "steps", "f", "x"]
    assert [row.f for row in result.trace] == list(result.trace.f) == [1, 0.25, 0.0625]
    assert result.trace[-1] == result.trace[1:][1] == {"k": 2, "f": 0.0625, "grad_norm": 0.5}
    assert "trace" in dir(result) and not hasattr(result, "absent")
    assert "keep_path" in str(raised(mom.Error, lambda: result.path))
    assert {**mom.to_torch(mom.heavy_ball(0.1, 0.5))}["momentum"] == 0.5


def check_counts_are_ints() -> None:
    bowl = mom.quadratic(eigenvalues=[2, 2])
    result = mom.run(bowl, mom.gd(0.5), steps=3)
    assert list(range(result.steps)) == [0, 1, 2]
    assert type(bowl.dim) is type(dict(result)["steps"]) is int
    assert type(bowl.L) is type(result["f"]) is float


def check_a_schedule_gets_its_step_as_an_int() -> None:
    rates = [0.5, 0.25, 0.125]
    bowl = mom.quadratic(eigenvalues=[1])
    assert mom.run(bowl, mom.gd(lambda k: rates[k]), steps=3).x[0] == 0.5 * 0.75 * 0.875
    assert mom.eval("f -> f(2)")(lambda x: type(x).__name__) == "float"


def check_design() -> None:
    ravine = mom.quadratic(mu=1, L=100)
    found = mom.design(
        mom.gd, ravine, minimize=lambda a: a.efold, subject_to=[lambda a: 1 <= 400 * a.alpha <= 2]
    )
    assert abs(found.alpha - 0.005) < 1e-10

    def stop(a: Any) -> Any:
        raise KeyboardInterrupt

    raised(KeyboardInterrupt, lambda: mom.design(mom.gd, ravine, minimize=stop))


def check_tune_gives_a_function_its_arguments_by_name() -> None:
    bowl = mom.quadratic(eigenvalues=[4])
    vary = {"share": [0.5, 0.5], "lr": [0.01, 1]}
    best = mom.tune(bowl, lambda lr, share: mom.gd(lr * share**2), vary=vary, steps=1, trials=20)
    assert best.lr > 0.9 and best.share == 0.5


def check_classes_add() -> None:
    both = mom.smooth(mu=0, L=1) + mom.convex()
    # The bound of the proximal gradient method is L / (4 N).
    assert abs(mom.guarantee(both, mom.proximal_gd(1), steps=2).bound - 1 / 8) < 1e-6


def check_a_saved_guarantee_verifies() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "proof.json")
        mom.save(mom.guarantee(mom.smooth(mu=0, L=1), mom.gd(1), steps=3), path)
        assert "0.07142" in mom.verify(path)  # 1 / (4 N + 2)
        mom.save({"bound": 0}, path)
        assert "does not verify" in str(raised(mom.Error, lambda: mom.verify(path)))


def check_errors() -> None:
    fault = raised(mom.Error, lambda: mom.eval("1\nsqr(2)")).diagnostics[0]
    assert (fault.line, fault.column, fault.hints) == (2, 1, ("did you mean `sqrt`?",))
    own = KeyError("mine")

    def fail(x: Any) -> float:
        raise own

    assert raised(KeyError, lambda: mom.run(mom.objective(fail, fail, start=[0]), mom.gd(1))) is own
    raised(TypeError, lambda: mom.str({1, 2}))


def check_output_and_files() -> None:
    with redirect_stdout(StringIO()) as out:
        mom.eval("print 42")
    assert out.getvalue() == "42\n"
    before = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            mom.save([{"a": 1}], "here.csv")
            assert os.listdir() == ["here.csv"] and mom.read_csv("here.csv").a[0] == 1
        finally:
            os.chdir(before)


def check_pickles() -> None:
    own = mom.eval("let c = 2; method m(a) { x[k+1] = x[k] - c * a * grad(x[k]) }; m(0.125)")
    bowl = mom.quadratic(eigenvalues=[1] * 1000)
    values = [own, bowl, mom.gd(abs), mom.gaussian(2), mom.polyak]
    copies = pickle.loads(pickle.dumps(values))
    assert copies == values and set(copies) == set(values) and mom.gd(abs) != mom.gd(float)
    assert mom.run(copies[1], copies[0], steps=2).x[0] == 0.75**2
    assert mom.run(bowl, copies[2], steps=3).x[0] == (1 - 0) * (1 - 1) * (1 - 2)


def check_signatures() -> None:
    assert list(inspect.signature(mom.heavy_ball).parameters) == ["alpha", "beta"]
    assert "keep_path: Whether" in str(mom.run.__doc__)
    assert "\n    attained: " in str(mom.guarantee.__doc__)
    assert inspect.signature(mom.tune).return_annotation is mom.Tuning


CHECKS = [check for name, check in list(globals().items()) if name.startswith("check_")]


def check_all() -> None:
    for check in CHECKS:
        check()
