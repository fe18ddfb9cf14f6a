"""Measures a model's curvature and gradient noise at its present weights."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor

import mom
from mom.torch import _lanczos, _setting
from mom.torch._objective import Loss, Objective

#: The random starts of the quadrature. Its error falls with the root of their number.
_STARTS = 8

#: The nodes for each start, which integrate polynomials of nearly twice this degree exactly.
_NODES = 32


class Probe:
    """What `probe` measured at one set of weights. It says nothing about any others.

    `noise_scale` and `quadratic` are computed when first read, from a copy of those weights.
    """

    __module__ = "mom.torch"

    def __init__(self, objective: Objective, setting: _setting.Setting, tolerance: float) -> None:
        self._objective = objective
        #: The mean loss over the examples.
        self.loss = objective.loss
        #: The sharpness up to which the optimizer's present setting is stable on a quadratic.
        self.edge = setting.edge
        #: The reason, where `edge` is None.
        self.why_no_edge = setting.why_no_edge
        #: Whether `sharpness` is that of a preconditioned Hessian.
        self.preconditioned = setting.scale is not None
        root = 1.0 if setting.scale is None else setting.scale.sqrt()

        def product(vector: Tensor) -> Tensor:
            scaled = root * vector
            curved = objective.hessian_times(scaled)
            return root * (curved if setting.ridge is None else curved + setting.ridge * scaled)

        sharpness, products = _lanczos.largest_eigenvalue(product, self._random(0), tolerance)
        #: The largest eigenvalue of the Hessian, or of the preconditioned Hessian.
        self.sharpness = sharpness
        #: How many Hessian products the sharpness took.
        self.products = products

    @cached_property
    def noise_scale(self) -> float:
        """The trace of one example's gradient covariance, over the squared gradient."""
        variance = self._objective.gradient_variance()
        squared = float(self._objective.gradient.square().sum())
        return variance / squared if squared else math.inf if variance else math.nan

    @cached_property
    def quadratic(self) -> Any:
        """A problem for `mom.analyze`, with an estimate of the Gauss-Newton matrix's spectrum."""
        product, dimension = self._objective.gauss_newton_times, len(self._objective.gradient)
        rules = [
            _lanczos.quadrature(product, self._random(seed).sign(), _NODES)
            for seed in range(_STARTS)
        ]
        nodes, weights = (np.concatenate(part) for part in zip(*rules, strict=True))
        if nodes.min() < 0:
            raise ValueError("quadratic needs a loss that is convex in the model's output")
        eigenvalues, counts = _lanczos.with_counts(nodes, weights, dimension)
        return mom.quadratic(eigenvalues=eigenvalues, counts=counts)

    def _random(self, seed: int) -> Tensor:
        like = self._objective.gradient
        generator = torch.Generator().manual_seed(seed)
        return torch.randn(len(like), generator=generator, dtype=like.dtype, device="cpu").to(like)

    def __repr__(self) -> str:
        kind = "preconditioned sharpness" if self.preconditioned else "sharpness"
        edge = f"no edge ({self.why_no_edge})" if self.edge is None else f"edge {self.edge:.4g}"
        return f"At these weights: loss {self.loss:.4g}, {kind} {self.sharpness:.4g}, {edge}"


def probe(
    model: torch.nn.Module,
    loss: Loss,
    loader: Iterable[Any],
    optimizer: torch.optim.Optimizer | None = None,
    *,
    tolerance: float = 1e-4,
) -> Probe:
    """Measures the mean of `loss(model(inputs), targets)` over the loader's batches.

    The model, the optimizer and the random state stay as they are. `tolerance` is the relative
    error allowed in the sharpness.
    """
    if not 0 < tolerance < 1:
        raise ValueError("tolerance must be above 0 and below 1")
    params = [p for p in model.parameters() if p.requires_grad]
    if optimizer is not None:
        _setting.check(optimizer)
        trained = {p for group in optimizer.param_groups for p in group["params"]}
        params = [p for p in params if p in trained]
    if not params:
        whose = "" if optimizer is None else " and belongs to the optimizer"
        raise ValueError(f"the model has no parameter that requires a gradient{whose}")
    if any(p.is_complex() for p in params):
        raise TypeError("probe needs real weights, and these are complex")
    with torch.inference_mode(False), torch.no_grad():
        objective = Objective(model, loss, loader, params)
        if optimizer is None:
            setting = _setting.Setting(why_no_edge="no optimizer was given")
        else:
            setting = _setting.present(optimizer, objective.by_parameter(objective.gradient))
        return Probe(objective, setting, tolerance)
