"""An optimizer that runs the source which Mom generates for a tuning."""

import linecache
from collections.abc import Iterable
from contextlib import AbstractContextManager
from functools import cache
from typing import TYPE_CHECKING, Any

import torch

import mom


class Optimizer(torch.optim.Optimizer):  # type: ignore[misc, unused-ignore]
    """A tuning as a PyTorch optimizer. No step calls Java.

    Keywords replace the tuning's numbers, as a parameter group's own values do.
    """

    __module__ = "mom.torch"

    #: The tuning that this was made from. A copy or an unpickled optimizer has none.
    tuning: Any = None

    #: The Python module that does the work, as `mom.save` would write it.
    source: str

    def __new__(cls, params: Iterable[Any], tuning: Any, **keywords: Any) -> "Optimizer":
        return _blank(cls, mom.to_python(tuning))

    def __init__(self, params: Iterable[Any], tuning: Any, **keywords: Any) -> None:
        super().__init__(params, **keywords)
        self.tuning = tuning

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank, (type(self).__bases__[0], self.source), self.__getstate__()

    if TYPE_CHECKING:

        def iterate(self) -> AbstractContextManager[None]:
            """Inside, the weights are the iterate x[k] and not the point of the next gradient."""


def _blank(front: Any, source: str) -> Optimizer:
    return object.__new__(_with_source(front, source))


@cache
def _with_source(front: type[Optimizer], source: str) -> type[Optimizer]:
    """A subclass that has the generated class between `front` and PyTorch's base class."""
    name = f"<generated optimizer {hash(source):x}>"
    # Tracebacks and debuggers read the lines from here.
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    module: dict[str, Any] = {"__name__": __name__}
    exec(compile(source, name, "exec"), module)
    members = {"source": source, "__module__": front.__module__}
    return type(front.__name__, (front, module["Optimizer"]), members)
