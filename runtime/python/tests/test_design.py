"""`mom.design` finds what the block finds, to the last bit, or says why it cannot."""

import math
import random
from types import SimpleNamespace
from typing import Any

import numpy as np
import pytest

import mom
from mom._constraints import by_name, traced

RAVINE = mom.quadratic(mu=1, L=100)
CAP = np.float64(0.05)


def block(method: str, lines: str, on: str = "quadratic(mu: 1, L: 100)") -> dict[str, Any]:
    return dict(mom.eval(f"design {method} on {on} {{ {lines} }}"))


@pytest.mark.parametrize(
    ("constraint", "written"),
    [
        (lambda a: a.h2_squared <= 0.05, "h2_squared <= 0.05"),
        (lambda a: CAP >= a["h2_squared"], "0.05 >= h2_squared"),  # noqa: SIM300
        (lambda a: a.hinf_squared <= a.hinf_floor, "hinf_squared <= hinf_floor"),
        (lambda a: np.sqrt(a.h2_squared) * 2 <= 0.4, "sqrt(h2_squared) * 2 <= 0.4"),
        (lambda a: CAP * a.h2_squared < 0.001, "0.05 * h2_squared < 0.001"),
        (lambda a: a.risk(theta=2) <= 0.02, "risk(2) <= 0.02"),
        (lambda a: a.beta == 0.5, "beta == 0.5"),
        (lambda a: a.alpha / (1 - a.beta) == 0.05, "alpha / (1 - beta) == 0.05"),
        (lambda a: 0.1 <= a.beta <= 0.3, "beta >= 0.1 and beta <= 0.3"),
        (lambda a: a.beta <= 0.5 and a.alpha <= 0.01, "beta <= 0.5 and alpha <= 0.01"),
        (lambda a: (a.beta <= 0.5) & (a.alpha <= 0.01), "beta <= 0.5 and alpha <= 0.01"),
        (lambda a: all(x <= 0.5 for x in (a.beta, a.alpha)), "beta <= 0.5 and alpha <= 0.5"),
        (lambda a: a.stable and abs(a.beta) <= 0.5, "stable and abs(beta) <= 0.5"),
        (lambda a: max(a.beta, 50 * a.alpha) <= 0.5, "max(beta, 50 * alpha) <= 0.5"),
        ((lambda a: math.sqrt(a.h2_squared), "<=", 0.2), "sqrt(h2_squared) <= 0.2"),
        (
            (lambda a: a.beta < 0.2 or a.beta > 0.9, "==", True),
            "beta < 0.2 or beta > 0.9",
        ),
    ],
)
def test_a_constraint_is_the_blocks(constraint: Any, written: str) -> None:
    found = mom.design(mom.heavy_ball, RAVINE, lambda a: a.efold, subject_to=[constraint])
    assert dict(found) == block("heavy_ball", f"minimize efold; subject to {written}")


def test_the_fastest_heavy_ball_is_polyaks() -> None:
    best = mom.design(mom.heavy_ball, RAVINE, maximize=lambda a: 1 - a.rate)
    assert (best.alpha, best.beta) == pytest.approx((4 / 121, (9 / 11) ** 2), rel=1e-6)


def test_noise_and_ranges() -> None:
    found = mom.design(
        mom.nag,
        RAVINE,
        minimize="mean_gap",
        subject_to=[("efold", "<=", 30)],
        noise=mom.gaussian(variance=4) + mom.relative(0.1),
        vary={"beta": (0.6, 0.7)},
    )
    lines = "minimize mean_gap; subject to efold <= 30; vary beta from 0.6 to 0.7"
    on = "quadratic(mu: 1, L: 100) under gaussian(variance: 4) + relative(0.1)"
    assert dict(found) == block("nag", lines, on)


def test_a_goal_may_prove_things_of_the_tuning() -> None:
    convex = mom.smooth(mu=0, L=1)
    best = mom.design(
        mom.gd,
        convex,
        minimize=lambda a: mom.guarantee(convex, a.tuning, steps=1).bound,
        vary={"alpha": (0.5, 2)},
    )
    # The bound is the greater of 1 / (4 h + 2) and (1 - h)^2 / 2.
    assert best.alpha == pytest.approx(1.5, abs=1e-3)


