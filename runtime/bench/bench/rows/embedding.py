"""What a Java host pays, how promptly the limits hold, and that it can reach the vector path."""

import subprocess
from collections.abc import Iterator

from bench import mom
from bench.contest import Bound, Contest, Side, pin_to_one_core

DIM, PATHS, STEPS = 2, 16_384, 1000


def contests() -> Iterator[Contest | Bound]:
    # A host's JVM has its own flags: here the default ones, with a fixed heap.
    for line in subprocess.check_output(mom.java("Embedding", "-Xmx4g"), text=True).splitlines():
        title, measured, most, unit = line.split("\t")
        yield Bound(title, float(measured), float(most), unit)

    pin_to_one_core()
    size = {"dim": DIM, "paths": PATHS, "steps": STEPS}
    with (
        mom.script("ensemble.mom", "--add-modules=jdk.incubator.vector", **size) as with_vectors,
        mom.script("ensemble.mom", "-Xmx4g", **size) as without,
    ):
        yield Contest(
            "Embedded ensemble with the vector module, per coordinate-step",
            Side("Mom", with_vectors, DIM * PATHS * STEPS),
            [Side("Mom without it", without, DIM * PATHS * STEPS, 1.2)],
            tolerance=0,
        )
