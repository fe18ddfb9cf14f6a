"""AdamW on batches of 32 rows, for softmax regression and two networks, in doubles."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import jax
import jax.numpy as jnp
import numpy as np
import optax

from bench import mom
from bench.contest import Answer, Contest, Side, pin_to_one_core
from bench.samples import classes

ROWS, DIM, CLASSES, BATCH = 1797, 64, 10, 32

# Small steps and a strong decay make the last loss depend little on which rows were drawn.
OPTIMIZER = optax.adamw(1e-4, weight_decay=3)

jax.config.update("jax_enable_x64", True)

type Layers = list[tuple[jax.Array, jax.Array | None]]
type State = tuple[Layers, optax.OptState]


def start(hidden: list[int]) -> Layers:
    """The script's start. Weights are kept as inputs by outputs, as is usual in JAX."""
    if not hidden:
        return [(jnp.zeros((DIM, CLASSES)), None)]
    layers: Layers = []
    used = 0
    for inputs, outputs in pairwise([DIM, *hidden, CLASSES]):
        entries = np.sin(np.arange(used, used + (inputs + 1) * outputs) ** 2) / 8
        weights = entries[:-outputs].reshape(outputs, inputs)
        layers.append((jnp.array(weights.T), jnp.array(entries[-outputs:])))
        used += len(entries)
    return layers


def loss(layers: Layers, features: jax.Array, labels: jax.Array) -> jax.Array:
    sums = features
    for position, (weights, biases) in enumerate(layers):
        sums = (jax.nn.relu(sums) if position else sums) @ weights
        if biases is not None:
            sums += biases
    return jnp.mean(optax.softmax_cross_entropy_with_integer_labels(sums, labels))


def with_jax(
    features: jax.Array, labels: jax.Array, hidden: list[int], steps: int
) -> Callable[[], Answer]:
    @jax.jit
    def train(layers: Layers, features: jax.Array, labels: jax.Array) -> jax.Array:
        def advance(state: State, rows: jax.Array) -> tuple[State, None]:
            layers, moments = state
            gradient = jax.grad(loss)(layers, features[rows], labels[rows])
            moves, moments = OPTIMIZER.update(gradient, moments, layers)
            return (optax.apply_updates(layers, moves), moments), None

        batches = jax.random.randint(jax.random.key(1), (steps, BATCH), 0, ROWS, jnp.int32)
        (layers, _), _ = jax.lax.scan(advance, (layers, OPTIMIZER.init(layers)), batches)
        return loss(layers, features, labels)

    first = start(hidden)
    return lambda: [float(train(first, features, labels))]


def contests() -> Iterator[Contest]:
    pin_to_one_core()
    features, labels, path = classes(ROWS, DIM, CLASSES)
    for width, depth, steps, target in ((0, 0, 30_000, 2), (32, 1, 15_000, 2), (128, 2, 2000, 1.5)):
        hidden = [width] * depth
        peer = with_jax(jnp.array(features), jnp.array(labels), hidden, steps)
        name = ("network " if hidden else "softmax ") + "-".join(map(str, [DIM, *hidden, CLASSES]))
        with mom.script(
            "network.mom", file=str(path), width=width, depth=depth, steps=steps
        ) as work:
            yield Contest(
                f"AdamW on {name}, per step of {BATCH} rows",
                Side("Mom", work, steps),
                [Side("jax.jit, scan, Optax", peer, steps, target)],
                # The sides draw different rows.
                tolerance=0.02,
            )
