"""Each schedule gives the step sizes of PyTorch's scheduler, when called and in a compiled run."""

from collections.abc import Callable
from typing import Any

import pytest
import torch
from torch.optim import lr_scheduler as schedulers

import mom

PEAK = 0.3
STEPS = 40


def warmed_up(optimizer: Any, warmup: int, later: Any) -> Any:
    rising = schedulers.LinearLR(optimizer, start_factor=1 / warmup, total_iters=warmup - 1)
    return schedulers.SequentialLR(optimizer, [rising, later], milestones=[warmup])


def one_cycle(**options: Any) -> Callable[[Any], Any]:
    return lambda o: schedulers.OneCycleLR(o, PEAK, STEPS, cycle_momentum=False, **options)


SCHEDULERS: dict[str, Callable[[Any], Any]] = {
    "cosine(0.3, steps: 40)": lambda o: schedulers.CosineAnnealingLR(o, STEPS),
    "cosine(0.3, steps: 40, warmup: 7, floor: 0.01)": lambda o: warmed_up(
        o, 7, schedulers.CosineAnnealingLR(o, STEPS - 7, eta_min=0.01)
    ),
    "linear_decay(0.3, steps: 30)": lambda o: schedulers.LinearLR(o, 1, 0, 30),
    "linear_decay(0.3, steps: 30, warmup: 5, floor: 0.03)": lambda o: warmed_up(
        o, 5, schedulers.LinearLR(o, 1, 0.1, 25)
    ),
    "step_decay(0.3, every: 7)": lambda o: schedulers.StepLR(o, 7),
    "step_decay(0.3, every: 1, factor: 0.9)": lambda o: schedulers.ExponentialLR(o, 0.9),
    "step_decay(0.3, at: [30, 4, 4], factor: 0.5)": lambda o: schedulers.MultiStepLR(
        o, [30, 4, 4], 0.5
    ),
    "step_decay(0.3, at: [20], warmup: 4)": lambda o: warmed_up(
        o, 4, schedulers.MultiStepLR(o, [16])
    ),
    "one_cycle(0.3, steps: 40)": one_cycle(),
    "one_cycle(0.3, steps: 40, pct_start: 0)": one_cycle(pct_start=0.0),
    'one_cycle(0.3, 40, 0.33, 10, 50, anneal_strategy: "linear")': one_cycle(
        pct_start=0.33, div_factor=10, final_div_factor=50, anneal_strategy="linear"
    ),
    "periodic([0.1, 0.2, 0.3, 0.2])": lambda o: schedulers.CyclicLR(
        o, 0.1, PEAK, step_size_up=2, cycle_momentum=False
    ),
}


def train(scheduler_of: Callable[[Any], Any]) -> tuple[list[float], list[float]]:
    """The step sizes and the iterates of SGD with momentum on x^2 / 2, from 1."""
    x = torch.ones(1, dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.SGD([x], lr=PEAK, momentum=0.9)
    scheduler = scheduler_of(optimizer)
    sizes, path = [], [x.item()]
    for _ in range(STEPS):
        sizes.append(optimizer.param_groups[0]["lr"])
        x.grad = x.detach().clone()
        optimizer.step()
        scheduler.step()
        path.append(x.item())
    return sizes, path


def path_of(tuning: Any) -> Any:
    problem = mom.quadratic(eigenvalues=[1])
    return mom.run(problem, tuning, steps=STEPS, keep_path=True).path[:, 0]


@pytest.mark.parametrize("code", SCHEDULERS)
def test_a_schedule_is_its_scheduler(code: str) -> None:
    sizes, path = train(SCHEDULERS[code])
    schedule = mom.eval(code)
    assert [schedule(k) for k in range(STEPS)] == pytest.approx(sizes, rel=1e-12, abs=1e-16)
    assert path_of(mom.torch_sgd(schedule, 0.9)) == pytest.approx(path, abs=1e-13)


def test_one_cycle_can_cycle_the_momentum_too() -> None:
    _, path = train(lambda o: schedulers.OneCycleLR(o, PEAK, STEPS))
    momentum = mom.one_cycle(0.85, STEPS, div_factor=0.85 / 0.95, final_div_factor=1)
    tuning = mom.torch_sgd(mom.one_cycle(PEAK, STEPS), momentum)
    assert path_of(tuning) == pytest.approx(path, abs=1e-13)
