"""A generated optimizer's step beside the frameworks' own, on ten million float32 weights."""

import importlib
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import jax
import numpy as np
import optax
import torch

from bench.contest import Answer, Contest, Side, pin_to_one_core
from bench.mom import python_package

TENSORS, ENTRIES, STEPS, TARGET = 100, 100_000, 10, 0.9
LR, MOMENTUM, DECAY = 1e-3, 0.9, 0.01


def arrays(seed: int) -> list[Any]:
    return list(np.random.default_rng(seed).standard_normal((TENSORS, ENTRIES), np.float32))


def with_torch(name: str, make: Callable[[Any], Any], target: float | None = None) -> Side:
    params = [torch.tensor(weights, requires_grad=True) for weights in arrays(1)]
    gradients = [torch.tensor(gradient) for gradient in arrays(2)]
    optimizer = make(params)
    for param, gradient in zip(params, gradients, strict=True):
        param.grad = gradient.clone()
    # PyTorch's Nesterov step overwrites the gradients, so the answer is that of a first step.
    optimizer.step()
    answer = (params[0].detach()[:3].numpy() - arrays(1)[0][:3]).tolist()

    def work() -> Answer:
        for _ in range(STEPS):
            optimizer.step()
        return list(answer)

    return Side(name, work, STEPS, target)


def with_optax(
    name: str, transformation: optax.GradientTransformation, target: float | None = None
) -> Side:
    gradients, params = jax.device_put((arrays(2), arrays(1)))
    state = transformation.init(params)
    start = arrays(1)[0][:3]

    @partial(jax.jit, donate_argnums=(1, 2))
    def step(
        gradients: list[jax.Array], params: list[jax.Array], state: optax.OptState
    ) -> tuple[list[jax.Array], optax.OptState]:
        moves, state = transformation.update(gradients, state, params)
        return optax.apply_updates(params, moves), state

    def work() -> Answer:
        nonlocal params, state
        for _ in range(STEPS):
            params, state = step(gradients, params, state)
        return list(np.array(jax.block_until_ready(params)[0][:3]) - start)

    return Side(name, work, STEPS, target)


def contests() -> Iterator[Contest]:
    sys.path.insert(0, str(python_package()))
    pin_to_one_core()
    torch.set_num_threads(1)
    mom, generated = importlib.import_module("mom"), importlib.import_module("mom.torch")
    sgd = partial(torch.optim.SGD, lr=LR, momentum=MOMENTUM, foreach=True)
    methods = [
        ("heavy ball", mom.heavy_ball(LR, MOMENTUM), sgd, optax.sgd(LR, MOMENTUM)),
        (
            "Nesterov",
            mom.nag(LR, MOMENTUM),
            partial(sgd, nesterov=True),
            optax.sgd(LR, MOMENTUM, nesterov=True),
        ),
        (
            "AdamW",
            mom.adamw(LR, weight_decay=DECAY),
            partial(torch.optim.AdamW, lr=LR, weight_decay=DECAY, foreach=True),
            optax.adamw(LR, weight_decay=DECAY),
        ),
    ]
    # An answer is a small move of weights near 1, so single precision leaves it few digits.
    tolerance = 1e-2
    for name, tuning, in_torch, in_optax in methods:
        yield Contest(
            f"A step of generated {name} in PyTorch, 10 million weights",
            with_torch("Mom", partial(generated.Optimizer, tuning=tuning)),
            [with_torch("torch.optim, foreach", in_torch, TARGET)],
            tolerance,
        )
        module: dict[str, Any] = {}
        exec(mom.to_python(tuning, framework="optax"), module)
        yield Contest(
            f"A step of generated {name} in Optax, 10 million weights",
            with_optax("Mom", module["transformation"]()),
            [with_optax("Optax, jit", in_optax, TARGET)],
            tolerance,
        )
