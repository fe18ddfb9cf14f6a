"""`mom.torch.probe` against dense Hessians, per-example gradients and real training."""

import copy
import random
import re
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import torch
from torch import nn
from torch.nn.functional import cross_entropy, mse_loss
from torch.utils.data import DataLoader, TensorDataset

import mom
import mom.torch
from mom.torch import probe

SGD, Adam, AdamW = torch.optim.SGD, torch.optim.Adam, torch.optim.AdamW
_RANDOM = torch.Generator().manual_seed(0)
X = torch.randn(22, 4, dtype=torch.float64, generator=_RANDOM)
Y = torch.randint(3, (22,), generator=_RANDOM)
WHOLE = [(X, Y)]
UNEVEN = [(X[:15], Y[:15]), (X[15:], Y[15:])]


def network(*middle: Any) -> Any:
    torch.manual_seed(1)
    return nn.Sequential(nn.Linear(4, 5), *middle, nn.Tanh(), nn.Linear(5, 3)).double()


def flat(tensors: Any) -> Any:
    return torch.cat([t.detach().flatten() for t in tensors])


def outputs_at(model: Any, w: Any) -> Any:
    parts = w.split([p.numel() for p in model.parameters()])
    pairs = zip(model.named_parameters(), parts, strict=True)
    return torch.func.functional_call(model, {n: part.view(p.shape) for (n, p), part in pairs}, X)


def hessian(model: Any) -> Any:
    return torch.autograd.functional.hessian(
        lambda w: cross_entropy(outputs_at(model, w), Y), flat(model.parameters())
    )


def top(matrix: Any, scale: Any = 1.0) -> Any:
    eigenvalues = torch.linalg.eigvals(matrix * scale).real
    return pytest.approx(float(eigenvalues.max()), rel=1e-4)


def noise_scale(model: Any) -> Any:
    gradients = torch.autograd.functional.jacobian(
        lambda w: cross_entropy(outputs_at(model, w), Y, reduction="none"), flat(model.parameters())
    )
    ratio = gradients.var(0, correction=0).sum() / gradients.mean(0).square().sum()
    return pytest.approx(float(ratio), rel=1e-9)


def train(model: Any, optimizer: Any, steps: int = 5) -> None:
    for _ in range(steps):
        optimizer.zero_grad()
        cross_entropy(model(X), Y).backward()
        optimizer.step()


def test_sharpness_and_noise_are_those_of_the_dense_matrices() -> None:
    model = network()
    for loader in (UNEVEN, iter(UNEVEN), DataLoader(TensorDataset(X, Y), 8, shuffle=True)):
        seen = probe(model, cross_entropy, loader)
        assert (seen.sharpness, seen.noise_scale) == (top(hessian(model)), noise_scale(model))
        assert (seen.edge, seen.preconditioned) == (None, False)


def test_sharpness_is_the_largest_eigenvalue_and_not_the_largest_in_size() -> None:
    model = network()
    seen = probe(model, lambda out, y: -cross_entropy(out, y), WHOLE)
    assert seen.sharpness == top(-hessian(model))


def test_batch_norm_is_measured_with_the_batchs_statistics() -> None:
    model = network(nn.BatchNorm1d(5, track_running_stats=False))
    seen = probe(model, cross_entropy, WHOLE)
    assert (seen.sharpness, seen.noise_scale) == (top(hessian(model)), noise_scale(model))


def test_a_penalty_in_the_loss_counts() -> None:
    model = network()

    def loss(out: Any, y: Any) -> Any:
        return cross_entropy(out, y) + sum(p.square().sum() for p in model.parameters())

    assert probe(model, loss, UNEVEN).sharpness == top(hessian(model) + 2 * torch.eye(43))


def test_late_fields_describe_the_weights_that_were_probed() -> None:
    model = network(nn.Dropout(0.5)).eval()
    seen, expected = probe(model, cross_entropy, WHOLE), noise_scale(model)
    train(model.train(), SGD(model.parameters(), lr=1))
    assert seen.noise_scale == expected
    assert model.training


def test_the_quadratic_has_the_gauss_newton_spectrum() -> None:
    model = network()
    w = flat(model.parameters())
    jacobian = torch.autograd.functional.jacobian(lambda w: outputs_at(model, w).flatten(), w)
    outer = torch.autograd.functional.hessian(
        lambda out: cross_entropy(out.view(22, 3), Y), model(X).detach().flatten()
    )
    exact = torch.linalg.eigvalsh(jacobian.T @ outer @ jacobian).numpy()
    problem = probe(model, cross_entropy, UNEVEN).quadratic
    assert (problem.dim, problem.L) == (43, pytest.approx(exact[-1], rel=1e-8))
    # Eight random starts leave a standard error of at most |eigenvalues| / 2 in the trace.
    trace = problem.eigenvalues.sum()
    assert trace == pytest.approx(exact.sum(), abs=1.5 * np.linalg.norm(exact))
    assert mom.analyze(problem, mom.gd(1.99 / exact[-1])).stable
    assert not mom.analyze(problem, mom.gd(2.01 / exact[-1])).stable


