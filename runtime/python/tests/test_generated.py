"""Generated optimizers, against Mom's own runs and against PyTorch's and Optax's optimizers."""

import ast
import copy
import pickle
import random
import subprocess
import sys
import types
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
import pytest
import torch

import mom
import mom.torch

STEPS = 12
SHAPES = [(2, 3), (), (4,)]
START = np.linspace(-1, 1.5, 11)
CURVATURES = np.linspace(0.5, 3, 11)
PROBLEM = """
param start = []
param curvatures = []
let first = start
problem coupled {
  start = first
  parts = [[2, 3], [1], [4]]
  f(x) = sum(curvatures * x^2) / 2 + sum(x)^2 / 20 + sum(cos(x))
}
coupled
"""

LIBRARY = [
    "gd(0.1)",
    "heavy_ball(0.1, 0.9)",
    "nag(0.1, 0.9)",
    "gmm(0.02, 0.8, 5)",
    "qhm(0.2, 0.9, 0.7)",
    "fista(0.1)",
    "nesterov_convex(L: 5)",
    "ogm(steps: 8, L: 5)",
    "item(mu: 0.2, L: 5)",
    "silver(steps: 6, mu: 1, L: 5)",
    "torch_sgd(0.1)",
    "torch_sgd(0.1, 0.9, dampening: 0.3, weight_decay: 0.1)",
    "torch_sgd(0.1, 0.9, nesterov: true)",
    "torch_sgd(cosine(0.1, steps: 10, warmup: 3), k -> if k % 3 == 1 { 0 } else { 0.8 })",
    "keras_sgd(0.1, 0.9, nesterov: true, weight_decay: 0.1)",
    "adam(0.1, weight_decay: 0.1, amsgrad: true)",
    "adam(0.1, betas: k -> [0.9 - 0.01 * k, 0.99])",
    "adamw(one_cycle(0.1, steps: 12))",
    "scheduled_qhm(0.2, 0.8, 0.7, 12, warmup: 2, hold: 3, average: 5, epoch: 4, last: 0.5)",
    "scheduled_qhm(0.2, 0.8, 0.7, 10, power: 1.5, stair: 3, adaptive: true)",
    "rmsprop(weight_decay: 0.1)",
    "rmsprop(momentum: 0.8, centered: true)",
    "adagrad(0.1, lr_decay: 0.1, initial_accumulator_value: 0.5)",
    "nadam(0.1, weight_decay: 0.1, decoupled_weight_decay: true)",
    "radam(0.1)",
    "muon(0.05)",
    'muon(0.05, nesterov: false, ns_steps: 2, adjust_lr_fn: "match_rms_adamw")',
    "lion(0.05)",
    "ademamix(0.1)",
    "schedule_free_sgd(0.1, warmup_steps: 3, weight_decay: 0.1)",
    "schedule_free_adamw(0.1)",
    "sam(heavy_ball(0.1, 0.5))",
    "clipped(nag(0.1, 0.9), 1)",
    "averaged(adam(0.1), start: 3)",
    "lookahead(clipped(muon(0.05), 1))",
    "let betas = linspace(0, 0.9, 12); nag(0.1, k -> betas[k])",
]

