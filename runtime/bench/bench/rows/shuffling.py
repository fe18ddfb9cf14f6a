"""Shuffled epochs beside batches drawn with replacement. Each epoch ends in a short batch."""

from collections.abc import Iterator

from bench import mom
from bench.contest import Contest, Side, pin_to_one_core

# A shuffled step may cost 1.1 times as much.
TARGET = round(1 / 1.1, 3)

# Rows, features, rows in a batch, paths and steps.
SIZES = [
    (600, 30, 16, 1, 600_000),
    (600, 30, 16, 64, 10_000),
    (100_001, 100, 32, 1, 100_000),
    (100_001, 100, 32, 64, 4000),
]


def contests() -> Iterator[Contest]:
    pin_to_one_core()
    for rows, dim, batch, paths, steps in SIZES:
        size = {"rows": rows, "dim": dim, "batch": batch, "paths": paths, "steps": steps}
        with (
            mom.script("shuffling.mom", shuffle=True, **size) as shuffled,
            mom.script("shuffling.mom", shuffle=False, **size) as replaced,
        ):
            each = "step" if paths == 1 else f"path and step of {paths} paths"
            yield Contest(
                f"Logistic {rows:,} x {dim} in shuffled batches of {batch}, per {each}",
                Side("Mom", shuffled, paths * steps),
                [Side("Mom, with replacement", replaced, paths * steps, TARGET)],
                # The sides draw different rows, and both end near the least loss.
                tolerance=0.01,
            )
