"""One piece of work, done in turns by Mom and by its peers."""

import math
import os
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

type Answer = Sequence[float]

HEADER = """\
| Work | Cores | Peer | Mom | Peer's time | Ratio | Spread | Target | |
|---|---|---|---|---|---|---|---|---|"""


@dataclass(frozen=True)
class Side:
    """A way to do the work. One call does `units` of it, and should take 0.1 s or more."""

    name: str
    work: Callable[[], Answer]
    units: int = 1
    target: float | None = None
    """For a peer, how many times as fast Mom aims to be."""


@dataclass(frozen=True)
class Contest:
    title: str
    mom: Side
    peers: Sequence[Side]
    tolerance: float = 1e-9
    """How far apart, relatively, each number of two answers may be."""
    lower_is_better: bool = False
    """Whether Mom's numbers may be any amount below a peer's, as in a search for a minimum."""


@dataclass(frozen=True)
class Bound:
    """A figure that has no peer, only a limit."""

    title: str
    measured: float
    most: float
    unit: str


@dataclass(frozen=True)
class Settings:
    rounds: int
    warm_up: float


def pin_to_one_core() -> None:
    """Holds this thread, and the threads and processes that it starts later, to one core."""
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def hold(contest: Contest | Bound, settings: Settings) -> bool:
    """Prints a line for each peer. Returns whether all of them agree with Mom's answer."""
    if isinstance(contest, Bound):
        _show(contest)
        return True
    sides = [contest.mom, *contest.peers]
    expected, *answers = [_warm_up(side, settings.warm_up) for side in sides]
    # Taking turns spreads the machine's slow moments over all sides.
    rounds = [[_seconds_per_unit(side) for side in sides] for _ in range(settings.rounds)]
    own, *others = zip(*rounds, strict=True)
    agreed = True
    for peer, answer, times in zip(contest.peers, answers, others, strict=True):
        ratios = [theirs / ours for theirs, ours in zip(times, own, strict=True)]
        if _agree(expected, answer, contest):
            verdict = "" if peer.target is None else _verdict(median(ratios), peer.target)
        else:
            verdict, agreed = "ANSWERS DIFFER", False
            print(f"Mom gave {expected}, and {peer.name} {answer}", file=sys.stderr)
        cells = [
            contest.title,
            str(len(os.sched_getaffinity(0))),
            peer.name,
            duration(median(own)),
            duration(median(times)),
            f"{median(ratios):.2f}x",
            f"{min(ratios):.2f} to {max(ratios):.2f}",
            "" if peer.target is None else f"{peer.target:g}x",
            verdict,
        ]
        print("|", " | ".join(cells), "|", flush=True)
    return agreed


def _show(bound: Bound) -> None:
    cores = len(os.sched_getaffinity(0))
    measured, most = (f"{figure:.3g} {bound.unit}" for figure in (bound.measured, bound.most))
    verdict = _verdict(bound.most, bound.measured)
    print(f"| {bound.title} | {cores} | | {measured} | | | | {most} | {verdict} |", flush=True)


def _warm_up(side: Side, seconds: float) -> Answer:
    answer = side.work()  # Compiling happens here, so it does not use up the warm-up.
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        side.work()
    return answer


def _seconds_per_unit(side: Side) -> float:
    start = time.perf_counter()
    side.work()
    return (time.perf_counter() - start) / side.units


def _agree(ours: Answer, theirs: Answer, contest: Contest) -> bool:
    return len(ours) == len(theirs) > 0 and all(
        math.isfinite(a)
        and (math.isclose(a, b, rel_tol=contest.tolerance) or (contest.lower_is_better and a < b))
        for a, b in zip(ours, theirs, strict=True)
    )


def _verdict(ratio: float, target: float) -> str:
    return "met" if ratio >= target else "missed"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"
