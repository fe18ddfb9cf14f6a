"""A method that a user writes, against the same one from the library."""

from collections.abc import Iterator

from bench import mom
from bench.contest import Contest, Side, pin_to_one_core

STEPS = 1_000_000


def contests() -> Iterator[Contest]:
    pin_to_one_core()
    with (
        mom.script("rosenbrock.mom", dim=100, steps=STEPS, own_method=True) as own,
        mom.script("rosenbrock.mom", dim=100, steps=STEPS) as built_in,
    ):
        yield Contest(
            "A user's method, Rosenbrock, d = 100, per step",
            Side("Mom", own, STEPS),
            # Equal speed, less what two JVMs differ by.
            [Side("Mom's nag", built_in, STEPS, 0.95)],
        )