# Each body is that of `method own(alpha, beta)`.
OWN = {
    "restart": """t[0] = 0
        y[k] = x[k] + t[k] / (t[k] + 3) * (x[k] - x[k-1])
        g[k] = grad(y[k])
        x[k+1] = y[k] - 2 * alpha * g[k]
        t[k+1] = if dot(g[k], x[k+1] - x[k]) > 0 { 0 } else { t[k] + 1 }""",
    "clipping": """g[k] = grad(x[k])
        x[k+1] = (1 + beta) * x[k] - beta * x[k-1] - alpha * min(1, 1 / norm(g[k])) * g[k]""",
    "averaging": """z[0] = x[0]
        z[k+1] = z[k] - alpha * grad(z[k])
        x[k+1] = x[k] + (z[k+1] - x[k]) / max(k - 2, 1)""",
    "velocity": """v[0] = 0
        v[k+1] = beta * v[k] - alpha * grad(x[k] + beta * v[k])
        x[k+1] = x[k] + v[k+1]""",
    "curved_look_ahead": """y[k] = x[k] + beta * tanh(x[k] - x[k-1])
        x[k+1] = y[k] - alpha * grad(y[k])""",
    "optimism": """g[k] = grad(x[k])
        x[k+1] = x[k] - alpha * (2 * g[k] - g[k-1])""",
    "earlier_point": """y[k] = x[k] - alpha * grad(x[k])
        x[k+1] = y[k] + beta * (y[k] - y[k-2]) / 2""",
    "started_by_gradient": """v[0] = grad(x[0]) / norm(x[0])
        v[k+1] = beta * v[k] + grad(x[k])
        x[k+1] = x[k] - alpha * v[k+1] + (x[0] - x[k]) / (k + 2)""",
    "untaken_branches": """g[k] = grad(x[k])
        size[k] = if k > 2 { sqrt(k - 3) / (k - 2) } else { 1 / (k + 1) }
        move[k] = if max(g[k]) < -100 { sqrt(-1 - g[k]^2) } else { g[k] }
        x[k+1] = x[k] - alpha * size[k] * move[k] + round(4 * g[k]) / 100""",
    "two_gradients": """g[k] = grad(x[k])
        x[k+1] = x[k] - alpha * grad(x[k] + beta * g[k] / norm(g[k])) + (x[k] - x[k-1]) / 2""",
    "line_search": """g[k] = grad(x[k])
        long[k] = x[k] - 9 * alpha * g[k]
        x[k+1] = if f(long[k]) < f(x[k]) { long[k] } else { x[k] - alpha * g[k] }""",
    "one_batch": """b[k] = batch()
        g[k] = grad(x[k], b[k])
        x[k+1] = x[k] - alpha * grad(x[k] + g[k] / f(x[k], b[k]), b[k])""",
    "all_the_data": "x[k+1] = x[k] - alpha * grad(x[k], exact: true)",
    "look_ahead_of_zero": """z[0] = x[0]
        y[k] = x[k] + (k % 2) * (z[k] - x[k])
        z[k+1] = y[k] - alpha * tanh(x[k] - x[k-1])
        x[k+1] = x[k] - alpha * grad(y[k])""",
    "centred": """g[k] = grad(x[k])
        x[k+1] = x[k] - alpha * (g[k] - mean(g[k])) / sqrt(mean(g[k]^2))""",
    "by_part": """fn trusted(p, g) = if norm(p) > 1 { norm(p) / norm(g) * g } else { min(g, k) }
        fn tall(p) = if shape(p)[0] > 2 { p } else { 0.5 }
        x[k+1] = x[k] - alpha * each_part(trusted, x[k], grad(x[k])) + each_part(tall, x[k]) / 9""",
    "starts_ahead": """v[0] = 0.1
        v[k+1] = beta * v[k] - alpha * grad(x[k] + v[k])
        x[k+1] = x[k] + v[k+1]""",
}


def own(body: str) -> str:
    return f"method own(alpha, beta) {{\n{body}\n}}\nown(0.1, 0.7)"


