"""The Hessian products that the sharpness of a million weights takes, beside power iteration."""

import importlib
import math
import sys
from collections.abc import Callable, Iterator
from statistics import median

import torch
from scipy.sparse.linalg import LinearOperator, eigsh
from torch import nn
from torch.nn.functional import cross_entropy

from bench.contest import Bound
from bench.mom import python_package

TOLERANCE, ROWS, STARTS, MOST_PRODUCTS = 1e-4, 128, 3, 5000

type Product = Callable[[object], torch.Tensor]


def hessian(model: nn.Module, inputs: torch.Tensor, labels: torch.Tensor) -> Product:
    params = list(model.parameters())
    slopes = torch.autograd.grad(cross_entropy(model(inputs), labels), params, create_graph=True)
    gradient = torch.cat([slope.flatten() for slope in slopes])

    def product(vector: object) -> torch.Tensor:
        direction = torch.as_tensor(vector, dtype=gradient.dtype)
        parts = torch.autograd.grad(gradient, params, direction, retain_graph=True)
        return torch.cat([part.flatten() for part in parts])

    return product


def power_iteration(product: Product, size: int, exact: float) -> int:
    """It is told the answer, so it stops sooner than any real test of convergence could."""
    vector = torch.randn(size)
    for count in range(1, MOST_PRODUCTS):
        vector /= vector.square().sum().sqrt()
        following = product(vector)
        if math.isclose((following * vector).sum(), exact, rel_tol=TOLERANCE):
            return count
        vector = following
    raise RuntimeError("power iteration did not converge")


def contests() -> Iterator[Bound]:
    sys.path.insert(0, str(python_package()))
    probe = importlib.import_module("mom.torch").probe
    torch.manual_seed(0)
    model = nn.Sequential(
        nn.Linear(784, 700), nn.Tanh(), nn.Linear(700, 700), nn.Tanh(), nn.Linear(700, 10)
    )
    size = sum(p.numel() for p in model.parameters())
    inputs, labels = torch.rand(ROWS, 784), torch.randint(10, (ROWS,))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.9)
    for when, steps in (("at its start", 0), ("after 100 steps", 100)):
        for _ in range(steps):
            optimizer.zero_grad()
            cross_entropy(model(inputs), labels).backward()
            optimizer.step()
        product = hessian(model, inputs, labels)
        matrix = LinearOperator((size, size), product, dtype="float32")
        exact = float(eigsh(matrix, k=1, which="LA", tol=TOLERANCE / 10)[0][0])
        seen = probe(model, cross_entropy, [(inputs, labels)], tolerance=TOLERANCE)
        if not math.isclose(seen.sharpness, exact, rel_tol=TOLERANCE):
            raise RuntimeError(f"Mom gave {seen.sharpness}, and ARPACK {exact}")
        peer = median(power_iteration(product, size, exact) for _ in range(STARTS))
        title = f"Sharpness of 784-700-700-10 {when}, against half of power iteration's {peer}"
        yield Bound(title, seen.products, peer / 2, "products")