def test_nothing_is_changed() -> None:
    model = network(nn.BatchNorm1d(5), nn.Dropout(0.3))
    optimizer = Adam(model.parameters(), amsgrad=True)
    train(model, optimizer)
    generator = torch.Generator().manual_seed(3)
    loader = DataLoader(TensorDataset(X, Y), 11, shuffle=True, generator=generator)

    def everything() -> Any:
        grads = [p.grad for p in model.parameters()]
        states = [torch.get_rng_state(), generator.get_state(), optimizer.state_dict()["state"]]
        return copy.deepcopy([model.state_dict(), grads, states, random.getstate()[1]])

    before, params = everything(), list(model.parameters())
    seen = probe(model, cross_entropy, loader, optimizer)
    assert min(seen.sharpness, seen.noise_scale, seen.quadratic.L) > 0
    assert probe(model, cross_entropy, loader, optimizer).sharpness == seen.sharpness
    with pytest.raises(ZeroDivisionError):
        probe(model, lambda out, y: 1 / 0, loader)
    torch.testing.assert_close(everything(), before, rtol=0, atol=0)
    assert all(a is b for a, b in zip(params, model.parameters(), strict=True))


@pytest.mark.parametrize(
    ("make", "edge"),
    [
        (lambda p: SGD(p, lr=0.1), 20),
        (lambda p: SGD(p, lr=0.1, momentum=0.9), 38),
        (lambda p: SGD(p, lr=0.1, momentum=0.9, dampening=0.5, weight_decay=1), 75),
        (lambda p: SGD(p, lr=0.1, momentum=0.9, nesterov=True), 38 / 2.8),
        (lambda p: mom.torch.Optimizer(p, mom.heavy_ball(0.1, 0.9), beta=0.5), 30),
        (lambda p: mom.torch.Optimizer(p, mom.gmm(0.1, 0.9, 2)), 38 / 5),
    ],
)
def test_the_edge_follows_a_scheduler(make: Any, edge: float) -> None:
    model = network()
    optimizer = make(model.parameters())
    seen = probe(model, cross_entropy, WHOLE, optimizer)
    assert seen.edge == pytest.approx(edge, rel=1e-12)
    assert seen.sharpness == top(hessian(model))
    torch.optim.lr_scheduler.LambdaLR(optimizer, lambda k: 0.5)
    decay = optimizer.defaults.get("weight_decay", 0)
    halved = probe(model, cross_entropy, WHOLE, optimizer).edge
    assert halved == pytest.approx(2 * (edge + decay) - decay)


@pytest.mark.parametrize("generated", [False, True])
@pytest.mark.parametrize(
    ("kind", "options", "ridge", "edge"),
    [
        (Adam, {}, 0, 3800),
        (Adam, {"weight_decay": 0.3, "amsgrad": True, "betas": (0.8, 0.5)}, 0.3, 1800),
        (AdamW, {"weight_decay": 2}, 0, 3800 * 0.99),
    ],
)
def test_adam_is_preconditioned(
    generated: bool, kind: Any, options: Any, ridge: float, edge: float
) -> None:
    model = network()
    optimizer = reference = kind(model.parameters(), lr=0.01, **options)
    train(model, optimizer)
    if generated:
        model = network()
        tuning = getattr(mom, kind.__name__.lower())(lr=0.01, **options)
        optimizer = mom.torch.Optimizer(model.parameters(), tuning)
        train(model, optimizer)
        optimizer.load_state_dict(optimizer.state_dict())
    key = "max_exp_avg_sq" if "amsgrad" in options else "exp_avg_sq"
    squares = flat(state[key] for state in reference.state.values())
    spread = (squares / (1 - reference.defaults["betas"][1] ** 5)).sqrt() + 1e-8
    seen = probe(model, cross_entropy, UNEVEN, optimizer)
    assert seen.sharpness == top(hessian(model) + ridge * torch.eye(43), 1 / spread)
    assert seen.edge == pytest.approx(edge)
    assert seen.preconditioned