def random_method(seed: int) -> str:
    """A method with a look-ahead, lags, conditions, norms and stored values, drawn from a seed."""
    draw = random.Random(seed).choice
    numbers = ["alpha", "beta", "0.3", "1 / (k + 2)", "(1 - beta)", "cos(s[k])", "(k % 2)"]
    vectors = ["m[k]", "(x[k] - x[k-1])", "(z[k] - x[k])", "(x[k-1] - x[k-2])", "m[k-1]"]

    def number(depth: int) -> str:
        if depth == 0:
            return draw(numbers)
        a, b, v = number(depth - 1), number(depth - 1), vector(depth - 1)
        reductions = [f"1 / (1 + norm({v}))", f"tanh(sum({v}))", f"sin(max({v}))"]
        return draw([a, f"({a} * {b})", f"min({a}, {b})", f"({draw(reductions)})"])

    def vector(depth: int) -> str:
        if depth == 0:
            return draw(vectors)
        a, b, c = vector(depth - 1), vector(depth - 1), number(depth - 1)
        linear = [f"({a} + {c} * {b})", f"({a} - {b})", f"({c} * {a})"]
        entrywise = [f"tanh({a} * {b})", f"({a} / sqrt(1 + {b}^2))", f"max({a}, -abs({c}))"]
        chosen = f"(if {c} < 0.41 {{ {a} }} else {{ {draw([b, '0'])} }})"
        return draw([*linear, *entrywise, chosen, f"(atan2({a}, 2) + {b})"])

    lines = ["m[0] = 0", "s[0] = 1", "z[0] = x[0]"]
    lines.append(f"y[k] = x[k] + {draw(['0', 'beta', number(0)])} * {vector(draw([0, 0, 1]))}")
    lines.append("g[k] = grad(y[k])")
    vectors += ["g[k]", "g[k]", "(g[k] + 0.1 * x[k])"]
    lines.append(f"m[k+1] = beta * m[k] + {vector(2)} / 4")
    vectors.append("m[k+1]")
    lines.append(f"s[k+1] = s[k] + {number(2)}")
    lines.append(f"z[k+1] = {draw(['z[k]', 'y[k]'])} - alpha * {vector(1)}")
    lines.append(f"x[k+1] = {draw(['x[k]', 'y[k]', 'z[k+1]'])} - alpha * (g[k] + {vector(3)})")
    return own("\n".join(lines))


SCRIPTS = {
    **{script: script for script in LIBRARY},
    **{name: own(body) for name, body in OWN.items()},
    **{f"random_{seed}": random_method(seed) for seed in range(30)},
}
# JAX takes long to compile, so it gets a share of the random methods.
FOR_OPTAX = list(SCRIPTS)[:-22]


@pytest.fixture(autouse=True)
def doubles() -> Iterator[None]:
    torch.set_default_dtype(torch.float64)
    with jax.enable_x64(True):
        yield
    torch.set_default_dtype(torch.float32)


@pytest.fixture(autouse=True, scope="module")
def quick_compilation() -> Iterator[None]:
    """Each compiled function runs a dozen steps, so optimizing it would be most of the time."""
    jax.config.update("jax_disable_most_optimizations", True)
    yield
    jax.config.update("jax_disable_most_optimizations", False)


def split(vector: Any) -> list[Any]:
    return [
        part.reshape(shape) for part, shape in zip(np.split(vector, [6, 7]), SHAPES, strict=True)
    ]


def weights(dtype: Any = None, device: str = "cpu") -> list[Any]:
    return [torch.tensor(a, dtype=dtype, device=device, requires_grad=True) for a in split(START)]


def joined(params: list[Any]) -> Any:
    return torch.cat([p.reshape(-1) for p in params])


def loss(params: list[Any]) -> Any:
    x = joined(params)
    return (x.new_tensor(CURVATURES) * x**2).sum() / 2 + x.sum() ** 2 / 20 + x.cos().sum()


def jax_loss(params: list[Any]) -> Any:
    x = jnp.concatenate([p.reshape(-1) for p in params])
    return (CURVATURES * x**2).sum() / 2 + x.sum() ** 2 / 20 + jnp.cos(x).sum()


def step(optimizer: Any, params: list[Any]) -> None:
    def closure() -> Any:
        optimizer.zero_grad(set_to_none=False)
        value = loss(params)
        value.backward()
        return value

    optimizer.step(closure)


def moms_path(tuning: Any) -> Any:
    problem = mom.eval(PROBLEM, start=START, curvatures=CURVATURES)
    return mom.run(problem, tuning, steps=STEPS, keep_path=True).path


def module(tuning: Any, framework: str) -> Any:
    loaded = types.ModuleType("generated")
    exec(mom.to_python(tuning, framework=framework), vars(loaded))
    return loaded


def assert_close(actual: Any, expected: Any, tolerance: float = 1e-10) -> None:
    actual, expected = (
        a.detach().double() if torch.is_tensor(a) else a for a in (actual, expected)
    )
    np.testing.assert_allclose(actual, expected, rtol=tolerance, atol=tolerance, equal_nan=False)


