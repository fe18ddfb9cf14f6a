"""A model's loss on fixed batches, as a function of a private copy of its weights."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

Loss = Callable[[Any, Any], Tensor]


class _Scope(torch.nn.Module):  # type: ignore[misc, unused-ignore]
    """Runs a job while the model holds other tensors, so that a penalty in the loss sees them."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, job: Callable[..., Any], *arguments: Any) -> Any:
        return job(*arguments)


class Objective:
    """The mean loss over the examples. Vectors hold the entries of `params`, end to end."""

    def __init__(
        self, model: torch.nn.Module, loss: Loss, loader: Iterable[Any], params: Sequence[Tensor]
    ) -> None:
        self._model, self._loss, self._scope = model, loss, _Scope(model)
        self._modes = {module: module.training for module in model.modules()}
        self._device = params[0].device
        copies = {p: _widened(p.detach()).clone() for p in model.parameters()}
        self._tensors = {name: copies[p] for name, p in self._scope.named_parameters()}
        self._buffers = {name: _widened(b).clone() for name, b in self._scope.named_buffers()}
        self._weights = [copies[p].requires_grad_() for p in params]
        with self._isolated(), _generators_kept(loader):
            self._batches = [_pair(batch) for batch in loader]
        self._examples = sum(len(targets) for _, targets in self._batches)
        if not self._examples:
            raise ValueError("the loader gave no examples")

        reached: set[int] = set()
        self.loss = 0.0

        def gradient(inputs: Any, targets: Any) -> Tensor:
            value = self._value(model(inputs), targets)
            parts = torch.autograd.grad(value, self._weights, allow_unused=True)
            reached.update(i for i, part in enumerate(parts) if part is not None)
            self.loss += float(value.detach()) * len(targets) / self._examples
            return _flat(parts, self._weights)

        parts = self._split(self._mean(gradient))
        #: The parameters that the loss depends on. An optimizer skips the others.
        self.params = [params[i] for i in sorted(reached)]
        self._weights = [self._weights[i] for i in sorted(reached)]
        self.gradient = torch.cat([parts[i].flatten().to(self._device) for i in sorted(reached)])
        if not (np.isfinite(self.loss) and self.gradient.isfinite().all()):
            raise ValueError("the loss or its gradient is not finite at these weights")

    def by_parameter(self, vector: Tensor) -> dict[Tensor, Tensor]:
        return dict(zip(self.params, self._split(vector), strict=True))

    def hessian_times(self, vector: Tensor) -> Tensor:
        def product(inputs: Any, targets: Any) -> Tensor:
            value = self._value(self._model(inputs), targets)
            slopes = _pulled_back([value], self._weights, [torch.ones_like(value)], again=True)
            return _flat(_pulled_back(slopes, self._weights, self._split(vector)), self._weights)

        return self._mean(product)

    def gauss_newton_times(self, vector: Tensor) -> Tensor:
        """The product with the Hessian that the loss would have if the model were linear."""

        def product(inputs: Any, targets: Any) -> Tensor:
            outputs, direction = self._outputs(inputs), self._split(vector)
            free = outputs.detach().requires_grad_()
            # J'u is linear in u, so its derivative along the direction is J times the direction.
            transposed = _pulled_back([outputs], self._weights, [free], again=True)
            moved = _pulled_back(transposed, [free], direction, again=True)[0].detach()
            value, both = self._value(free, targets), [free, *self._weights]
            slopes = _pulled_back([value], both, [torch.ones_like(value)], again=True)
            curved, *penalty = _pulled_back(slopes, both, [moved, *direction])
            through_model = _pulled_back([outputs], self._weights, [curved])
            return _flat(through_model, self._weights) + _flat(penalty, self._weights)

        return self._mean(product)

    def gradient_variance(self) -> float:
        """The trace of the covariance of one example's gradient, by Welford's recurrence."""
        mean, squares, count = torch.zeros_like(self.gradient), 0.0, 0

        def add(inputs: Any, targets: Any) -> None:
            nonlocal squares, count
            for gradient in self._example_gradients(inputs, targets):
                count += 1
                gradient -= mean
                mean.add_(gradient, alpha=1 / count)
                squares += float(gradient.square().sum()) * (count - 1) / count

        for _ in self._on_batches(add):
            pass
        return squares / count

    def _example_gradients(self, inputs: Any, targets: Any) -> Iterator[Tensor]:
        """Each example's share of the batch's gradient, times the batch's size."""
        outputs = self._outputs(inputs)
        if outputs.shape[:1] != (len(targets),):
            raise ValueError("noise_scale needs a model whose output has a row for each example")
        free = outputs.detach().requires_grad_()
        slopes = torch.autograd.grad(self._value(free, targets), free)[0] * len(targets)
        # Batch statistics and dropout make an example's output depend on its batch.
        separable = isinstance(inputs, Tensor) and not any(
            isinstance(module, torch.nn.modules.batchnorm._BatchNorm)
            and (module.training or module.running_mean is None)
            for module in self._model.modules()
        )
        rounding = torch.finfo(free.dtype).eps ** 0.75 * float(free.detach().abs().max())
        for i in range(len(targets)):
            row = outputs[i]
            if separable:
                alone = self._model(inputs[i : i + 1]).reshape(row.shape)
                separable = torch.allclose(alone, row, rtol=0, atol=rounding)
                row = alone if separable else row
            parts = torch.autograd.grad(
                row, self._weights, slopes[i], retain_graph=True, allow_unused=True
            )
            yield _flat(parts, self._weights)

    def _outputs(self, inputs: Any) -> Tensor:
        outputs = self._model(inputs)
        if not isinstance(outputs, Tensor):
            raise TypeError("noise_scale and quadratic need a model that returns one tensor")
        return outputs

    def _value(self, outputs: Any, targets: Any) -> Tensor:
        value = self._loss(outputs, targets)
        if not isinstance(value, Tensor) or value.numel() != 1 or not value.requires_grad:
            raise ValueError(
                "loss(model(inputs), targets) must give the batch's mean loss, "
                "as one number in a tensor that has a gradient"
            )
        return value

    def _split(self, vector: Tensor) -> list[Tensor]:
        parts = vector.split([w.numel() for w in self._weights])
        return [part.view(w.shape).to(w) for part, w in zip(parts, self._weights, strict=True)]

    def _mean(self, job: Callable[[Any, Any], Tensor]) -> Tensor:
        shares = (
            result.mul_(len(targets) / self._examples)
            for result, (_, targets) in zip(self._on_batches(job), self._batches, strict=True)
        )
        total = next(shares)
        for share in shares:
            total += share
        return total

    def _on_batches(self, job: Callable[[Any, Any], Any]) -> Iterator[Any]:
        """Each batch has a seed of its own, so that dropout draws the same masks on every pass."""
        for seed, batch in enumerate(self._batches):
            with self._isolated():
                _seed(seed, self._device)
                tensors = self._tensors | {name: b.clone() for name, b in self._buffers.items()}
                placed = [
                    _widened(part.to(self._device)) if isinstance(part, Tensor) else part
                    for part in batch
                ]
                result = torch.func.functional_call(self._scope, tensors, (job, *placed))
            yield result

    @contextmanager
    def _isolated(self) -> Iterator[None]:
        """Inside, the modules have the modes that they had at first. Random states come back."""
        modes = {module: module.training for module in self._modes}
        python, numpy = random.getstate(), np.random.get_state()  # noqa: NPY002
        kind = self._device.type
        try:
            for module, training in self._modes.items():
                module.training = training
            with (
                torch.random.fork_rng([] if kind == "cpu" else [self._device], device_type=kind),
                torch.enable_grad(),
                # The fused kernels for attention and recurrence have no second derivative.
                sdpa_kernel(SDPBackend.MATH),
                torch.backends.cudnn.flags(enabled=False),
            ):
                yield
        finally:
            random.setstate(python)
            np.random.set_state(numpy)  # noqa: NPY002
            for module, training in modes.items():
                module.training = training


