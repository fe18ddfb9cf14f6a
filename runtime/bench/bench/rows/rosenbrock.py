"""Nesterov's method on an objective that is written in the language and differentiated for it."""

from collections.abc import Iterator
from functools import partial

import jax
import jax.numpy as jnp

from bench import mom
from bench.contest import Answer, Contest, Side, pin_to_one_core

# Steps this small keep the iterate moving, so that the answer depends on their number.
ALPHA, BETA = 1e-6, 0.9

jax.config.update("jax_enable_x64", True)

type State = tuple[jax.Array, jax.Array]


def valley(x: jax.Array) -> jax.Array:
    return jnp.sum(100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2)


def advance(_: int, state: State) -> State:
    x, previous = state
    y = x + BETA * (x - previous)
    return y - ALPHA * jax.grad(valley)(y), x


@partial(jax.jit, static_argnums=1)
def descend(start: jax.Array, steps: int) -> jax.Array:
    return jax.lax.fori_loop(0, steps, advance, (start, start))[0].sum()


def with_jax(dim: int, steps: int) -> Answer:
    return [float(descend(jnp.full(dim, -1.0), steps))]


def contests() -> Iterator[Contest]:
    pin_to_one_core()
    for dim, steps, target in ((2, 5_000_000, 1), (100, 1_000_000, 3), (10_000, 20_000, 3)):
        with mom.script("rosenbrock.mom", dim=dim, steps=steps) as work:
            yield Contest(
                f"Rosenbrock, d = {dim:,}, per step",
                Side("Mom", work, steps),
                [Side("jax.jit, fori_loop", partial(with_jax, dim, steps), steps, target)],
                tolerance=1e-7,
            )
