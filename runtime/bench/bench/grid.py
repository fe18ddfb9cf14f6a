"""A grid search of SGD's settings under shuffled epochs, in NumPy, on linear models."""

import itertools
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logsumexp, softmax

from bench.samples import Array

STEP_SIZES = 21
MOMENTA = (0, 0.5, 0.8, 0.9, 0.95, 0.99)
SCREENING_PATHS, FINALISTS, FINAL_PATHS = 4, 8, 64


@dataclass(frozen=True)
class LinearModel:
    """A mean loss with a ridge. Weights have the axes column, output and setting."""

    loss: Literal["least_squares", "logistic", "softmax_regression"]
    features: Array
    targets: Array
    ridge: float

    @property
    def outputs(self) -> int:
        return int(self.targets.max()) + 1 if self.loss == "softmax_regression" else 1

    def smoothness(self) -> float:
        bound = {"least_squares": 1, "logistic": 0.25, "softmax_regression": 0.5}[self.loss]
        return bound * float(np.linalg.norm(self.features, 2)) ** 2 / len(self.targets) + self.ridge

    def value(self, weights: Array) -> Array:
        scores = np.tensordot(self.features, weights, 1)
        if self.loss == "softmax_regression":
            own = scores[np.arange(len(scores)), self.targets.astype(int)]
            losses = logsumexp(scores, axis=1) - own
        elif self.loss == "logistic":
            losses = np.logaddexp(0, scores[:, 0] * (1 - 2 * self.targets[:, None]))
        else:
            losses = (scores[:, 0] - self.targets[:, None]) ** 2 / 2
        return np.asarray(losses.mean(axis=0) + self.ridge / 2 * (weights**2).sum(axis=(0, 1)))

    def gradient(self, weights: Array, rows: NDArray[np.integer]) -> Array:
        features, targets = self.features[rows], self.targets[rows]
        scores = np.tensordot(features, weights, 1)
        if self.loss == "softmax_regression":
            slopes = softmax(scores, axis=1)
            slopes[np.arange(len(rows)), targets.astype(int)] -= 1
        else:
            slopes = (expit(scores) if self.loss == "logistic" else scores) - targets[:, None, None]
        return np.asarray(np.tensordot(features.T / len(rows), slopes, 1) + self.ridge * weights)

    def minimum(self) -> float:
        """By BFGS on whitened weights, as raw columns differ in scale by thousands."""
        rows, columns = self.features.shape
        moments = self.features.T @ self.features / rows + self.ridge * np.eye(columns)
        whitening = np.linalg.inv(np.linalg.cholesky(moments)).T

        def both(flat: Array) -> tuple[float, Array]:
            weights = (whitening @ flat.reshape(columns, -1))[:, :, None]
            slope = whitening.T @ self.gradient(weights, np.arange(rows))[:, :, 0]
            return float(self.value(weights)[0]), slope.ravel()

        start = np.zeros(columns * self.outputs)
        return float(minimize(both, start, jac=True, method="BFGS", tol=1e-12).fun)


def final_values(model: LinearModel, settings: Array, batch: int, steps: int, seed: int) -> Array:
    """f after one run of torch.optim.SGD's rule for each row of lr, momentum and cosine."""
    random = np.random.default_rng(seed)
    lr, momentum, cosine = settings.T
    rows, columns = model.features.shape
    weights = np.zeros((columns, model.outputs, len(settings)))
    buffer = np.zeros_like(weights)
    epochs = (np.split(random.permutation(rows), range(batch, rows, batch)) for _ in range(steps))
    with np.errstate(all="ignore"):
        for step, chosen in zip(range(steps), itertools.chain.from_iterable(epochs), strict=False):
            buffer = momentum * buffer + model.gradient(weights, chosen)
            weights -= lr * (1 - cosine * (1 - np.cos(np.pi * step / steps)) / 2) * buffer
        return np.nan_to_num(model.value(weights), nan=np.inf, posinf=np.inf)


def best_gaps(model: LinearModel, batch: int, steps: int) -> tuple[float, float]:
    """The least mean gap of all 252 settings, and that of the 126 constant ones."""
    # The other losses flatten near their minimum, which allows steps far above 1 / L.
    top = (10 if model.loss == "least_squares" else 100) / model.smoothness()
    sizes = np.geomspace(top / 1e5, top, STEP_SIZES)
    settings = np.array(list(itertools.product(sizes, MOMENTA, (0, 1))))

    def means(chosen: Array, seeds: range) -> Array:
        with np.errstate(over="ignore"):
            runs = [final_values(model, chosen, batch, steps, seed) for seed in seeds]
            return np.asarray(np.mean(runs, axis=0))

    ranked = settings[np.argsort(means(settings, range(SCREENING_PATHS)))]
    finalists = np.vstack([ranked[ranked[:, 2] == cosine][:FINALISTS] for cosine in (0, 1)])
    fresh = range(SCREENING_PATHS, SCREENING_PATHS + FINAL_PATHS)
    gaps = means(finalists, fresh) - model.minimum()
    return float(gaps.min()), float(gaps[:FINALISTS].min())
