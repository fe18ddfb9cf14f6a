"""A worst case after N steps. Mom's time is all of its work, and the peer's is its solve alone."""

import math
import time
from collections.abc import Iterator
from itertools import permutations

import clarabel
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from bench import mom
from bench.contest import Answer, Bound, Contest, Side, pin_to_one_core

type Array = NDArray[np.float64]

METHODS = ("gd", "fgm", "ogm")


def points(method: str, steps: int) -> list[Array]:
    """Where gradients are taken, and then x[N], in terms of x[0] - x* and the gradients."""
    start, *gradients = np.eye(steps + 2)
    x, y, theta, taken = start, start, 1.0, []
    for k in range(steps):
        taken.append(y)
        descended = y - gradients[k]
        if method == "ogm":
            grown = (1 + math.sqrt(1 + (8 if k == steps - 1 else 4) * theta**2)) / 2
            y = descended + ((theta - 1) * (descended - x) + theta * (descended - y)) / grown
            theta = grown
        else:
            y = descended + (k / (k + 3) if method == "fgm" else 0) * (descended - x)
        x = descended
    return [*taken, y if method == "ogm" else x]


class Model:
    """The sparse program in the Gram matrix and the values, built once, as Clarabel takes it."""

    def __init__(self, method: str, steps: int) -> None:
        size = steps + 2
        lower = np.tril_indices(size)
        weights = np.where(lower[0] == lower[1], 1, math.sqrt(2))

        def packed(a: Array, b: Array) -> Array:
            product: Array = (np.outer(a, b) + np.outer(b, a))[lower] * weights / 2
            return product

        x = [np.zeros(size), *points(method, steps)]
        g = [np.zeros(size), *np.eye(size)[1:]]
        f = [np.zeros(size - 1), *np.eye(size - 1)]
        rows = [np.concatenate([packed(x[1], x[1]), f[0]])]
        for i, j in permutations(range(size), 2):
            form = packed(g[j], x[i] - x[j]) + packed(g[i] - g[j], g[i] - g[j]) / 2
            rows.append(np.concatenate([form, f[j] - f[i]]))
        cone = -sparse.eye(len(weights), len(rows[0]))
        self.matrix = sparse.vstack([sparse.csr_matrix(np.array(rows)), cone]).tocsc()
        self.limits = np.eye(1, self.matrix.shape[0])[0]
        self.cost = np.concatenate([0 * weights, -f[-1]])
        self.cones = [clarabel.NonnegativeConeT(len(rows)), clarabel.PSDTriangleConeT(size)]

    def solve(self) -> Answer:
        settings = clarabel.DefaultSettings()
        settings.verbose = False
        none = sparse.csc_matrix((len(self.cost), len(self.cost)))
        solver = clarabel.DefaultSolver(
            none, self.cost, self.matrix, self.limits, self.cones, settings
        )
        return [-solver.solve().obj_val]


def contests() -> Iterator[Contest | Bound]:
    pin_to_one_core()
    for method in METHODS:
        for steps, repeats in ((20, 10), (40, 2)):
            with mom.script(
                "guarantee.mom", method_name=method, steps=steps, repeats=repeats
            ) as work:
                yield Contest(
                    f"Guarantee of {method.upper()}, N = {steps}",
                    Side("Mom", work, repeats),
                    [Side("Clarabel", Model(method, steps).solve, 1, 4)],
                    tolerance=1e-3,
                )
        with mom.script("guarantee.mom", method_name=method, steps=100) as work:
            start = time.perf_counter()
            work()
            seconds = time.perf_counter() - start
        yield Bound(f"Guarantee of {method.upper()}, N = 100", seconds, 60, "s")