def test_adam_before_its_first_step() -> None:
    model = network()
    optimizer = Adam(model.parameters())
    gradient = flat(torch.autograd.grad(cross_entropy(model(X), Y), list(model.parameters())))
    seen = probe(model, cross_entropy, WHOLE, optimizer)
    assert seen.sharpness == top(hessian(model), 1 / (gradient.abs() + 1e-8))
    assert seen.edge == pytest.approx(38000)
    assert not optimizer.state


def test_ones_own_preconditioner() -> None:
    tuning = mom.eval("""
    method mine(lr) {
      total[0] = 1
      total[k+1] = total[k] + abs(grad(x[k]))
      x[k+1] = x[k] - lr / total[k+1] * grad(x[k])
    }
    mine(0.1)""")
    model = network()
    optimizer = mom.torch.Optimizer(model.parameters(), tuning)

    def closure() -> Any:
        value = cross_entropy(model(X), Y)
        value.backward()
        return value

    optimizer.step(closure)
    total = flat(state["total"] for state in optimizer.state.values())
    seen = probe(model, cross_entropy, WHOLE, optimizer)
    assert seen.sharpness == top(hessian(model), 1 / total)
    assert seen.edge == pytest.approx(20)


@pytest.mark.parametrize("share", [0.98, 1.02])
def test_groups_diverge_where_the_sharpness_passes_the_edge(share: float) -> None:
    torch.manual_seed(0)
    model, batch = nn.Linear(4, 1).double(), (X + 1, X[:, :1])

    def optimizer(lr: float) -> Any:
        groups = [{"params": [model.weight]}, {"params": [model.bias], "lr": 5 * lr}]
        return SGD(groups, lr=lr, momentum=0.5)

    seen = probe(model, mse_loss, [batch], optimizer(0.01))
    assert seen.edge is not None
    stepper = optimizer(0.01 * share * seen.edge / seen.sharpness)
    for _ in range(200):
        stepper.zero_grad()
        value = mse_loss(model(batch[0]), batch[1])
        value.backward()
        stepper.step()
    assert (value.item() > seen.loss) == (share > 1)


def test_a_method_with_no_edge_says_why() -> None:
    model = network()
    tuning = mom.eval("method signs(lr) { x[k+1] = x[k] - lr * sign(grad(x[k])) }\nsigns(0.1)")
    seen = probe(model, cross_entropy, WHOLE, mom.torch.Optimizer(model.parameters(), tuning))
    assert (seen.edge, seen.sharpness) == (None, top(hessian(model)))
    assert "not linear" in repr(seen)


def test_frozen_and_unused_weights_are_left_out() -> None:
    model = network()
    expected = top(hessian(model)[25:, 25:])
    model[0].requires_grad_(False)
    model.spare = nn.Parameter(torch.ones(2))
    seen = probe(model, cross_entropy, WHOLE)
    assert (seen.sharpness, seen.quadratic.dim) == (expected, 18)


def test_half_precision_and_attention() -> None:
    torch.manual_seed(0)
    model = nn.TransformerEncoderLayer(4, 2, 8, dropout=0, batch_first=True).bfloat16()
    batch = X.view(2, 11, 4).bfloat16()
    with torch.no_grad():
        rough = probe(model, mse_loss, [(batch, batch)])
    exact = probe(model.double(), mse_loss, [(batch.double(), batch.double())])
    assert rough.sharpness == pytest.approx(exact.sharpness, rel=1e-4)


def test_bad_input_names_the_cause() -> None:
    model = network()
    with pytest.raises(TypeError, match="pairs of inputs and targets"):
        probe(model, cross_entropy, (X, Y))
    with pytest.raises(ValueError, match="no examples"):
        probe(model, cross_entropy, islice(WHOLE, 0))
    with pytest.raises(ValueError, match="mean loss"):
        probe(model, nn.CrossEntropyLoss(reduction="none"), WHOLE)
    with pytest.raises(ValueError, match="not finite"):
        probe(model, cross_entropy, [(X * np.nan, Y)])
    with pytest.raises(ValueError, match="belongs to the optimizer"):
        probe(model, cross_entropy, WHOLE, SGD(network().parameters()))
    with pytest.raises(TypeError, match="equations of LBFGS"):
        probe(model, cross_entropy, WHOLE, torch.optim.LBFGS(model.parameters()))


def test_the_manual(capsys: pytest.CaptureFixture[str]) -> None:
    page = (Path(__file__).resolve().parents[3] / "docs/probe.md").read_text()
    blocks = re.findall(r"(?ms)^```python\n(.*?)^```\n\n```text\n(.*?)^```$", page)
    assert len(blocks) == page.count("```python") > 0
    for code, printed in blocks:
        exec(code, {})
        assert capsys.readouterr().out == printed