def _seed(seed: int, device: torch.device) -> None:
    """Seeds only the generators that `_isolated` restores. `torch.manual_seed` seeds every GPU."""
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
    torch.default_generator.manual_seed(seed)
    if device.type != "cpu":
        state = torch.Generator(device).manual_seed(seed).get_state()
        torch.get_device_module(device).set_rng_state(state, device)


@contextmanager
def _generators_kept(loader: Any) -> Iterator[None]:
    """A loader that shuffles with a generator of its own gives the same next epoch afterwards."""
    inner = getattr(getattr(loader, "batch_sampler", None), "sampler", None)
    owners = (loader, getattr(loader, "sampler", None), inner)
    generators = [getattr(owner, "generator", None) for owner in owners]
    states = [(g, g.get_state()) for g in generators if isinstance(g, torch.Generator)]
    try:
        yield
    finally:
        for generator, state in states:
            generator.set_state(state)


def _pair(batch: Any) -> tuple[Any, Any]:
    if not isinstance(batch, tuple | list) or len(batch) != 2:
        raise TypeError(
            "the loader must give pairs of inputs and targets; "
            "for one batch, pass [(inputs, targets)]"
        )
    return batch[0], batch[1]


def _widened(tensor: Tensor) -> Tensor:
    """Half precision has too few digits for an eigenvalue."""
    return tensor.float() if tensor.dtype in (torch.float16, torch.bfloat16) else tensor


def _pulled_back(
    outputs: Sequence[Tensor], inputs: list[Tensor], along: Sequence[Tensor], again: bool = False
) -> list[Tensor]:
    """The gradient of the outputs' inner product with `along`. Constants add nothing to it."""
    varying = [i for i, output in enumerate(outputs) if output.requires_grad]
    if not varying:
        return [torch.zeros_like(tensor) for tensor in inputs]
    chosen, directions = [outputs[i] for i in varying], [along[i] for i in varying]
    parts = torch.autograd.grad(chosen, inputs, directions, create_graph=again, allow_unused=True)
    return _dense(parts, inputs)


def _dense(parts: Sequence[Tensor | None], like: list[Tensor]) -> list[Tensor]:
    return [
        torch.zeros_like(tensor) if part is None else part.to_dense()
        for part, tensor in zip(parts, like, strict=True)
    ]


def _flat(parts: Sequence[Tensor | None], like: list[Tensor]) -> Tensor:
    return torch.cat([part.flatten().to(like[0].device) for part in _dense(parts, like)])
