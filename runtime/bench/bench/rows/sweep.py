"""Whole `mom sweep` processes: on two threads beside one, and in a small heap beside a large."""

from collections.abc import Iterator

from bench.contest import Contest
from bench.sweeps import analyses, simulations, sweep


def contests() -> Iterator[Contest]:
    yield Contest(
        "A sweep of 400 simulations on two threads, whole process",
        sweep("Mom", simulations(400), "--threads=2"),
        [sweep("Mom on one thread", simulations(400), "--threads=1", target=1.7)],
    )
    for count in (100_000, 1_000_000):
        yield Contest(
            f"A sweep of {count:,} analyses in a heap of 32 MB, whole process",
            sweep("Mom", analyses(count), java="-Xmx32m"),
            [sweep("Mom with the usual heap", analyses(count))],
        )
