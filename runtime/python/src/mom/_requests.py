"""Writes Python's values as the engine reads them.

Each function adds to `kept` what must live until the engine has replied.
"""

import datetime
import numbers
import os
import struct
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from typing import Any

from mom._engine import engine, runtime
from mom._replies import Reference, ask, hold
from mom._tags import (
    ANSWER,
    ARGUMENTS,
    BOOLEAN,
    COLUMNS,
    FAILED,
    LABEL,
    LIST,
    LONG_VECTOR,
    MATRIX,
    NONE,
    NUMBER,
    PLAIN,
    RECORD,
    SPARSE_MATRIX,
    TEXT,
    VECTOR,
    token,
    with_text,
)

# Lending an array's memory costs more than copying fewer numbers than this into the request.
_MIN_LENT_ENTRIES = 1 << 14

# Beyond this, neighbouring integers round to one float.
_MAX_EXACT_INTEGER = 2**53

_NUMBERS = frozenset([float, int])
_ARGUMENTS, _ANSWER = with_text(ARGUMENTS), with_text(ANSWER)


def ask_about(operation: int, value: Any) -> Any:
    kept: list[object] = []
    return ask(with_text(operation) + written(value, kept))


def written(value: Any, kept: list[object], name: str | None = None) -> bytes:
    """One value. Errors call a function by the name, if there is one."""
    kind = type(value)
    if kind is float or kind is int:
        return token(NUMBER, float(value))
    if kind is str:
        return with_text(TEXT, value)
    if kind is bool:
        return token(BOOLEAN, value)
    if kind is list or kind is tuple:
        return _sequence(value, kept)
    if kind is dict:
        return token(RECORD, len(value)) + labelled(value, kept)
    if kind is runtime.Array and value.dtype == float and 0 < value.ndim < 3:
        return _real_array(value, kept)
    if isinstance(value, Reference):
        kept.append(value)
        return value._token
    if value is None:
        return token(NONE, 0)
    if isinstance(value, (float, int, numbers.Real)):
        return token(NUMBER, float(value))
    return _other(value, kept, name)


def _other(value: Any, kept: list[object], name: str | None) -> bytes:
    if isinstance(value, (str, os.PathLike)):
        return with_text(TEXT, os.fsdecode(value))
    if hasattr(type(value), "tocsr"):  # Before Mapping, as the DOK format is a dict too.
        return _sparse(value, kept)
    if isinstance(value, Mapping):
        return written(dict(value), kept)
    if hasattr(value, "__array__"):
        return _array(value, kept)
    if isinstance(value, Sequence) and not isinstance(value, (bytes, bytearray)):
        return _sequence(list(value), kept)
    if callable(value):
        title = name or getattr(value, "__name__", "function")
        return handle(engine.bridge.function(title, callback(value)), kept)
    if isinstance(value, numbers.Number) and not isinstance(value, numbers.Complex):
        return token(NUMBER, float(value))  # type: ignore[arg-type]  # A Decimal.
    if type(value).__name__ in ("NAType", "NaTType"):  # Known without importing pandas.
        return token(NONE, 0)
    if isinstance(value, datetime.date) or type(value).__name__ == "Period":
        return with_text(TEXT, _text(value))
    raise TypeError(
        f"Mom cannot take a {type(value).__name__}; it takes real numbers, booleans, strings,"
        " lists, dicts, arrays, SciPy's sparse matrices, data frames and functions"
    )


def _text(value: object) -> str:
    """A day reads the same, whichever type holds it."""
    text = str(value)
    return text.removesuffix(" 00:00:00") if isinstance(value, datetime.date) else text


def callback(function: Callable[..., Any]) -> Any:
    """A function as Java calls it."""
    runtime.note_given_to_java()
    return runtime.implement("dev.mom.python.Bridge$Callback", _Callback(function))


def handle(key: int, kept: list[object]) -> bytes:
    return written(hold(token(PLAIN, key)), kept)


def labelled(fields: Mapping[Any, Any], kept: list[object]) -> bytes:
    """Values, each after its name."""
    return b"".join([label(name) + written(value, kept, name) for name, value in fields.items()])


@lru_cache(maxsize=1024)
def label(name: object) -> bytes:
    if not isinstance(name, str):
        raise TypeError(f"a field needs a plain string as its name, but has {name!r}")
    return with_text(LABEL, name)


def _sequence(items: Sequence[Any], kept: list[object]) -> bytes:
    if _NUMBERS.issuperset(map(type, items)):
        try:
            return struct.pack(f"=Bd{len(items)}d", VECTOR, len(items), *items)
        except struct.error:
            raise OverflowError("int too large to convert to float") from None
    return listed([written(item, kept) for item in items])


