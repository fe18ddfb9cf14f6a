"""The code that the playground's "Copy as PyTorch" gives, run in PyTorch."""

import contextlib
import json
import os
import re
import subprocess
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import torch

LAUNCHER = os.environ.get("MOM", Path(__file__).resolve().parents[3] / "mom")
CURVATURES = np.array([1.0, 100.0])
SCRIPT = """
method mine(a = 0.001, b = 0.5) {
  x[k+1] = x[k] + b * (x[k] - x[k-1]) - a * grad(x[k] + 0.25 * (x[k] - x[k-1]))
}
"""

# A question, and its tuning's alpha, beta and nu at kappa = 100, from the closed forms.
ROOT = 301**0.5
TUNINGS = [
    ("tuning=gd_classic", 0.01, 0, 0),
    ("tuning=polyak", 4 / 121, 81 / 121, 0),
    ("tuning=nag_fastest", 4 / 301, (ROOT - 2) / (ROOT + 2), (ROOT - 2) / (ROOT + 2)),
    ("tuning=tmm", 0.019, 0.81 / 1.1, 0.81 / (1.9 * 1.1)),
    ("step=0.5&beta=0.8&nu=0.3", 0.005, 0.8, 0.3),
    ("tuning=mine&own.b=0.9", 0.001, 0.9, 0.25),
]


@pytest.fixture(scope="module")
def copied(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Callable[[str], str]]:
    script = tmp_path_factory.mktemp("playground") / "own.mom"
    script.write_text(SCRIPT)
    command = [LAUNCHER, "playground", script, "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            (address,) = re.findall(r"http://\S+", server.stdout.readline())
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

            def ask(question: str) -> str:
                with direct.open(f"{address}api/torch?kappa=100&{question}") as reply:
                    return str(json.load(reply)["code"])

            yield ask
        finally:
            server.terminate()


@pytest.mark.parametrize(("question", "alpha", "beta", "nu"), TUNINGS)
def test_the_copied_optimizer_takes_the_pages_steps(
    copied: Callable[[str], str], question: str, alpha: float, beta: float, nu: float
) -> None:
    weights = torch.nn.Parameter(torch.ones(2, dtype=torch.float64))
    names: dict[str, Any] = {"torch": torch, "model": torch.nn.ParameterList([weights])}
    exec(copied(question), names)
    optimizer = names["optimizer"]

    x = before = np.ones(2)
    for error in np.random.default_rng(1).normal(size=(30, 2)):
        weights.grad = torch.from_numpy(CURVATURES * weights.detach().numpy() + error)
        optimizer.step()
        gradient = CURVATURES * (x + nu * (x - before)) + error
        x, before = x + beta * (x - before) - alpha * gradient, x
        with getattr(optimizer, "iterate", contextlib.nullcontext)():
            np.testing.assert_allclose(weights.detach().numpy(), x, rtol=0, atol=1e-12)
