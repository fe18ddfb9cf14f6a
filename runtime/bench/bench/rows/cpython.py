"""The `analyze` row's work through the Python package, and an array's way in and out."""

import importlib
import sys
from collections.abc import Iterator

import numpy as np

from bench.contest import Answer, Contest, Side, pin_to_one_core
from bench.mom import python_package
from bench.rows.analyze import COUNT, with_control

REPEATS, ENTRIES, COPIES = 20, 1_000_000, 100


def contests() -> Iterator[Contest]:
    sys.path.insert(0, str(python_package()))
    pin_to_one_core()
    mom = importlib.import_module("mom")
    ravine = mom.quadratic(mu=1, L=100)

    def with_mom() -> Answer:
        rate = h2 = hinf = 0.0
        for s in [i / COUNT for i in range(COUNT)] * REPEATS:
            a = mom.analyze(ravine, mom.gmm(0.002 + 0.008 * s, 0.95 - 0.6 * s, 0.3 * s))
            rate, h2, hinf = rate + a.rate, h2 + a.h2_squared, hinf + a.hinf_squared
        return [rate / REPEATS, h2 / REPEATS, hinf / REPEATS]

    yield Contest(
        "Rate, H2 and H-infinity from CPython, per tuning",
        Side("Mom", with_mom, COUNT * REPEATS),
        [Side("python-control, slycot", with_control, COUNT, 10)],
        tolerance=1e-7,
    )

    array = np.ones(ENTRIES)
    yield Contest(
        "A million entries from NumPy",
        Side("Mom", lambda: [mom.len(array) for _ in range(COPIES)], COPIES),
        [Side("one NumPy copy", lambda: [len(array.copy()) for _ in range(COPIES)], COPIES)],
    )
