"""The same jobs in NumPy, SciPy, scikit-learn and pandas, with a module for each subject."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any


@dataclass(frozen=True)
class Case:
    """A workload at one size."""

    n: int
    given: Any
    """The workload's input, as the package `mom` gives it."""
    path: str
    """The file that the workload reads, if it reads one."""
    mom: Any
    """That package, to make data that the input does not show."""


@dataclass(frozen=True)
class Peer:
    library: str
    work: Callable[[Any], Any]
    """Gives what the workload gives."""
    input: Callable[[Case], Any] = lambda case: case.given
    """Puts the input into the library's own types, which is not timed."""
    tolerance: float | None = 1e-9
    """How far the answers may differ, relative to their largest number. None if they are random."""


@cache
def by_workload() -> dict[str, Peer]:
    return {
        f"{module.name}/{name}": peer
        for module in pkgutil.iter_modules(__path__)
        for name, peer in importlib.import_module(f"{__name__}.{module.name}").PEERS.items()
    }
