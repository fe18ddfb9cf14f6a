"""The names that the library's generated signatures use."""

import os
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from mom._replies import Record
from mom._values import Noise, Problem, Result, Table, Tuning

__all__ = [
    "Any",
    "Array",
    "Callable",
    "FilePath",
    "Mapping",
    "Noise",
    "Problem",
    "Record",
    "Result",
    "Table",
    "Text",
    "Tuning",
]

Text = str
FilePath = str | os.PathLike[str]


class Array(Protocol):
    """A list, a tuple, a NumPy array, a tensor, a table or a data frame."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: Any, /) -> Any: ...
