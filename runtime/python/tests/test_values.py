"""Values between CPython and the engine."""

import enum
import gc
import inspect
import pydoc
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import portable
import pytest
import scipy.sparse
import torch

import mom


def through(value: object) -> Any:
    return mom.eval("param v = 0; v", v=value)


@pytest.mark.parametrize("check", portable.CHECKS)
def test_what_graalpy_does_too(check: Callable[[], None]) -> None:
    check()


@pytest.mark.parametrize("dtype", ["float64", "float32", "int64", "uint8", ">f8"])
def test_arrays_are_read_by_their_strides(dtype: str) -> None:
    assert through(np.arange(6).astype(dtype)[::2]).tolist() == [0, 2, 4]
    assert through(np.array([[1, 2], [3, 4]], dtype).T).tolist() == [[1, 3], [2, 4]]


@pytest.mark.parametrize(
    "shape", [(0,), (16_383,), (16_385,), (100_000,), (300, 70), (2, 0), (2, 3, 4)]
)
def test_arrays_of_any_shape_come_back(shape: tuple[int, ...]) -> None:
    array = np.random.default_rng(1).normal(size=shape)
    array.flags.writeable = False
    assert np.array_equal(through(array), array)


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil", "dok", "bsr", "dia"])
@pytest.mark.parametrize("dtype", ["float32", "int64", "bool"])
def test_sparse_matrices_keep_their_entries(layout: str, dtype: str) -> None:
    dense = np.random.default_rng(2).integers(-9, 4, size=(7, 5)).clip(0).astype(dtype)
    for kind in (scipy.sparse.coo_array, scipy.sparse.coo_matrix):
        assert np.array_equal(through(kind(dense).asformat(layout)), dense)


def test_a_sparse_matrix_may_be_unsorted_or_empty_and_is_left_unchanged() -> None:
    unsorted = scipy.sparse.csr_array(([1.0, 2.0, 4.0], [2, 0, 2], [0, 3]), shape=(1, 3))
    assert through(unsorted).tolist() == [[2, 0, 5]]
    assert unsorted.indices.tolist() == [2, 0, 2]
    assert through(scipy.sparse.csr_array((2, 2))).tolist() == [[0, 0], [0, 0]]
    with pytest.raises(TypeError, match="complex"):
        through(unsorted * 1j)


def test_a_sparse_matrix_stays_sparse() -> None:
    size = 300_000
    matrix = scipy.sparse.diags([-1.0, 2.0], [-1, 0], shape=(size, size))
    x = np.arange(float(size))
    assert np.array_equal(mom.eval("(m, x) -> m @ x")(matrix, x), matrix @ x)


def test_numpy_and_torch_scalars_are_numbers() -> None:
    scalars = [np.float32(0.5), np.int64(3), np.array(3.0), torch.tensor(2.0, requires_grad=True)]
    assert [mom.abs(scalar) for scalar in scalars] == [0.5, 3, 3, 2]
    assert through(np.True_) is True


@pytest.mark.parametrize(
    "value",
    [np.array([1j]), 1j, b"ab", np.array(["2020"], "M8[ns]"), np.ma.array([1], mask=True), {1: 2}],
)
def test_what_has_no_meaning_is_refused(value: object) -> None:
    with pytest.raises((TypeError, ValueError)):
        through(value)


def test_a_member_of_a_string_enum_is_its_value() -> None:
    loss = enum.Enum("loss", {"HUBER": "huber"}, type=str)
    assert through(loss.HUBER) == "huber"


def test_messages_on_either_side_of_the_shared_memorys_size() -> None:
    apply = mom.eval("(f, v) -> f(v)")
    for length in range(2**18 - 50, 2**18):
        text = "é" + "x" * length
        assert apply(lambda same: same, text) == text


def test_arrays_are_neither_shared_nor_kept() -> None:
    array = np.ones(10_000)
    problem = mom.quadratic(eigenvalues=array, start=array)
    array[0] = problem.start[1] = 7
    assert (problem.start == 1).all()
    given = weakref.ref(array)
    del array
    assert given() is None


def test_tables_and_data_frames() -> None:
    frame = pd.DataFrame({"count": [1.0, 2.0], "name": ["a", "<b>"], "good": [True, False]})
    table = through(frame)
    pd.testing.assert_frame_equal(pd.DataFrame(table), frame)
    pd.testing.assert_frame_equal(table.to_pandas(), frame)
    assert table.count.tolist() == [1, 2]
    assert "<td>&lt;b&gt;</td>" in table._repr_html_()
    assert "<td>&lt;b&gt;</td>" in table[1]._repr_html_()
    assert np.asarray(through([{"a": 1, "b": 2}, {"a": 3, "b": 4}])).tolist() == [[1, 2], [3, 4]]
    fit = mom.least_squares(mom.dataset(pd.DataFrame({"y": [2, 4], "a": [1, 2]}), target="y"))
    assert fit.minimizer == pytest.approx([2])


