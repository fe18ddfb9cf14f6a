"""Mom's values in Python, and Python's in Mom."""

import inspect
import keyword
import numbers
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from importlib import import_module
from typing import Any, NoReturn

from mom._engine import ask, engine, runtime
from mom._errors import translated


class Handle:
    """A value that stays in the engine. Its fields are attributes."""

    def __init__(self, java: Any) -> None:
        self._java = java

    def __getattr__(self, name: str) -> Any:
        if name[:1] == "_":
            raise AttributeError(name)
        try:
            number = engine.bridge.number(self._java, name)
        except engine.failure as failure:
            if name in self._fields():
                raise translated(failure) from None
            raise AttributeError(str(translated(failure))) from None
        return self._typed(name, float(number)) if number == number else self._field(name)

    def _field(self, name: str) -> Any:
        if name not in self._fields():
            raise KeyError(name)
        value = to_python(ask(engine.bridge.field, self._java, name))
        return self._typed(name, value) if type(value) is float else value

    def _typed(self, name: str, number: float) -> float:
        return int(number) if number.is_integer() and self._java.isCount(name) else number

    def _fields(self) -> list[str]:
        return [str(name) for name in self._java.fields()]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields()]

    def __repr__(self) -> str:
        return str(ask(engine.bridge.show, self._java, False))

    def _repr_html_(self) -> str:
        return str(ask(engine.bridge.show, self._java, True))

    def __copy__(self) -> "Handle":
        return self

    def __deepcopy__(self, memo: object) -> "Handle":
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"a mom.{type(self).__name__} stays in this process's engine, and cannot be pickled;"
            " use its fields, `dict(result)` or `table.to_dict()`"
        )


class Result(Handle, Mapping[str, Any]):
    """An analysis, a run or the like. Each field is computed when it is first read.

    As a mapping, it lists the fields that printing shows, so `dict(result)` is quick.
    """

    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @cached_property
    def _summary(self) -> "Record":
        return _record(ask(engine.bridge.summary, self._java))

    def __getitem__(self, name: str) -> Any:
        return self._field(name) if name in self._fields() else self._summary[name]

    def __contains__(self, name: object) -> bool:
        return name in self._summary

    def __iter__(self) -> Iterator[str]:
        return iter(self._summary)

    def __len__(self) -> int:
        return len(self._summary)

    def __bool__(self) -> bool:
        return True


class Problem(Result):
    """An objective and a start."""


class Tuning(Result):
    """A method with its parameters filled in."""


class Noise(Handle):
    """An error in the gradient. Noises add with `+`."""

    def __add__(self, other: "Noise") -> "Noise":
        total: Noise = _addition()(self, other)
        return total


@cache
def _addition() -> Any:
    return to_python(
        engine.bridge.run(engine.bridge.compile("fn add(a, b) = a + b; add", False), "")
    )


class Function(Handle):
    """A function, a method, or a tuning that still needs a problem."""

    def __init__(self, java: Any) -> None:
        self._java = java
        self.__doc__ = str(engine.bridge.doc(java))

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        values = [item if type(item) is float else to_java(item) for item in arguments]
        labels = ""
        for name, item in named.items():
            labels += (
                name[:-1] if name[-1:] == "_" and keyword.iskeyword(name[:-1]) else name
            ) + "\0"
            values.append(item if type(item) is float else to_java(item, name))
        try:
            result = engine.bridge.call(self._java, labels, *values)
        except engine.failure as failure:
            raise translated(failure) from None
        return to_python(result)

    def __get__(self, instance: object, owner: object = None) -> "Function":
        """With this, `help` takes it for a function."""
        return self

    @property
    def __name__(self) -> str:
        return str(self._java.declaration().name())

    @property
    def __signature__(self) -> inspect.Signature:
        scope = dict(vars(import_module("mom._hints")))
        exec(str(engine.bridge.stub(self._java)), scope)
        return inspect.signature(scope["function"])


class Record(dict[str, Any]):
    """A dict whose entries are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"the record has no field '{name}'; it has {', '.join(self)}")
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def _repr_html_(self) -> str:
        return Handle(to_java(self))._repr_html_()


@Sequence.register
class Table(Handle):
    """Rows with the same fields: `table[0]` is a row, and `table.f` or `table["f"]` a column."""

    @property
    def columns(self) -> list[str]:
        """The columns' names."""
        return self._fields()

    def to_dict(self) -> dict[str, Any]:
        """Each column under its name."""
        return {name: self._field(name) for name in self._fields()}

    def to_pandas(self) -> Any:
        """As `pandas.DataFrame(table)`, but column by column, which is faster."""
        cells = self.to_dict().items()
        return import_module("pandas").DataFrame(
            {name: list(c) if getattr(c, "ndim", 1) > 1 else c for name, c in cells}
        )

    def __len__(self) -> int:
        return int(self._java.size())

    def __getitem__(self, key: int | str | slice) -> Any:
        if isinstance(key, str):
            return self._field(key)
        rows = range(len(self))[key]
        if isinstance(rows, range):
            return [self[row] for row in rows]
        return to_python(ask(engine.bridge.item, self._java, rows))

    def __iter__(self) -> Iterator[Record]:
        names = self._fields()
        columns = (self._field(name) for name in names)
        plain = (c.tolist() if getattr(c, "ndim", 0) == 1 else c for c in columns)
        return (Record(zip(names, row, strict=True)) for row in zip(*plain, strict=True))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        numpy = import_module("numpy")
        columns = list(self.to_dict().values())
        if all(getattr(column, "ndim", 0) == 1 for column in columns):
            return numpy.array(columns, dtype=dtype).T
        return numpy.array([list(row.values()) for row in self], dtype=dtype or object)


