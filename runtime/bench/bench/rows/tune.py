"""AdamW's lr and weight decay for a 64-32-10 network on scikit-learn's digits."""

from collections.abc import Iterator
from functools import cache
from statistics import geometric_mean

import numpy as np
import optuna
import torch
from sklearn.datasets import load_digits
from torch import nn

from bench import mom
from bench.contest import Answer, Contest, Side

EPOCHS, BATCH, TRIALS, CHECKS = 20, 32, 50, 8

DIGITS = load_digits()
FEATURES = torch.tensor(DIGITS.data / 16, dtype=torch.float32)
LABELS = torch.tensor(DIGITS.target)


def losses(lr: float, weight_decay: float, seed: int) -> Iterator[float]:
    """The training loss after each epoch."""
    torch.manual_seed(seed)
    model = nn.Sequential(nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 10))
    optimizer = torch.optim.AdamW(model.parameters(), lr, weight_decay=weight_decay, fused=True)
    for _ in range(EPOCHS):
        for rows in torch.randperm(len(LABELS)).split(BATCH):
            optimizer.zero_grad()
            nn.functional.cross_entropy(model(FEATURES[rows]), LABELS[rows]).backward()
            optimizer.step()
        with torch.no_grad():
            loss = float(nn.functional.cross_entropy(model(FEATURES), LABELS))
        yield loss


@cache
def checked(lr: float, weight_decay: float) -> Answer:
    """A winner's loss in fresh PyTorch runs. It is cached, so only the untimed first call pays."""
    return [geometric_mean([*losses(lr, weight_decay, seed)][-1] for seed in range(1, CHECKS + 1))]


def with_optuna() -> Answer:
    def objective(trial: optuna.Trial) -> float:
        lr = trial.suggest_float("lr", 1e-4, 1, log=True)
        weight_decay = trial.suggest_float("weight_decay", 1e-4, 1, log=True)
        for epoch, loss in enumerate(losses(lr, weight_decay, seed=0)):
            trial.report(loss, epoch)
            if trial.should_prune():
                raise optuna.TrialPruned
        return loss

    study = optuna.create_study(
        sampler=optuna.samplers.TPESampler(seed=0), pruner=optuna.pruners.MedianPruner()
    )
    study.optimize(objective, n_trials=TRIALS)
    return checked(study.best_params["lr"], study.best_params["weight_decay"])


def contests() -> Iterator[Contest]:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    torch.set_num_threads(1)  # More threads only slow a network of this size.
    path = mom.SCRATCH / "digits.csv"
    header = ",".join([*DIGITS.feature_names, "y"])
    np.savetxt(path, np.column_stack([FEATURES, LABELS]), delimiter=",", header=header, comments="")
    with mom.script("tune.mom", file=str(path), epochs=EPOCHS) as work:
        yield Contest(
            f"Tuning AdamW's lr and weight decay on 64-32-10, {EPOCHS} epochs",
            Side("Mom", lambda: checked(*work())),
            [Side(f"Optuna's TPE and median pruner, {TRIALS} trials", with_optuna, 1, 20)],
            # The last loss of one setting varies by this much from one set of runs to the next.
            tolerance=0.25,
            lower_is_better=True,
        )