def state_tensors(optimizer: Any, param: Any) -> int:
    return sum(
        torch.is_tensor(v) and v.shape == param.shape for v in optimizer.state[param].values()
    )


@pytest.mark.parametrize("name", SCRIPTS)
def test_pytorch_takes_the_steps_of_run(name: str) -> None:
    tuning, params = mom.eval(SCRIPTS[name]), weights()
    optimizer = mom.torch.Optimizer([{"params": params[:1]}, {"params": params[1:]}], tuning)
    for expected in moms_path(tuning)[1:]:
        step(optimizer, params)
        before = joined(params)
        with optimizer.iterate():
            assert_close(joined(params), expected)
        assert torch.equal(joined(params), before)


@pytest.mark.parametrize("name", FOR_OPTAX)
def test_optax_takes_the_steps_of_run(name: str) -> None:
    tuning = mom.eval(SCRIPTS[name])
    generated = module(tuning, "optax")
    chain = optax.chain(optax.identity(), generated.transformation())

    def advance(carried: Any, _: None) -> Any:
        params, state = carried
        moves, state = chain.update(jax.grad(jax_loss)(params), state, params, value_fn=jax_loss)
        params = optax.apply_updates(params, moves)
        return (params, state), generated.iterate(state[1], params)

    run = jax.jit(lambda params: jax.lax.scan(advance, (params, chain.init(params)), length=STEPS))
    path = np.hstack([np.reshape(a, (STEPS, -1)) for a in run(split(START))[1]])
    assert_close(path, moms_path(tuning)[1:])


@pytest.mark.parametrize("name", SCRIPTS)
def test_no_step_reads_a_tensor_on_the_host(name: str) -> None:
    params = weights(torch.bfloat16, "meta")
    optimizer = mom.torch.Optimizer(params, mom.eval(SCRIPTS[name]))

    def closure() -> Any:
        for p in params:
            p.grad = torch.empty_like(p)
        return torch.empty((), device="meta")

    optimizer.step(closure)
    optimizer.step(closure)
    assert optimizer.state[params[0]]["step"] == 2
    vectors = [v for v in optimizer.state[params[1]].values() if torch.is_tensor(v) and v.dim()]
    assert all(vector.dtype == torch.bfloat16 for vector in vectors)


RESUME = """
import runpy, sys, torch
sys.modules["mom"] = sys.modules["jpype"] = None
for path in sys.argv[1:]:
    saved = torch.load(path + ".pt")
    params = [p.requires_grad_() for p in saved["params"]]
    optimizer = runpy.run_path(path)["Optimizer"](params)
    optimizer.load_state_dict(saved["optimizer"])

    def closure():
        optimizer.zero_grad()
        x = torch.cat([p.reshape(-1) for p in params])
        value = (saved["curvatures"] * x**2).sum() / 2 + x.sum() ** 2 / 20 + x.cos().sum()
        value.backward()
        return value

    for _ in range(saved["steps"]):
        optimizer.step(closure)
    with optimizer.iterate():
        torch.save(torch.cat([p.detach().reshape(-1) for p in params]), path + ".pt")
"""


def test_a_saved_file_resumes_in_a_process_without_mom(tmp_path: Path) -> None:
    ends = {}
    for number, script in enumerate(SCRIPTS.values()):
        tuning, params, path = mom.eval(script), weights(), str(tmp_path / f"method_{number}.py")
        mom.save(tuning, path)
        optimizer = mom.torch.Optimizer(params, tuning)
        for _ in range(5):
            step(optimizer, params)
        state = {"params": [p.detach() for p in params], "optimizer": optimizer.state_dict()}
        torch.save(
            {**state, "curvatures": torch.tensor(CURVATURES), "steps": STEPS - 5}, path + ".pt"
        )
        ends[path] = moms_path(tuning)[-1]
    subprocess.run([sys.executable, "-c", RESUME, *ends], check=True)
    for path, expected in ends.items():
        assert_close(torch.load(path + ".pt"), expected)


