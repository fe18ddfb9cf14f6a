"""The rate, H2 and H-infinity of one tuning after another, from a script."""

from collections.abc import Iterator

from bench import mom
from bench.contest import Answer, Contest, Side, pin_to_one_core
from bench.norms import measures

COUNT, REPEATS = 500, 400


def with_control() -> Answer:
    shares = [i / COUNT for i in range(COUNT)]
    results = [measures(0.002 + 0.008 * s, 0.95 - 0.6 * s, 0.3 * s) for s in shares]
    return [sum(column) for column in zip(*results, strict=True)]


def contests() -> Iterator[Contest]:
    pin_to_one_core()
    with mom.script("analyze.mom", count=COUNT, repeats=REPEATS) as work:
        yield Contest(
            "Rate, H2 and H-infinity, per tuning",
            Side("Mom", work, COUNT * REPEATS),
            [Side("python-control, slycot", with_control, COUNT, 300)],
            tolerance=1e-7,
        )