def listed(parts: list[bytes]) -> bytes:
    """The list of values that have been written."""
    return token(LIST, len(parts)) + b"".join(parts)


def _array(value: Any, kept: list[object]) -> bytes:
    if hasattr(type(value), "columns"):
        return _frame(value, kept)
    if hasattr(type(value), "isna"):
        value = _without_pandas(value)
    if hasattr(type(value), "detach"):
        value = value.detach().cpu()
        value = value.double() if value.is_floating_point() else value
    numpy = import_module("numpy")
    entries = numpy.asanyarray(value)
    if hasattr(entries, "mask") and entries.mask.any():
        raise ValueError("the array has masked entries; fill them or leave them out")
    if entries.dtype.kind not in "fiubOUT":
        raise TypeError(f"Mom cannot take an array of {entries.dtype}")
    if entries.dtype.kind in "fiu" and entries.ndim in (1, 2):
        return _real_array(numpy.ascontiguousarray(entries, dtype=numpy.float64), kept)
    return written(entries.tolist(), kept)


def _frame(frame: Any, kept: list[object]) -> bytes:
    columns = {str(name): frame[name] for name in frame.columns}
    if len(columns) < len(frame.columns):
        raise ValueError("the data frame has two columns of one name")
    parts = [token(COLUMNS, len(columns))]
    for name, column in columns.items():
        try:
            parts += label(name), written(column, kept)
        except TypeError as failure:
            raise TypeError(f"in the column '{name}': {failure}") from None
    categories = [with_text(TEXT, name) for name, c in columns.items() if _is_categorical(c)]
    return b"".join([*parts, listed(categories)])


def _is_categorical(column: Any) -> bool:
    return hasattr(getattr(column, "dtype", None), "categories")


def _without_pandas(column: Any) -> Any:
    """A series or the like as a NumPy array. A missing number is NaN, and anything else None."""
    numpy = import_module("numpy")
    if _is_categorical(column):
        labels = column.dtype.categories
        given = labels.tolist()
        exact = not any(isinstance(x, int) and abs(x) > _MAX_EXACT_INTEGER for x in given)
        numeric = exact and labels.dtype.kind in "fiu"
        # Intervals, dates and long integers label by their text.
        plain = [x if exact and isinstance(x, numbers.Real) else _text(x) for x in given]
        # A missing value has the code -1, the last place.
        choices = numpy.array([*plain, None], dtype=float if numeric else object)
        return choices[getattr(column, "array", column).codes]
    kind = column.dtype.kind
    if kind in "fiu":
        return column.to_numpy(dtype=float, na_value=numpy.nan)
    cells = numpy.array(column.astype(object) if kind == "M" else column, dtype=object)
    cells[numpy.asarray(column.isna())] = None
    return cells


def _sparse(value: Any, kept: list[object]) -> bytes:
    """A SciPy sparse matrix or array of any format."""
    if value.ndim != 2:
        return _array(value.toarray(), kept)
    if value.dtype.kind not in "fiub":
        raise TypeError(f"Mom cannot take a sparse matrix of {value.dtype}")
    if max(value.shape) >= 2**31:
        raise ValueError("a sparse matrix must have fewer than 2^31 rows and columns")
    rows = value.tocsr(copy=True)
    rows.sum_duplicates()  # This also sorts each row.
    parts = (rows.indptr, rows.indices, rows.data)
    vectors = [_real_array(part.astype(float), kept) for part in parts]
    return token(SPARSE_MATRIX, rows.shape[1]) + b"".join(vectors)


def _real_array(entries: Any, kept: list[object]) -> bytes:
    """A vector or a matrix of float64."""
    if entries.size < _MIN_LENT_ENTRIES:
        vector: bytes = token(VECTOR, entries.size) + entries.tobytes()
    else:
        kept.append(flat := entries.ravel())
        vector = token(LONG_VECTOR, 0) + handle(engine.bridge.lend(runtime.lend(flat)), kept)
    if entries.ndim == 1:
        return vector
    return token(MATRIX, len(entries)) + token(NUMBER, entries.shape[1]) + vector


class _Callback:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def isSame(self, other: "_Callback") -> bool:
        return self.function is other.function or bool(self.function == other.function)

    def call(self) -> None:
        kept: list[object] = []
        try:
            given = ask(_ARGUMENTS)
            result = self.function(*given) if type(given) is list else self.function(**given)
            ask(_ANSWER + written(result, kept))
        except Exception:
            ask(with_text(FAILED))
            runtime.note_given_to_java()
            raise
