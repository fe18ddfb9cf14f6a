"""The survey's worker for the peers. `interfaces.Host` says what it is asked."""

import importlib
import json
import math
import sys
import time
import warnings
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from bench.survey import files, peers

mom = importlib.import_module("mom")


def prepare(name: str, workload: dict[str, Any], n: int) -> tuple[Any, Any]:
    """The workload's input at one size, as Mom takes it and as its peer does."""
    path = str(files.provide(workload["file"], n)) if workload["file"] else ""
    given = workload["input"](n)
    return given, peers.by_workload()[name].input(peers.Case(n, given, path, mom))


def check_same_answer(name: str, workload: dict[str, Any]) -> None:
    peer = peers.by_workload()[name]
    if peer.tolerance is not None:
        # A small size keeps the JIT from working on beside the timings.
        given, converted = prepare(name, workload, math.ceil(workload["size"] / 10))
        ours = np.asarray(workload["work"](given), float)
        allowed = peer.tolerance * np.abs(np.nan_to_num(ours)).max()
        np.testing.assert_allclose(np.asarray(peer.work(converted), float), ours, 0, allowed)


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)  # A network trains for a set time.
    name, converted = "", None
    while line := sys.stdin.readline():
        if request := json.loads(line):
            source, folder, n, next_name = request
            workload = mom.eval(source, folder=folder)
            if next_name != name:
                name = next_name
                check_same_answer(name, workload)
            _, converted = prepare(name, workload, n)
            print(0, flush=True)
        else:
            work, start = peers.by_workload()[name].work, time.perf_counter()
            work(converted)
            print(time.perf_counter() - start, flush=True)


if __name__ == "__main__":
    main()
