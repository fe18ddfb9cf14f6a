"""Shuffled epochs forecast what a real DataLoader gives."""

import math
from typing import Any

import numpy as np
import pytest
import torch
from torch.utils.data import DataLoader, TensorDataset

import mom

LR, MOMENTUM, EPOCHS, RUNS = 0.05, 0.5, 3, 150


def final_loss(loader: DataLoader[Any], inputs: torch.Tensor, targets: torch.Tensor) -> float:
    weights = torch.zeros(inputs.shape[1], dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.SGD([weights], lr=LR, momentum=MOMENTUM)
    for _ in range(EPOCHS):
        for some_inputs, some_targets in loader:
            optimizer.zero_grad()
            ((some_inputs @ weights - some_targets).square().mean() / 2).backward()
            optimizer.step()
    return float((inputs @ weights.detach() - targets).square().mean()) / 2


# Mom orders few rows and many in different ways. Both sizes leave a short last batch.
@pytest.mark.parametrize(("rows", "size"), [(26, 4), (1100, 128)])
@pytest.mark.parametrize("drop_last", [False, True])
def test_the_mean_final_loss_is_a_data_loaders(rows: int, size: int, drop_last: bool) -> None:
    random = np.random.default_rng(1)
    features = random.standard_normal((rows, 3))
    labels = features @ [0.3, -0.2, 0.1] + random.standard_normal(rows)
    inputs, targets = torch.from_numpy(features), torch.from_numpy(labels)
    loader = DataLoader(
        TensorDataset(inputs, targets),
        batch_size=size,
        shuffle=True,
        drop_last=drop_last,
        generator=torch.Generator().manual_seed(1),
    )
    losses = [final_loss(loader, inputs, targets) for _ in range(RUNS)]

    def errors_apart(shuffle: bool) -> float:
        forecast = mom.simulate(
            mom.least_squares(mom.dataset(features, target=labels)),
            mom.torch_sgd(lr=LR, momentum=MOMENTUM),
            noise=mom.minibatch(size=size, shuffle=shuffle, drop_last=drop_last),
            epochs=EPOCHS,
            burn_in=EPOCHS * len(loader) - 1,
            paths=3000,
        )
        error = math.hypot(forecast.stderr, np.std(losses, ddof=1) / math.sqrt(RUNS))
        return float(abs(forecast.mean_f - np.mean(losses)) / error)

    assert errors_apart(shuffle=True) < 4
    # The comparison is sharp enough to tell the two ways of drawing apart.
    assert errors_apart(shuffle=False) > 4
