"""Softmax regression and networks agree with PyTorch, and softmax's minimizer with scikit-learn."""

import itertools
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import scipy.sparse
import torch
from sklearn.datasets import dump_svmlight_file, load_digits
from sklearn.linear_model import LogisticRegression
from torch import nn
from torch.nn.utils import parameters_to_vector, vector_to_parameters

import mom

ACTIVATIONS = {"relu": nn.ReLU, "tanh": nn.Tanh, "gelu": nn.GELU}
RIDGE = 0.01

FEATURES, LABELS = load_digits(return_X_y=True)
FEATURES = FEATURES / 16

# A model is its hidden layers, or None for softmax regression, its activation and its loss.
MODELS: list[tuple[list[int] | None, str, str]] = [
    (None, "relu", "cross_entropy"),
    ([], "relu", "squared"),
    *(
        (hidden, activation, loss)
        for activation in ACTIVATIONS
        for hidden, loss in (
            ([13], "cross_entropy"),
            ([32, 7, 25], "cross_entropy"),
            ([9], "squared"),
        )
    ),
]


def in_mom(data: Any, hidden: list[int] | None, activation: str, loss: str, **options: Any) -> Any:
    if hidden is None:
        return mom.softmax_regression(data, **options)
    return mom.mlp(data, hidden=hidden, activation=activation, loss=loss, **options)


def in_torch(hidden: list[int] | None, activation: str, loss: str, x: Any) -> Any:
    widths = [64, *(hidden or []), 1 if loss == "squared" else 10]
    layers: list[Any] = []
    for inputs, outputs in itertools.pairwise(widths):
        layers += [nn.Linear(inputs, outputs, bias=hidden is not None), ACTIVATIONS[activation]()]
    model = nn.Sequential(*layers[:-1]).double()
    assert len(x) == len(parameters_to_vector(model.parameters()))
    vector_to_parameters(torch.tensor(x), model.parameters())
    return model


def loss_of(model: Any, loss: str, rows: slice) -> Any:
    outputs, labels = model(torch.tensor(FEATURES[rows])), torch.tensor(LABELS[rows])
    if loss == "squared":
        return nn.functional.mse_loss(outputs[:, 0], labels.double()) / 2
    return nn.functional.cross_entropy(outputs, labels)


def data_of(rows: slice) -> Any:
    return mom.dataset(FEATURES[rows], LABELS[rows])


def assert_close(ours: Any, theirs: Any, tolerance: float) -> None:
    theirs = np.asarray(theirs)
    assert np.abs(np.asarray(ours) - theirs).max() <= tolerance * np.abs(theirs).max()


@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize(("hidden", "activation", "loss"), MODELS)
def test_f_and_its_gradient(
    hidden: list[int] | None, activation: str, loss: str, sparse: bool, tmp_path: Path
) -> None:
    rows = slice(None)
    data = data_of(rows)
    if sparse:
        path = str(tmp_path / "digits.libsvm")
        dump_svmlight_file(scipy.sparse.csr_matrix(FEATURES), LABELS, path, zero_based=False)
        data = mom.read_libsvm(path)
    problem = in_mom(data, hidden, activation, loss, ridge=RIDGE)
    for size in (0.1, 3):
        x = np.random.default_rng(1).normal(0, size, problem.dim)
        model = in_torch(hidden, activation, loss, x)
        f = loss_of(model, loss, rows) + RIDGE / 2 * sum(
            p.square().sum() for p in model.parameters()
        )
        gradient = parameters_to_vector(torch.autograd.grad(f, list(model.parameters())))
        assert_close(problem.f(x), f.item(), 1e-12)
        assert_close(problem.grad(x), gradient, 1e-12)


@pytest.mark.parametrize(("hidden", "activation", "loss"), MODELS)
def test_a_whole_adamw_run_and_its_test_figures(
    hidden: list[int] | None, activation: str, loss: str
) -> None:
    train, test = slice(300), slice(300, 700)
    problem = in_mom(data_of(train), hidden, activation, loss)
    model = in_torch(hidden, activation, loss, np.array(problem.start))
    optimizer = torch.optim.AdamW(model.parameters(), lr=3e-3, weight_decay=0.1)
    for _ in range(100):
        optimizer.zero_grad()
        loss_of(model, loss, train).backward()
        optimizer.step()
    result = mom.run(problem, mom.adamw(lr=3e-3, weight_decay=0.1), steps=100)
    assert_close(result.x, parameters_to_vector(model.parameters()).detach(), 1e-9)
    held_out = problem.on(data_of(test))
    assert_close(held_out.f(result.x), loss_of(model, loss, test).item(), 1e-9)
    if loss != "squared":
        guesses = model(torch.tensor(FEATURES[test])).argmax(1).numpy()
        assert held_out.accuracy(result.x) == np.mean(guesses == LABELS[test])


def test_a_network_starts_as_pytorchs_layers_do() -> None:
    start = np.array(mom.mlp(data_of(slice(None)), hidden=[400, 300], seed=3).start)
    model = in_torch([400, 300], "relu", "cross_entropy", start)
    torch.manual_seed(0)
    for layer in model[::2]:
        fresh = nn.Linear(layer.in_features, layer.out_features)
        for ours, theirs in zip(layer.parameters(), fresh.parameters(), strict=True):
            assert ours.abs().max() <= layer.in_features**-0.5
            if ours.numel() >= 300:
                assert ours.std().item() == pytest.approx(theirs.std().item(), rel=0.2)


@pytest.mark.parametrize("free_intercept", [False, True])
def test_softmax_regressions_minimizer(free_intercept: bool) -> None:
    features, labels = FEATURES[:500], LABELS[:500]
    fit = LogisticRegression(
        C=1 / (RIDGE * len(labels)), fit_intercept=free_intercept, solver="newton-cg", tol=1e-13
    ).fit(features, labels)
    expected = np.column_stack([fit.coef_, fit.intercept_]) if free_intercept else fit.coef_
    data = mom.dataset(features, labels, intercept=free_intercept)
    problem = mom.softmax_regression(data, ridge=RIDGE, free_intercept=free_intercept)
    assert_close(problem.minimizer, expected.ravel(), 1e-7)
    assert_close(problem.minimum, problem.f(expected.ravel()), 1e-12)