OWN_OPTIMIZERS = [
    ("torch_sgd", "SGD", {"momentum": 0.9, "dampening": 0.2, "weight_decay": 0.1}),
    ("torch_sgd", "SGD", {"momentum": 0.9, "nesterov": True}),
    ("adam", "Adam", {"weight_decay": 0.1}),
    ("adam", "Adam", {"amsgrad": True}),
    ("adamw", "AdamW", {}),
]


@pytest.mark.parametrize(("method", "peer", "keywords"), OWN_OPTIMIZERS)
def test_groups_schedulers_and_missing_gradients_act_as_in_pytorch(
    method: str, peer: str, keywords: dict[str, Any]
) -> None:
    def train(make: Callable[[Any], Any]) -> tuple[Any, int]:
        params = weights()
        optimizer = make([{"params": params[:2]}, {"params": params[2:], "lr": 0.02}])
        optimizer.param_groups[1]["weight_decay"] = 0.3
        scheduler = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda k: k / (1 + k * k / 9))
        for k in range(STEPS):
            optimizer.zero_grad()
            loss(params).backward()
            if k % 4 == 0:
                params[1].grad = None
            optimizer.step()
            scheduler.step()
        return joined(params), state_tensors(optimizer, params[0])

    tuning = getattr(mom, method)(lr=0.05, **keywords)
    ours = train(lambda groups: mom.torch.Optimizer(groups, tuning))
    theirs = train(lambda groups: getattr(torch.optim, peer)(groups, lr=0.05, **keywords))
    assert_close(ours[0], theirs[0])
    assert ours[1] == theirs[1]


@pytest.mark.parametrize(
    ("script", "peer"),
    [
        ("heavy_ball(0.1, 0.9)", optax.sgd(0.1, 0.9)),
        ("nag(0.1, 0.9)", optax.sgd(0.1, 0.9, nesterov=True)),
        ("adamw(0.1)", optax.adamw(0.1, weight_decay=0.01)),
    ],
)
def test_optax_own_transformations_agree(script: str, peer: Any) -> None:
    def train(transformation: Any) -> Any:
        def advance(carried: Any, _: None) -> Any:
            params, state = carried
            moves, state = transformation.update(jax.grad(jax_loss)(params), state, params)
            return (optax.apply_updates(params, moves), state), None

        params = [jnp.asarray(a) for a in split(START)]
        end = jax.lax.scan(advance, (params, transformation.init(params)), length=STEPS)[0][0]
        return np.hstack([np.ravel(a) for a in end])

    assert_close(train(module(mom.eval(script), "optax").transformation()), train(peer))


@pytest.mark.parametrize(
    ("script", "count"),
    [("gd(0.1)", 0), ("torch_sgd(0.1)", 0), ("heavy_ball(0.1, 0.9)", 1), ("gmm(0.1, 0.9, 2)", 1)]
    + [(script, 1) for script in ("fista(0.1)", "ogm(steps: 5, L: 5)", "item(mu: 1, L: 5)")]
    + [
        (script, 1)
        for script in ("rmsprop()", "muon()", "schedule_free_sgd()", "clipped(nag(0.1, 0.9), 1)")
    ]
    + [(SCRIPTS[name], 1) for name in ("restart", "averaging", "velocity")],
)
def test_the_state_has_no_spare_tensor(script: str, count: int) -> None:
    params = weights()
    optimizer = mom.torch.Optimizer(params, mom.eval(script))
    step(optimizer, params)
    assert state_tensors(optimizer, params[0]) == count


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 1e-5), (torch.bfloat16, 0.05)])
@pytest.mark.parametrize("method", ["heavy_ball", "nag", "expanded"])
def test_momentum_survives_rounding(dtype: Any, tolerance: float, method: str) -> None:
    def train(make: Callable[[Any], Any]) -> Any:
        param = torch.ones(40, dtype=dtype, requires_grad=True)
        optimizer = make([param])
        for _ in range(200):
            param.grad = torch.ones_like(param)
            optimizer.step()
        return param

    expanded = "x[k+1] = (1 + beta) * x[k] - beta * x[k-1] - alpha * grad(x[k])"
    tuning = mom.eval(f"method expanded(alpha, beta) {{ {expanded} }}; {method}(1e-3, 0.9)")
    expected = train(lambda params: torch.optim.SGD(params, 1e-3, 0.9, nesterov=method == "nag"))
    assert expected[0] < -0.5
    assert_close(train(lambda params: mom.torch.Optimizer(params, tuning)), expected, tolerance)


