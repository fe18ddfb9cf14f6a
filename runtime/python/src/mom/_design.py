"""The library's `design`, with constraints that are written as Python's own comparisons."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from mom._constraints import by_name, traced
from mom._replies import ask
from mom._tags import GET, with_text
from mom._values import Noise, Problem, Tuning

Goal = str | Callable[[Any], Any]
Constraint = Callable[[Any], Any] | Sequence[Goal | float]


def design(
    method: Callable[..., Any],
    problem: Problem,
    minimize: Goal | None = None,
    maximize: Goal | None = None,
    subject_to: Iterable[Constraint] | None = None,
    noise: Noise | None = None,
    vary: Mapping[str, Any] | None = None,
) -> Tuning:
    """The best tuning by your own goals, as a `design` block finds it.

    A goal is the name of a field, or a function of the tuning on trial. That has the method's
    parameters, the fields of its analysis or certificate, and the `tuning` itself::

        mom.design(mom.gmm, mom.quadratic(mu=1, L=100), minimize=lambda a: a.efold,
                   subject_to=[lambda a: a.h2_squared <= 0.05])

    Args:
        method: A linear method, such as heavy_ball.
        problem: A quadratic, a class, or a problem with known mu and L.
        minimize: The goal that is to be least.
        maximize: Or the goal that is to be greatest.
        subject_to: Constraints. Each is a function that compares by <=, >= or ==, or a tuple such
            as ("efold", "<=", 20), whose sides are goals or numbers.
        noise: The gradient's error: gaussian() unless given.
        vary: Ranges, as in {"lr": (1e-4, 1)}. Only a method outside GMM needs them.
    """
    if callable(subject_to):
        raise TypeError("subject_to takes a list of constraints; put this one in brackets")
    constraints: list[object] = []
    for given in subject_to or ():
        constraints += traced(given) if callable(given) else [given]
    search = ask(with_text(GET, "design"))
    best: Tuning = search(
        method, problem, by_name(minimize), by_name(maximize), constraints, noise, vary
    )
    return best
