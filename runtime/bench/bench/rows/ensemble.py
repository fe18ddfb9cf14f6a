"""Nesterov's method on a quadratic under Gaussian noise, over many paths."""

import math
from collections.abc import Iterator
from dataclasses import replace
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
PATH_STEPS = 10_000_000

# The sides draw different numbers. This is about five standard errors.
TOLERANCE = 0.01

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


@numba.njit(fastmath=True)
def one_path_total(steps: int, random: np.random.Generator) -> float:
    kick = ALPHA / math.sqrt(2)
    flat = steep = flat_before = steep_before = 1.0
    total = 0.0
    for step in range(steps):
        flat_ahead = flat + BETA * (flat - flat_before)
        steep_ahead = steep + BETA * (steep - steep_before)
        flat_before, steep_before = flat, steep
        flat = (1 - ALPHA) * flat_ahead - kick * random.standard_normal()
        steep = (1 - 100 * ALPHA) * steep_ahead - kick * random.standard_normal()
        if step >= BURN_IN:
            total += (flat * flat + 100 * steep * steep) / 2
    return total


def one_path_with_numba() -> Answer:
    return [one_path_total(PATH_STEPS, np.random.default_rng(1)) / (PATH_STEPS - BURN_IN)]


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
        sizes = {"dim": dim, "paths": paths, "steps": STEPS, "burn_in": BURN_IN}
        blocked = Side("Numba, blocked", partial(with_numba, eigenvalues, paths), units, 3)
        with mom.script("ensemble.mom", **sizes) as work:
            yield Contest(
                f"Gaussian ensemble, d = {dim}, per coordinate-step",
                Side("Mom", work, units),
                [
                    blocked,
                    Side("NumPy", partial(with_numpy, eigenvalues, paths), units, 6),
                    Side("JAX scan", partial(with_jax, eigenvalues, paths), units, 15),
                ],
                TOLERANCE,
            )
        with mom.script("ensemble.mom", mom.NO_FLAGS, **sizes) as work:
            yield Contest(
                f"The same in a Java host with no JVM flags, d = {dim}",
                Side("Mom", work, units),
                [replace(blocked, target=1)],
                TOLERANCE,
            )
    with mom.script("ensemble.mom", dim=2, paths=1, steps=PATH_STEPS, burn_in=BURN_IN) as work:
        yield Contest(
            "One noisy path, d = 2, per step",
            Side("Mom", work, PATH_STEPS),
            [Side("Numba", one_path_with_numba, PATH_STEPS)],
            TOLERANCE,
        )