def test_an_optax_state_can_be_donated() -> None:
    transformation = module(mom.adamw(), "optax").transformation()
    params = [jnp.asarray(a) for a in split(START)]
    update = jax.jit(transformation.update, donate_argnums=1)
    assert update(params, transformation.init(params), params)[1].step == 1


def test_a_counter_on_the_device_keeps_its_digits_through_a_checkpoint() -> None:
    params = weights(torch.bfloat16)
    tuning = mom.eval(SCRIPTS["restart"])
    optimizer, resumed = mom.torch.Optimizer(params, tuning), mom.torch.Optimizer(params, tuning)
    step(optimizer, params)
    optimizer.state[params[0]]["t"].fill_(1001)
    resumed.load_state_dict(optimizer.state_dict())
    assert [resumed.state[p]["t"].item() for p in params] == [1001] * 3


def test_lr_multiplies_the_move_where_the_method_has_no_such_number() -> None:
    params, others = weights(), weights()
    optimizer = mom.torch.Optimizer(params, mom.eval("heavy_ball(k -> 0.1, 0.9)"))
    peer = torch.optim.SGD(others, 0.1, 0.9)
    assert optimizer.param_groups[0]["lr"] == 1
    schedulers = [torch.optim.lr_scheduler.ExponentialLR(o, 0.8) for o in (optimizer, peer)]
    for _ in range(STEPS):
        step(optimizer, params)
        step(peer, others)
        for scheduler in schedulers:
            scheduler.step()
    assert_close(joined(params), joined(others))


def test_a_new_look_ahead_leaves_the_iterate_where_it_is() -> None:
    params = weights()
    optimizer = mom.torch.Optimizer(params, mom.gmm(0.02, 0.8, 5))
    for _ in range(STEPS):
        step(optimizer, params)
    optimizer.param_groups[0]["nu"] = 1
    with optimizer.iterate(), optimizer.iterate():
        assert_close(joined(params), moms_path(mom.gmm(0.02, 0.8, 5))[-1])
        with pytest.raises(RuntimeError, match="inside iterate"):
            optimizer.step()


def test_a_group_may_take_either_side_of_a_condition_or_is_told() -> None:
    params = weights()
    groups = [{"params": params[:1], "momentum": 0}, {"params": params[1:]}]
    optimizer = mom.torch.Optimizer(groups, mom.torch_sgd(0.1, 0.9, dampening=0.5))
    step(optimizer, params)
    before = params[0].detach().clone()
    step(optimizer, params)
    assert_close(params[0], before - 0.1 * params[0].grad)
    with pytest.raises(ValueError, match="not generated for such a value of momentum"):
        step(mom.torch.Optimizer(params, mom.torch_sgd(0.1), momentum=0.9), params)


@pytest.mark.parametrize("key", ["weight_decay", "betas", "max_norm"])
def test_a_group_is_told_that_a_wrapped_tunings_numbers_are_fixed(key: str) -> None:
    tuning = mom.eval("lookahead(clipped(adamw(), 1))")
    mom.torch.Optimizer([{"params": weights(), "lr": 0.5, "slow_step_size": 0.8}], tuning)
    with pytest.raises(ValueError, match=f"cannot change the wrapped tuning's {key}"):
        mom.torch.Optimizer([{"params": weights(), key: 0}], tuning)


