"""An optimizer's present setting: its edge, and the matrix whose eigenvalues the edge bounds."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

import mom
from mom.torch._optimizer import Optimizer

_SGD_KEYS = ("lr", "momentum", "dampening", "weight_decay", "nesterov")
_ADAM_KEYS = ("lr", "betas", "eps", "weight_decay", "amsgrad", "decoupled_weight_decay")

#: For each of PyTorch's optimizers, the library's copy of it and the keys that it takes.
_METHODS = {
    torch.optim.SGD: ("torch_sgd", _SGD_KEYS),
    torch.optim.Adam: ("adam", _ADAM_KEYS),
    torch.optim.AdamW: ("adamw", _ADAM_KEYS[:-1]),
}

#: The library's names for the state of PyTorch's Adam.
_STATE = {"exp_avg": "m", "exp_avg_sq": "v", "max_exp_avg_sq": "largest"}


@dataclass(frozen=True)
class Setting:
    """`edge` bounds the eigenvalues of `scale` * (Hessian + `ridge`). Both are diagonal."""

    edge: float | None = None
    why_no_edge: str | None = None
    scale: Tensor | None = None
    ridge: Tensor | None = None


@dataclass(frozen=True)
class _Part:
    """Parameters of one group that have taken the same number of steps."""

    tuning: Any
    numbers: dict[str, Any]
    step: int
    states: dict[Tensor, dict[str, Any]]


def check(optimizer: torch.optim.Optimizer) -> None:
    if not isinstance(optimizer, Optimizer) and type(optimizer) not in _METHODS:
        raise TypeError(
            f"probe does not know the equations of {type(optimizer).__name__}: "
            "it takes mom.torch.Optimizer, and PyTorch's SGD, Adam and AdamW"
        )


def present(optimizer: torch.optim.Optimizer, gradients: dict[Tensor, Tensor]) -> Setting:
    if isinstance(optimizer, Optimizer) and optimizer.tuning is None:
        return Setting(why_no_edge="this copy of an optimizer has no `tuning`: set that attribute")
    if any(group.get("maximize") for group in optimizer.param_groups):
        return Setting(why_no_edge="the optimizer maximizes the loss")
    parts = list(_parts(optimizer, gradients))
    try:
        edges = [mom.edge(p.tuning, step=p.step, group=p.numbers) for p in parts]
        found = [mom.preconditioner(p.tuning, step=p.step, group=p.numbers) for p in parts]
    except mom.LimitError:
        raise
    except mom.Error as refusal:
        return Setting(why_no_edge=refusal.diagnostics[0].message)
    edge = min(edges)
    if not any(found) and edge == max(edges):
        return Setting(edge)
    scales, ridges = {}, {}
    for part, own_edge, preconditioner in zip(parts, edges, found, strict=True):
        # A group with a higher edge takes smaller steps, which is a preconditioner too.
        share = edge / own_edge if 0 < edge < math.inf else 1.0
        inverse = _inverse(preconditioner.source, part, gradients) if preconditioner else {}
        for p in part.states:
            scales[p] = share * inverse.get(p, torch.ones_like(gradients[p]))
            ridges[p] = torch.full_like(scales[p], preconditioner.ridge if preconditioner else 0)
    device = next(iter(gradients)).device
    scale, ridge = (
        torch.cat([diagonal[p].flatten().to(device) for p in gradients])
        for diagonal in (scales, ridges)
    )
    if not (scale.isfinite() & (scale >= 0)).all():
        return Setting(why_no_edge="the optimizer's preconditioner is not positive and finite")
    return Setting(edge, None, scale, ridge)


def _parts(optimizer: torch.optim.Optimizer, wanted: dict[Tensor, Tensor]) -> Iterator[_Part]:
    for group in optimizer.param_groups:
        if isinstance(optimizer, Optimizer):
            tuning, names = optimizer.tuning, {}
            # PyTorch adds this key to the defaults when it loads a state.
            keys = [key for key in optimizer.defaults if key != "differentiable"]
            numbers = {key: _plain(group[key]) for key in keys}
        else:
            method, keywords = _METHODS[type(optimizer)]
            arguments = {key: _plain(group[key]) for key in keywords if key in group}
            tuning, names, numbers = getattr(mom, method)(**arguments), _STATE, {}
        by_step: dict[int, dict[Tensor, dict[str, Any]]] = {}
        for p in filter(wanted.__contains__, group["params"]):
            state = {names.get(k, k): v for k, v in optimizer.state.get(p, {}).items()}
            by_step.setdefault(int(state.get("step", 0)), {})[p] = state
        yield from (_Part(tuning, numbers, step, states) for step, states in by_step.items())


def _plain(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return [float(entry) for entry in value]
    return float(value) if isinstance(value, Tensor) else value


def _inverse(source: str, part: _Part, gradients: dict[Tensor, Tensor]) -> dict[Tensor, Tensor]:
    """One over the preconditioner. Before the first step, it is the one which that step builds."""
    copies = {p: p.detach().to(gradients[p], copy=True) for p in part.states}
    states = part.states
    if part.step == 0:
        first = Optimizer([{"params": list(copies.values()), **part.numbers}], part.tuning)
        for p, copy in copies.items():
            copy.grad = gradients[p].clone()
        first.step()
        states = {p: first.state[copy] for p, copy in copies.items()}
    module: dict[str, Any] = {"__name__": __name__}
    exec(source, module)
    scaling = module["Optimizer"](copies.values())
    for p, copy in copies.items():
        copy.grad = torch.ones_like(copy)
        scaling.state[copy] = {
            key: value.to(copy.dtype, copy=True) if isinstance(value, Tensor) else value
            for key, value in states[p].items()
        } | {"step": part.step}
    scaling.step()
    scaling.zero_grad()
    return copies
