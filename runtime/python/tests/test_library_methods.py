"""The library's training methods, against PyTorch's and Optax's own."""

import types
from collections.abc import Iterator
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest
import torch

import mom
import mom.torch

STEPS = 15
SHAPES = [(5, 7), (6, 4)]
START = np.random.default_rng(1).normal(size=59)
CURVATURES = np.linspace(0.5, 3, 59)
PROBLEM = """
param first = []
param curvatures = []
param shapes = []
problem coupled {
  start = first
  parts = shapes
  f(x) = sum(curvatures * x^2) / 2 + sum(x)^2 / 200 + sum(cos(x))
}
coupled
"""


@pytest.fixture(autouse=True)
def doubles() -> Iterator[None]:
    torch.set_default_dtype(torch.float64)
    with jax.enable_x64(True):
        yield
    torch.set_default_dtype(torch.float32)


def moms_path(tuning: Any, shapes: Any = SHAPES) -> Any:
    parts = [list(shape) for shape in shapes]
    problem = mom.eval(PROBLEM, first=START, curvatures=CURVATURES, shapes=parts)
    return mom.run(problem, tuning, steps=STEPS, keep_path=True).path[1:]


def split(shapes: Any) -> list[Any]:
    ends = np.cumsum([np.prod(shape, dtype=int) for shape in shapes])[:-1]
    return [a.reshape(shape) for a, shape in zip(np.split(START, ends), shapes, strict=True)]


def torch_path(make: Any, shapes: Any = SHAPES) -> Any:
    params = [torch.tensor(a, requires_grad=True) for a in split(shapes)]
    optimizer, path = make(params), []

    def joined() -> Any:
        return torch.cat([p.reshape(-1) for p in params])

    def closure() -> Any:
        optimizer.zero_grad()
        x = joined()
        loss = (torch.tensor(CURVATURES) * x**2).sum() / 2 + x.sum() ** 2 / 200 + x.cos().sum()
        loss.backward()
        return loss

    for _ in range(STEPS):
        optimizer.step(closure)
        with getattr(optimizer, "iterate", torch.no_grad)():
            path.append(joined().detach().numpy())
    return np.array(path)


def jax_loss(params: Any) -> Any:
    x = jnp.concatenate([p.reshape(-1) for p in jax.tree.leaves(params)])
    return (CURVATURES * x**2).sum() / 2 + x.sum() ** 2 / 200 + jnp.cos(x).sum()


def optax_path(
    rule: Any, start: Any = START, report: Any = None, at: Any = None, **extra: Any
) -> Any:
    def advance(carried: Any, _: None) -> Any:
        params, state = carried
        gradient = jax.grad(jax_loss)(at(params) if at else params)
        moves, state = rule.update(gradient, state, params, **extra)
        params = optax.apply_updates(params, moves)
        return (params, state), report(state, params) if report else params

    path = jax.lax.scan(advance, (start, rule.init(start)), length=STEPS)[1]
    return np.hstack([np.reshape(a, (STEPS, -1)) for a in jax.tree.leaves(path)])


def assert_close(actual: Any, expected: Any) -> None:
    np.testing.assert_allclose(actual, expected, rtol=1e-10, atol=1e-10, equal_nan=False)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("RMSprop", {}),
        ("RMSprop", {"alpha": 0.9, "momentum": 0.5, "centered": True, "weight_decay": 0.1}),
        ("Adagrad", {}),
        ("Adagrad", {"lr_decay": 0.1, "weight_decay": 0.1, "initial_accumulator_value": 2}),
        ("NAdam", {}),
        ("NAdam", {"lr": 0.1, "weight_decay": 0.1, "momentum_decay": 0.5, "eps": 0.01}),
        ("NAdam", {"weight_decay": 0.1, "decoupled_weight_decay": True}),
        ("RAdam", {}),
        ("RAdam", {"lr": 0.1, "betas": [0.8, 0.9], "weight_decay": 0.1, "eps": 0.01}),
        ("RAdam", {"betas": [0.8, 0.5], "weight_decay": 0.1, "decoupled_weight_decay": True}),
    ],
)
def test_run_takes_pytorchs_steps(name: str, options: dict[str, Any]) -> None:
    expected = torch_path(lambda params: getattr(torch.optim, name)(params, **options))
    assert_close(moms_path(getattr(mom, name.lower())(**options)), expected)