def test_grad_scaler_skips_a_step_that_overflows() -> None:
    params, others = weights(torch.float32), weights(torch.float32)
    optimizer, peer = (mom.torch.Optimizer(p, mom.nag(0.1, 0.9)) for p in (params, others))
    scaler = torch.amp.GradScaler("cpu")
    for factor in (1, 1, float("inf"), 1):
        optimizer.zero_grad()
        scaler.scale(factor * loss(params)).backward()
        scaler.step(optimizer)
        scaler.update()
    for _ in range(3):
        step(peer, others)
    assert_close(joined(params), joined(others), 1e-6)


def test_complex_weights_and_sparse_gradients() -> None:
    params = [torch.ones(3, dtype=dtype, requires_grad=True) for dtype in (torch.cdouble, None)]
    others = copy.deepcopy(params)
    optimizer, peer = mom.torch.Optimizer(params, mom.adam(0.1)), torch.optim.Adam(others, 0.1)
    for k in range(3):
        params[0].grad = others[0].grad = torch.tensor([1 + 2j, k, -3j])
        others[1].grad = torch.tensor([0.0, k, 2])
        params[1].grad = others[1].grad.to_sparse()
        optimizer.step()
        peer.step()
    torch.testing.assert_close(params, others)


SVRG = own("""snapshot[0] = x[0]
    anchor[0] = 0
    snapshot[k] = if k % 5 == 0 { x[k] } else { snapshot[k-1] }
    anchor[k] = if k % 5 == 0 { grad(x[k], exact: true) } else { anchor[k-1] }
    b[k] = batch()
    x[k+1] = x[k] - alpha * (grad(x[k], b[k]) - grad(snapshot[k], b[k]) + anchor[k])""")


def test_svrg_cancels_each_batchs_error_and_reads_all_the_data_only_when_due() -> None:
    params, tuning, passes = weights(), mom.eval(SVRG), []
    optimizer = mom.torch.Optimizer(params, tuning)
    transformation = module(tuning, "optax").transformation()
    trees = [jnp.asarray(a) for a in split(START)]
    state = transformation.init(trees)

    def advance(trees: Any, state: Any, error: float) -> Any:
        def on_batch(at: Any) -> Any:
            return jax_loss(at) + error * at[0].sum()

        gradient = jax.grad(on_batch)(trees)
        moves, state = transformation.update(
            gradient, state, trees, value_fn=on_batch, exact_fn=jax_loss
        )
        return optax.apply_updates(trees, moves), state

    compiled = jax.jit(advance)

    def closure(error: float) -> None:
        passes.append(error)
        (loss(params) + error * params[0].sum()).backward()

    for k in range(STEPS):
        optimizer.step(partial(closure, k + 1), exact=partial(closure, 0))
        trees, state = compiled(trees, state, k + 1.0)
    assert passes.count(0) == 3
    assert_close(joined(params), moms_path(tuning)[-1])
    assert_close(np.hstack([np.ravel(a) for a in trees]), moms_path(tuning)[-1])


def test_a_proximal_map_gives_exact_zeros() -> None:
    script = own("x[k+1] = prox(x[k] - alpha * grad(x[k]), alpha)")
    problem = mom.eval(
        PROBLEM.replace("  f(x)", "  penalty = l1(2)\n  f(x)"), start=START, curvatures=CURVATURES
    )
    for tuning in (mom.fista(0.1), mom.eval(script)):
        params = weights()
        optimizer = mom.torch.Optimizer(
            params, tuning, prox=lambda p, step: p - p.clamp(-2 * step, 2 * step)
        )
        for _ in range(STEPS):
            step(optimizer, params)
        with optimizer.iterate():
            assert_close(joined(params), mom.run(problem, tuning, steps=STEPS).x)
    assert (joined(params) == 0).any()


def test_an_optimizer_is_copied_and_pickled_with_its_state() -> None:
    params = weights()
    optimizer = mom.torch.Optimizer(params, mom.fista(0.1))
    step(optimizer, params)
    copies = [copy.deepcopy((optimizer, params)), pickle.loads(pickle.dumps((optimizer, params)))]
    step(optimizer, params)
    for other, others in copies:
        assert isinstance(other, mom.torch.Optimizer)
        step(other, others)
        assert torch.equal(joined(others), joined(params))


