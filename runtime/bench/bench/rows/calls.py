"""Scalar script code: a recursive function."""

import platform
from collections.abc import Iterator

from bench import mom
from bench.contest import Contest, Side, pin_to_one_core

N = 33


def fibonacci(i: int) -> int:
    return i if i < 2 else fibonacci(i - 1) + fibonacci(i - 2)


def contests() -> Iterator[Contest]:
    pin_to_one_core()
    calls = 2 * fibonacci(N + 1) - 1
    with mom.script("calls.mom", n=N) as work:
        yield Contest(
            "Script code, per recursive call",
            Side("Mom", work, calls),
            [Side(f"CPython {platform.python_version()}", lambda: [fibonacci(N)], calls, 2)],
        )
