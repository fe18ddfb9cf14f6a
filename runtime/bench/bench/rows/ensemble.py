"""Nesterov's method on a quadratic under Gaussian noise, over many paths."""

import math
from collections.abc import Iterator
from functools import partial

import jax
import jax.numpy as jnp
import numba
import numpy as np

from bench import mom
from bench.contest import Answer, Contest, Side, pin_to_one_core
from bench.samples import Array

ALPHA, BETA = 1 / 100, 9 / 11
STEPS, BURN_IN = 1000, 200
BLOCK = 256

jax.config.update("jax_enable_x64", True)


@numba.njit(fastmath=True)
def blocked_total(eigenvalues: Array, paths: int, random: np.random.Generator) -> float:
    kick = ALPHA / math.sqrt(len(eigenvalues))
    noise = np.empty(BLOCK)
    total = 0.0
    for _ in range(paths // BLOCK):
        for curvature in eigenvalues:
            x, previous = np.ones(BLOCK), np.ones(BLOCK)
            for step in range(STEPS):
                for path in range(BLOCK):
                    noise[path] = random.standard_normal()
                squares = 0.0
                for path in range(BLOCK):
                    y = x[path] + BETA * (x[path] - previous[path])
                    previous[path] = x[path]
                    x[path] = (1 - ALPHA * curvature) * y - kick * noise[path]
                    squares += x[path] * x[path]
                if step >= BURN_IN:
                    total += curvature / 2 * squares
    return total


def with_numba(eigenvalues: Array, paths: int) -> Answer:
    total = blocked_total(eigenvalues, paths, np.random.default_rng(1))
    return [total / (paths * (STEPS - BURN_IN))]


def with_numpy(eigenvalues: Array, paths: int) -> Answer:
    # The faster generator in NumPy. Under Numba the default one is, by a factor of two.
    random = np.random.Generator(np.random.SFC64(1))
    shape = (len(eigenvalues), paths)
    x, previous, noise = np.ones(shape), np.ones(shape), np.empty(shape)
    shrink = (1 - ALPHA * eigenvalues)[:, None]
    total = 0.0
    for step in range(STEPS):
        random.standard_normal(out=noise)
        noise *= ALPHA / math.sqrt(len(eigenvalues))
        previous -= x
        previous *= -BETA
        previous += x
        previous *= shrink
        previous -= noise
        x, previous = previous, x
        if step >= BURN_IN:
            total += float(eigenvalues @ np.vecdot(x, x)) / 2
    return [total / (paths * (STEPS - BURN_IN))]


@partial(jax.jit, static_argnums=1)
def scanned_gap(eigenvalues: jax.Array, paths: int) -> jax.Array:
    type State = tuple[jax.Array, jax.Array]
    curvature = eigenvalues[:, None]

    def advance(state: State, key: jax.Array) -> tuple[State, jax.Array]:
        x, previous = state
        y = x + BETA * (x - previous)
        noise = jax.random.normal(key, x.shape) / math.sqrt(len(eigenvalues))
        following = y - ALPHA * (curvature * y + noise)
        return (following, x), jnp.sum(curvature * following**2) / (2 * paths)

    start = jnp.ones((len(eigenvalues), paths))
    _, gaps = jax.lax.scan(advance, (start, start), jax.random.split(jax.random.key(1), STEPS))
    return gaps[BURN_IN:].mean()


def with_jax(eigenvalues: Array, paths: int) -> Answer:
    return [float(scanned_gap(eigenvalues, paths))]


def contests() -> Iterator[Contest]:
    pin_to_one_core()
    for dim, paths in ((2, 16_384), (64, 512)):
        eigenvalues = np.geomspace(1, 100, dim)
        units = dim * paths * STEPS
        with mom.script("ensemble.mom", dim=dim, paths=paths, steps=STEPS, burn_in=BURN_IN) as work:
            yield Contest(
                f"Gaussian ensemble, d = {dim}, per coordinate-step",
                Side("Mom", work, units),
                [
                    Side("Numba, blocked", partial(with_numba, eigenvalues, paths), units, 3),
                    Side("NumPy", partial(with_numpy, eigenvalues, paths), units, 6),
                    Side("JAX scan", partial(with_jax, eigenvalues, paths), units, 15),
                ],
                # The sides draw different numbers. This is about five standard errors.
                tolerance=0.01,
            )
