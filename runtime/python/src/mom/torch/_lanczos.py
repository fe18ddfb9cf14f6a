"""Eigenvalues of a symmetric matrix that is known only by its products."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import torch
from torch import Tensor

Product = Callable[[Tensor], Tensor]

#: Networks take 10 to 50 products. Far more means that the products are not those of one matrix.
_MOST_PRODUCTS = 500

#: A residual of this many roundings of the largest eigenvalue is nothing but rounding.
_ROUNDINGS = 16


def largest_eigenvalue(product: Product, start: Tensor, tolerance: float) -> tuple[float, int]:
    """The eigenvalue, and how many products it took. Its residual bounds its error."""
    for values, vectors, remainder in islice(_lanczos(product, start), _MOST_PRODUCTS):
        residual = remainder * abs(vectors[-1, -1])
        if residual <= max(tolerance * abs(values[-1]), _rounding(values, start)):
            return float(values[-1]), len(values)
    raise RuntimeError(f"the sharpness did not converge in {_MOST_PRODUCTS} Hessian products")


def quadrature(product: Product, start: Tensor, steps: int) -> tuple[Any, Any]:
    """Gauss's nodes and weights for the spectrum, as seen from the start.

    A node within rounding of 0 gets the size of that rounding, as `analyze` needs curvature.
    """
    for values, vectors, remainder in _lanczos(product, start):
        rounding = _rounding(values, start)
        if len(values) == steps or remainder <= rounding:
            return np.where(abs(values) <= rounding, rounding, values), vectors[0] ** 2
    raise AssertionError("the iteration has no end")


def with_counts(nodes: Any, weights: Any, dimension: int) -> tuple[Any, Any]:
    """Rising eigenvalues whose whole counts add up to the dimension.

    The largest node stays. Each other eigenvalue is the mean of the nodes whose place it takes.
    """
    order = np.argsort(-nodes)
    nodes, shares = nodes[order], weights[order] * dimension / weights.sum()
    places = np.append(0, shares.cumsum())
    ends = np.unique(np.append(places.round(), 1))
    counts = np.diff(ends)
    overlaps = np.minimum(ends[1:, None], places[1:]) - np.maximum(ends[:-1, None], places[:-1])
    values = overlaps.clip(0) @ nodes / counts
    values[0] = nodes[0]
    return values[::-1].copy(), counts[::-1].copy()


def _rounding(values: Any, like: Tensor) -> float:
    return float(_ROUNDINGS * torch.finfo(like.dtype).eps * abs(values).max())


def _lanczos(product: Product, start: Tensor) -> Iterator[tuple[Any, Any, float]]:
    """After each product, the tridiagonal matrix's eigensystem and the next off-diagonal entry.

    It keeps three vectors. They lose their orthogonality, which repeats eigenvalues that have
    converged, and harms neither their values nor the quadrature.
    """
    previous, current = torch.zeros_like(start), start / start.norm()
    diagonal: list[float] = []
    below: list[float] = []
    remainder = 0.0
    while True:
        following = product(current).sub_(previous, alpha=remainder)
        diagonal.append(float((following * current).sum()))
        following.sub_(current, alpha=diagonal[-1])
        remainder = float(torch.linalg.vector_norm(following, dtype=_widest(following)))
        if not math.isfinite(remainder):
            raise ValueError("the curvature is not finite at these weights")
        values, vectors = np.linalg.eigh(np.diag(diagonal) + np.diag(below, -1))
        yield values, vectors, remainder
        below.append(remainder)
        previous, current = current, following.div_(remainder)


def _widest(vector: Tensor) -> torch.dtype:
    """On a CPU, a norm in single precision loses digits over millions of entries."""
    return torch.float64 if vector.is_cpu else vector.dtype