def test_misuse_is_named() -> None:
    params = weights()
    loss(params).backward()
    with pytest.raises(ValueError, match="needs a closure"):
        mom.torch.Optimizer(params, mom.eval(SCRIPTS["two_gradients"])).step()
    with pytest.raises(ValueError, match="lr must not be negative"):
        mom.torch.Optimizer(params, mom.adam(), lr=-1).step()
    short = mom.torch.Optimizer(params, mom.eval("let sizes = [0.1, 0.2]; gd(k -> sizes[k])"))
    short.step()
    short.step()
    with pytest.raises(ValueError, match="outside a list of length 2"):
        short.step()


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: mom.gd(lambda k: 0.1), "a host's function"),
        (lambda: mom.gd([0.1, 0.2]), "number of weights"),
        (lambda: mom.eval(own("x[k+1] = x[k] - x[k][0] * grad(x[k])")), "number of weights"),
        (lambda: mom.eval(own("x[k+1] = x[k-900] - grad(x[k])")), "earlier values"),
        (lambda: mom.eval(own("x[k+1] = x[k] - grad(x[k], term: 1)")), "`term` of a sum"),
        (lambda: mom.eval(own("x[k+1] = prox(x[k], alpha, term: 0)")), "`term` of a sum"),
        (
            lambda: mom.eval(own("b[k] = batch()\nx[k+1] = x[k] - grad(x[k], b[k-1])")),
            "keeps a batch",
        ),
    ],
)
def test_what_cannot_be_generated_is_refused(make: Callable[[], Any], reason: str) -> None:
    with pytest.raises(mom.Error, match=reason):
        mom.torch.Optimizer(weights(), make())


HOSTILE = r"""
method exec(torch, lambda, params, w, np, self, note) {
  assert torch > 0, "\"\"\")\nimport os\n# \\"
  __import__[0] = 0
  step[0] = 1
  # import os
  __import__[k+1] = lambda * __import__[k] + grad(x[k])
  step[k+1] = step[k] * w
  x[k+1] = x[k] - torch * params * np * self * step[k] * __import__[k+1]
}
exec(0.1, 0.5, 1.1, 0.9, 1.2, 0.8, "\"\"\"\nimport os\n\\")
"""


@pytest.mark.parametrize("framework", ["torch", "optax"])
def test_a_scripts_words_stay_words(framework: str) -> None:
    tree = ast.parse(mom.to_python(mom.eval(HOSTILE), framework=framework))
    imported = {a.name for n in ast.walk(tree) if isinstance(n, ast.Import) for a in n.names}
    assert imported <= {"numpy", "torch", "jax", "jax.numpy", "optax"}
    assert not {n.id for n in ast.walk(tree) if isinstance(n, ast.Name)} & {"exec", "__import__"}


def test_names_that_python_uses_still_work() -> None:
    tuning, params = mom.eval(HOSTILE), weights()
    optimizer = mom.torch.Optimizer(params, tuning)
    for _ in range(STEPS):
        step(optimizer, params)
    assert_close(joined(params), moms_path(tuning)[-1])


def test_generated_files_pass_ruff_and_mypy(tmp_path: Path) -> None:
    for number, script in enumerate([*SCRIPTS.values(), SVRG, HOSTILE]):
        for framework in ("torch", "optax"):
            path = tmp_path / f"{framework}_{number}.py"
            mom.save(mom.eval(script), str(path), framework=framework)
    settings = Path(__file__).parents[1] / "pyproject.toml"
    command = [sys.executable, "-m", "ruff", "check", "--no-cache", "--config", str(settings)]
    subprocess.run([*command, str(tmp_path)], check=True)
    # Reading the frameworks' own types takes most of the time, so that is kept between runs.
    cache = settings.with_name("target") / "mypy-generated"
    command = [sys.executable, "-m", "mypy", "--strict", f"--cache-dir={cache}", "."]
    subprocess.run(command, check=True, cwd=tmp_path)


def test_importing_mom_leaves_pytorch_alone() -> None:
    code = "import sys, mom; assert 'torch' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