@pytest.mark.parametrize(
    "constraint",
    [
        lambda a: True,
        lambda a: a.efold - 20,
        lambda a: a.beta != 0.5,
        lambda a: not a.beta > 0.5,
        lambda a: a.beta < 0.2 or a.beta > 0.9,
        lambda a: (a.beta < 0.2) | (a.beta > 0.9),
        lambda a: ~(a.beta > 0.5),
        lambda a: bool(np.isfinite(a.efold)),
        lambda a: math.sqrt(a.h2_squared) <= 0.2,
        lambda a: np.linalg.norm([a.alpha, a.beta]) <= 0.2,
        lambda a: mom.analyze(RAVINE, a.tuning).efold <= 20,
        lambda a: max(a.beta + i for i in range(100)) <= 1,
    ],
)
def test_a_constraint_that_hides_its_distance_is_refused(constraint: Any) -> None:
    with pytest.raises(TypeError, match="how far off it is"):
        mom.design(mom.heavy_ball, RAVINE, minimize="efold", subject_to=[constraint])


def formula(chance: random.Random, depth: int) -> str:
    """Python's text for a number that depends on the fields x, y and z."""
    if depth == 0:
        return f"a.{chance.choice('xyz')}"
    shape = chance.choice(
        [
            "{0} + {1}",
            "2 - {0}",
            "{0} * {1}",
            "{0} / (1 + abs({1}))",
            "{0} // 0.5 + 2 % (1 + abs({1}))",
            "max({0}, {1})",
            "-min({0}, {1})",
        ]
    )
    return "(" + shape.format(formula(chance, depth - 1), formula(chance, 0)) + ")"


@pytest.mark.parametrize("seed", range(40))
def test_the_sides_hold_just_where_the_function_is_true(seed: int) -> None:
    chance = random.Random(seed)
    first, second, third = (formula(chance, chance.randrange(3)) for _ in range(3))
    constraint = eval(f"lambda a: -1 <= {first} <= {second} + 0.01 and 1 >= {third}")
    comparisons = traced(constraint)
    for _ in range(50):
        trial = SimpleNamespace(**{name: chance.gauss(0, 1) for name in "xyz"})
        holds = []
        for left, sign, right in comparisons:
            low, high = (
                side(trial) if callable(side) else vars(trial).get(side, side)
                for side in (left, right)
            )
            holds.append(low <= high if sign == "<=" else low >= high)
        assert (len(holds), all(holds)) == (3, constraint(trial))


def test_only_a_goal_that_just_reads_a_field_goes_by_its_name() -> None:
    def printing(a: Any) -> Any:
        print(a.efold)
        return a.efold

    assert by_name(lambda a: a.efold) == "efold"
    others: list[Any] = [
        printing,
        lambda a: -a.efold,
        lambda a: a.tuning.alpha,
        lambda a: a.efold if a.beta > 0 else a.rate,
    ]
    assert [by_name(goal) for goal in others] == others


def test_errors_name_the_constraint() -> None:
    with pytest.raises(mom.Error, match=r"`efold <= 3`: the best `efold` within reach is 5\.5"):
        mom.design(mom.heavy_ball, RAVINE, "h2_squared", subject_to=[lambda a: a.efold <= 3])
    with pytest.raises(mom.Error, match="did you mean `efold`"):
        mom.design(mom.heavy_ball, RAVINE, "h2_squared", subject_to=[lambda a: a.efolt <= 3])
    with pytest.raises(ZeroDivisionError):
        mom.design(mom.heavy_ball, RAVINE, minimize=lambda a: a.efold / 0)


def test_ctrl_c_in_a_goal_ends_the_search() -> None:
    calls = 0

    def interrupted_once(a: Any) -> Any:
        nonlocal calls
        calls += 1
        if calls == 5:
            raise KeyboardInterrupt
        return a.efold

    with pytest.raises(KeyboardInterrupt):
        mom.design(mom.heavy_ball, RAVINE, minimize=interrupted_once)
    assert calls == 5