def test_a_dataset_takes_features_and_labels_as_scikit_learn_does() -> None:
    frame = pd.DataFrame({"age": [1.0, 2.0, 4.0, 3.0], "member": [True, False, True, True]})
    labels = pd.Series([True, False, False, True])
    expected = np.linalg.lstsq(frame.to_numpy(float), labels.to_numpy(float))[0]
    for features in (frame, frame.to_numpy(), scipy.sparse.csr_array(frame.to_numpy(float))):
        for targets in (labels, labels.astype(int)):
            fit = mom.least_squares(mom.dataset(features, targets))
            assert fit.minimizer == pytest.approx(expected)
    assert mom.dataset(frame, labels, features=["age"]).dim == 1
    assert mom.dataset(np.eye(4, dtype=bool), labels).dim == 4
    with pytest.raises(mom.Error, match="4 rows of features but 3 targets"):
        mom.dataset(frame, labels[:3])
    with pytest.raises(mom.Error, match='row 1 of the targets is "no", not a finite number'):
        mom.dataset(frame, [1, "no", 1, 0])


def test_a_figure_shows_inline_in_a_notebook() -> None:
    figure = mom.plot(pd.DataFrame({"k": [0, 1], "loss": [1.0, 0.1]}), log_y=True)
    assert figure._repr_html_().startswith("<svg ")
    assert ">loss</text>" in figure._repr_html_()


def test_a_torch_loss_takes_torchs_own_steps(tmp_path: Path) -> None:
    def loss(x: Any) -> Any:
        return torch.logsumexp(x, 0) + (x - 1).square().sum()

    weights = torch.tensor([0.0, 2.0], dtype=torch.float64, requires_grad=True)
    problem = mom.objective(
        f=lambda x: loss(torch.from_numpy(x)),
        grad=lambda x: torch.func.grad(loss)(torch.from_numpy(x)),
        start=weights,
    )
    tuning = mom.adam(lr=0.1, betas=(0.8, 0.9))
    optimizer = torch.optim.Adam([weights], **mom.to_torch(tuning))
    for _ in range(20):
        optimizer.zero_grad()
        loss(weights).backward()
        optimizer.step()
    assert mom.run(problem, tuning, steps=20).x == pytest.approx(weights.tolist(), rel=1e-12)
    torch.save(optimizer.state_dict(), tmp_path / "saved")
    assert torch.load(tmp_path / "saved")["param_groups"][0]["betas"] == (0.8, 0.9)


def test_every_function_has_help() -> None:
    page = pydoc.plain(pydoc.render_doc(mom))
    for name in dir(mom):
        if isinstance(function := getattr(mom, name), mom.Function):
            assert f"{name}{inspect.signature(function)}"[:30] in page
    assert "Runs a tuning on a problem" in page


def test_threads_share_a_script() -> None:
    script = mom.compile("param n = 0; sum([i for i in range(n + 1)])")
    with ThreadPoolExecutor(4) as pool:
        totals = list(pool.map(lambda n: script(n=n), range(200)))
    assert totals == [n * (n + 1) / 2 for n in range(200)]


def test_threads_keep_their_own_results() -> None:
    bowl = mom.quadratic(eigenvalues=[1])
    steps = [i / 20_000 for i in range(1, 20_000)]
    with ThreadPoolExecutor(4) as pool:
        rates = list(pool.map(lambda step: mom.analyze(bowl, mom.gd(step)).rate, steps))
    assert rates == pytest.approx([1 - step for step in steps], abs=1e-12)


def test_a_loop_reads_each_results_own_fields() -> None:
    bowl = mom.quadratic(eigenvalues=[1])
    for i in range(20_000):
        stable = mom.analyze(bowl, mom.gd(0.5))
        assert (stable.rate, stable["efold"], stable.peak_eigenvalue) == (0.5, 2, 1)
        if i % 100 == 0:
            unstable = mom.analyze(bowl, mom.gd(3))
            assert (unstable.rate, unstable.peak_eigenvalue) == (2, None)
            assert type(mom.run(bowl, mom.gd(0.5), steps=1).steps) is int
            assert dir(stable).count("rate") == 1


def test_a_finalized_value_is_never_taken_for_another() -> None:
    class Owner:
        def __init__(self, tuning: Any) -> None:
            self.tuning, self.cycle = tuning, self

        def __del__(self) -> None:
            revived.append(self.tuning)

    revived: list[Any] = []
    Owner(mom.gd(0.25))
    gc.collect()
    others = [mom.gd(0.5) for _ in range(100)]
    with pytest.raises(Exception, match="finalized"):
        print(revived[0].alpha, others)


def test_a_callback_may_call_mom() -> None:
    def halves(n: float) -> Any:
        return apply(halves, n - 1) / 2 if n else mom.fill(2, 1)

    apply = mom.eval("(f, n) -> f(n)")
    assert halves(10).tolist() == [2**-10, 2**-10]


def test_limits_hold_for_functions_that_were_fetched_before() -> None:
    forever, fill = mom.eval("fn forever() { while true { } }; forever"), mom.fill
    mom.configure(time_limit=0.2, memory_limit=1e6)
    try:
        with pytest.raises(mom.LimitError, match="time limit"):
            forever()
        with pytest.raises(mom.LimitError, match="memory limit"):
            fill(1e6, 0)
    finally:
        mom.configure()
    assert len(fill(1e6, 0)) == 1e6
