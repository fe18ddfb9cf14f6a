"""The PyTorch lines that `recommend` prints end where it says they will."""

import math
from typing import Any

import numpy as np
import pytest
import torch

import mom

ROWS, STEPS, RUNS = 70, 40, 24

RANDOM = np.random.default_rng(1)
COLUMNS = RANDOM.standard_normal((ROWS, 3)) * [1, 5, 0.5]
SCORES = COLUMNS @ [1, -0.2, 2] + 1 + RANDOM.standard_normal(ROWS)
TARGETS = {
    "least_squares": SCORES,
    "logistic": (SCORES > 0).astype(float),
    "softmax_regression": np.digitize(SCORES, [0, 2]),
}


def make_problem(loss: str, **options: Any) -> Any:
    data = mom.dataset(COLUMNS, target=TARGETS[loss].astype(float), intercept=True)
    return getattr(mom, loss)(data, ridge=0.1, **options)


def train(lines: str, problem: Any, targets: Any, seed: int) -> float:
    """f, as Mom defines it, where the lines leave the model."""
    torch.manual_seed(seed)
    features = np.column_stack([COLUMNS, np.ones(ROWS)])
    names: dict[str, Any] = {"X": torch.from_numpy(features), "y": torch.from_numpy(targets)}
    exec(lines, names)
    weights = torch.nn.utils.parameters_to_vector(names["model"].parameters())
    return float(problem.f(weights.detach().numpy()))


@pytest.mark.parametrize("free_intercept", [False, True])
@pytest.mark.parametrize("loss", TARGETS)
def test_with_exact_gradients_the_lines_reach_the_stated_gap(
    loss: str, free_intercept: bool
) -> None:
    problem = make_problem(loss, free_intercept=free_intercept)
    advice = mom.recommend(problem, steps=6, exportable=True)
    assert all(line in advice.why for line in advice.torch.splitlines())
    gap = train(advice.torch, problem, TARGETS[loss], 0) - problem.minimum
    assert gap == pytest.approx(advice.gap, rel=1e-6)


# 70 rows leave a last batch of 2.
@pytest.mark.parametrize(
    ("loss", "batches"),
    [
        ("least_squares", {"shuffle": True}),
        ("logistic", {"shuffle": True, "drop_last": True}),
        ("softmax_regression", {}),
    ],
)
def test_with_batches_the_lines_reach_it_on_average(loss: str, batches: dict[str, bool]) -> None:
    problem = make_problem(loss)
    noise = mom.minibatch(size=17, **batches)
    advice = mom.recommend(problem, noise=noise, steps=STEPS, exportable=True)
    ends = np.array([train(advice.torch, problem, TARGETS[loss], seed) for seed in range(RUNS)])
    error = math.hypot(ends.std(ddof=1) / math.sqrt(RUNS), advice.stderr)
    assert abs(ends.mean() - problem.minimum - advice.gap) < 3 * error


def test_advice_that_sgd_cannot_run_has_lines_too() -> None:
    problem = make_problem("least_squares")
    advice = mom.recommend(problem, noise=mom.minibatch(size=4, shuffle=True), steps=STEPS)
    assert "mom.torch.Optimizer" in advice.why
    assert "0.1 / 2 * sum(weights.square().sum() for weights in model.parameters())" in advice.torch
    runs = [train(advice.torch, problem, TARGETS["least_squares"], seed) for seed in range(RUNS)]
    error = math.hypot(np.std(runs, ddof=1) / math.sqrt(RUNS), advice.stderr)
    assert abs(np.mean(runs) - problem.minimum - advice.gap) < 3 * error


def test_a_networks_lines_train_it_from_the_problems_start_as_mom_does() -> None:
    labels = TARGETS["softmax_regression"]
    data = mom.dataset(COLUMNS, target=labels.astype(float), intercept=True)
    network = mom.mlp(data, hidden=[5, 4], activation="tanh", ridge=0.01, free_intercept=True)
    advice = mom.recommend(network, steps=8, exportable=True)
    start = f"nn.utils.vector_to_parameters(X.new_tensor({list(map(float, network.start))}), "
    lines = advice.torch.replace("optimizer = ", start + "model.parameters())\noptimizer = ")
    expected = mom.run(network, advice, steps=8).f
    assert train(lines, network, labels, 0) == pytest.approx(expected, rel=1e-6)