@pytest.mark.parametrize(
    "options",
    [{}, {"lr": 0.05, "nesterov": False, "ns_steps": 3, "adjust_lr_fn": "match_rms_adamw"}],
)
def test_muon_is_pytorchs(options: dict[str, Any], monkeypatch: pytest.MonkeyPatch) -> None:
    def pytorchs() -> Any:
        return torch_path(lambda params: torch.optim.Muon(params, **options))

    path = moms_path(mom.muon(**options))
    # bfloat16 has 8 bits, and the iteration magnifies its rounding.
    assert np.linalg.norm(path - pytorchs()) < 0.05 * np.linalg.norm(path - START)
    monkeypatch.setattr(torch.Tensor, "bfloat16", torch.Tensor.clone)
    assert_close(path, pytorchs())


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("lion", {"learning_rate": 0.1}),
        ("lion", {"learning_rate": 0.1, "b1": 0.5, "b2": 0.8, "weight_decay": 0.2}),
        ("ademamix", {"learning_rate": 0.1}),
        ("ademamix", {"learning_rate": 0.1, "b3": 0.95, "eps_root": 0.1, "weight_decay": 0.2}),
        ("schedule_free_sgd", {"learning_rate": 0.2}),
        ("schedule_free_sgd", {"learning_rate": 0.25, "warmup_steps": 4, "weight_decay": 0.1}),
        ("schedule_free_adamw", {}),
        ("schedule_free_adamw", {"learning_rate": 0.25, "warmup_steps": 4, "weight_decay": 0.1}),
    ],
)
def test_run_takes_optaxs_steps(name: str, options: dict[str, Any]) -> None:
    rule = getattr(optax if name == "lion" else optax.contrib, name)(**options)
    report = optax.contrib.schedule_free_eval_params if "free" in name else None
    assert_close(moms_path(getattr(mom, name)(**options)), optax_path(rule, report=report))


def test_the_wrappers_take_optaxs_steps() -> None:
    ours, theirs = mom.heavy_ball(0.1, 0.8), optax.sgd(0.1, 0.8)
    clipping = optax.chain(optax.clip_by_global_norm(3), theirs)
    assert_close(moms_path(mom.clipped(ours, 3)), optax_path(clipping))

    adversary = optax.chain(optax.contrib.normalize(), optax.sgd(0.3))
    sam = optax.contrib.sam(theirs, adversary, opaque_mode=True)
    expected = optax_path(sam, grad_fn=lambda params, _: jax.grad(jax_loss)(params))
    assert_close(moms_path(mom.sam(ours, 0.3)), expected)

    expected = optax_path(
        optax.lookahead(theirs, 4, 0.25),
        optax.LookaheadParams.init_synced(START),
        report=lambda _, params: params.fast,
        at=lambda params: params.fast,
    )
    assert_close(moms_path(mom.lookahead(ours, 4, 0.25)), expected)


TRUST_RATIO = """
method layerwise(lr) {
  fn scaled(w, g) {
    let kept = if len(shape(w)) == 2 { g - w @ (transpose(w) @ g) / 100 } else { g }
    let capped = if max(g) > lr * k { kept } else { 0 }
    norm(w) / (1 + norm(g)) * capped + where(w > 0, 1, sum(g)) / (9 + shape(w)[-1])
  }
  x[k+1] = x[k] - lr * each_part(scaled, x[k], grad(x[k]))
}
layerwise(0.1)
"""
GENERATED = [
    "rmsprop(momentum: 0.5, centered: true)",
    "adagrad(0.1, lr_decay: 0.1, initial_accumulator_value: 1)",
    "nadam(0.1)",
    "radam(0.1)",
    "lion(0.1)",
    "ademamix(0.1)",
    "schedule_free_sgd(0.2, warmup_steps: 3)",
    "schedule_free_adamw(0.1)",
    "muon(0.1)",
    "sam(heavy_ball(0.1, 0.8))",
    "clipped(nag(0.1, 0.8), 2)",
    "averaged(adam(0.1), start: 3)",
    "averaged(nag(0.1, 0.8), decay: 0.9)",
    "lookahead(heavy_ball(0.1, 0.8))",
    "lookahead(clipped(muon(0.1, ns_steps: 2), 1), 3)",
    pytest.param(TRUST_RATIO, id="trust_ratio"),
]
# A model's tensors, and the parts that they count as.
TENSORS = [(2, 3, 4), (7, 4), (6,), ()]
PARTS = [(2, 12), (7, 4), (6,), (1,)]


@pytest.mark.parametrize("script", GENERATED)
def test_generated_optimizers_take_the_steps_of_run(script: str) -> None:
    tuning = mom.eval(script)
    expected = moms_path(tuning, PARTS)
    assert_close(torch_path(lambda params: mom.torch.Optimizer(params, tuning), TENSORS), expected)

    module: Any = types.ModuleType("generated")
    exec(mom.to_python(tuning, framework="optax"), vars(module))
    path = optax_path(module.transformation(), split(TENSORS), module.iterate, value_fn=jax_loss)
    assert_close(path, expected)