for _public in (Result, Problem, Tuning, Noise, Function, Record, Table):
    _public.__module__ = "mom"


def _record(java: Any) -> Record:
    names = map(str, java.fields())
    record = Record((name, to_python(ask(engine.bridge.field, java, name))) for name in names)
    if record.keys() >= {"lr", "betas"} and getattr(record["betas"], "ndim", 0) == 1:
        # PyTorch would not load the checkpoint of an optimizer that was given NumPy's numbers.
        record["betas"] = tuple(record["betas"].tolist())
    return record


@cache
def _converters() -> list[Callable[[Any], Any]]:
    """For each of the engine's types, in its order."""
    bridge = engine.bridge
    by_name: dict[str, Callable[[Any], Any]] = {
        "NONE": lambda java: None,
        "BOOLEAN": lambda java: bool(java.asBoolean()),
        "STRING": lambda java: str(java.asString()),
        "VECTOR": lambda java: ask(runtime.vector_to_python, bridge, java),
        "MATRIX": lambda java: ask(runtime.matrix_to_python, bridge, java),
        "LIST": lambda java: [to_python(ask(bridge.item, java, i)) for i in range(java.size())],
        "TABLE": Table,
        "RECORD": _record,
        "FUNCTION": Function,
        "PROBLEM": Problem,
        "TUNING": Tuning,
        "NOISE": Noise,
    }
    return [by_name.get(str(name), Result) for name in bridge.types()]


def to_python(java: Any) -> Any:
    """One of the bridge's results."""
    if isinstance(java, float):
        return float(java)
    return _converters()[engine.bridge.type(java)](java)


def to_java(value: Any, name: str | None = None) -> Any:
    """An argument for the bridge. Errors call a function by the name, if there is one."""
    if isinstance(value, Handle):
        return value._java
    if value is None:
        return engine.bridge.none()
    if isinstance(value, bool):
        return value
    if isinstance(value, (float, int, numbers.Real)):
        return float(value)
    if isinstance(value, (str, os.PathLike)):
        return str(os.fspath(value))
    if isinstance(value, Mapping):
        return ask(engine.bridge.record, *labelled(value))
    if hasattr(value, "__array__"):
        return _array_to_java(value)
    if isinstance(value, Sequence) and not isinstance(value, (bytes, bytearray)):
        if all(type(item) is float or type(item) is int for item in value):
            return ask(runtime.vector_to_java, engine.bridge, value)
        return ask(engine.bridge.list, *map(to_java, value))
    if callable(value):
        callback = runtime.implement("dev.mom.python.Bridge$Callback", _Callback(value))
        return engine.bridge.function(name or getattr(value, "__name__", "function"), callback)
    raise TypeError(
        f"Mom cannot take a {type(value).__name__}; it takes real numbers, booleans, strings,"
        " lists, dicts, dense arrays, data frames and functions"
    )


def labelled(fields: Mapping[Any, Any]) -> list[Any]:
    """Named values as the bridge takes them: the names in one string, then the values."""
    for name in fields:
        if not isinstance(name, str) or "\0" in name:
            raise TypeError(f"a field needs a plain string as its name, but has {name!r}")
    labels = "".join(name + "\0" for name in fields)
    return [labels, *(to_java(value, name) for name, value in fields.items())]


def _array_to_java(value: Any) -> Any:
    if hasattr(type(value), "columns"):
        columns = {str(name): value[name] for name in value.columns}
        if len(columns) < len(value.columns):
            raise ValueError("the data frame has two columns of one name")
        return ask(engine.bridge.table, *labelled(columns))
    if hasattr(type(value), "detach"):
        value = value.detach().cpu()
        value = value.double() if value.is_floating_point() else value
    array = import_module("numpy").asanyarray(value)
    if hasattr(array, "mask") and array.mask.any():
        raise ValueError("the array has masked entries; fill them or leave them out")
    if array.dtype.kind not in "fiubOUT":
        raise TypeError(f"Mom cannot take an array of {array.dtype}")
    if array.dtype.kind in "fiu" and array.ndim in (1, 2):
        return ask(runtime.array_to_java, engine.bridge, array)
    return to_java(array.tolist())


class _Callback:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def call(self, arguments: Sequence[Any]) -> Any:
        return to_java(self._function(*map(to_python, arguments)))
