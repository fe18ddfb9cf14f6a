"""Writes Python's values as the engine reads them.

Each function adds to `kept` what must live until the engine has replied.
"""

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
        bridge = engine.bridge
        runtime.note_given_to_java()
        callback = runtime.implement("dev.mom.python.Bridge$Callback", _Callback(value))
        title = name or getattr(value, "__name__", "function")
        return _handle(bridge.function(title, callback), kept)
    raise TypeError(
        f"Mom cannot take a {type(value).__name__}; it takes real numbers, booleans, strings,"
        " lists, dicts, arrays, SciPy's sparse matrices, data frames and functions"
    )


def _handle(key: int, kept: list[object]) -> bytes:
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
    parts = [written(item, kept) for item in items]
    return token(LIST, len(parts)) + b"".join(parts)


def _array(value: Any, kept: list[object]) -> bytes:
    if hasattr(type(value), "columns"):
        columns = {str(name): value[name] for name in value.columns}
        if len(columns) < len(value.columns):
            raise ValueError("the data frame has two columns of one name")
        return token(COLUMNS, len(columns)) + labelled(columns, kept)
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
        vector = token(LONG_VECTOR, 0) + _handle(engine.bridge.lend(runtime.lend(flat)), kept)
    if entries.ndim == 1:
        return vector
    return token(MATRIX, len(entries)) + token(NUMBER, entries.shape[1]) + vector


class _Callback:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def call(self) -> None:
        kept: list[object] = []
        try:
            given = ask(_ARGUMENTS)
            result = self._function(*given) if type(given) is list else self._function(**given)
            ask(_ANSWER + written(result, kept))
        except Exception:
            ask(with_text(FAILED))
            runtime.note_given_to_java()
            raise
