"""The classes of Mom's values in Python."""

import keyword
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from importlib import import_module
from typing import Any

from mom import _tags as tags
from mom._pickling import reduced
from mom._replies import Record, Reference, ask, stands_for
from mom._requests import label, written
from mom._script import eval
from mom._tags import NUMBER, token, with_text

_CALL = with_text(tags.CALL)


@lru_cache(maxsize=1024)
def _field_request(name: str) -> bytes:
    return with_text(tags.FIELD, name)


@lru_cache(maxsize=1024)
def _attribute_request(name: str) -> bytes:
    if name[:1] == "_":
        raise AttributeError(name)
    return _field_request(name)


@lru_cache(maxsize=1024)
def _parameter(name: str) -> bytes:
    return label(name[:-1] if name[-1:] == "_" and keyword.iskeyword(name[:-1]) else name)


class Handle(Reference):
    """A value that stays in the engine. Its fields are attributes."""

    def __getattr__(self, name: str) -> Any:
        return ask(_attribute_request(name) + self._token)

    def _field(self, name: str) -> Any:
        try:
            if isinstance(name, str):
                return ask(_field_request(name) + self._token)
        except AttributeError:
            if name in self._fields():
                raise
        raise KeyError(name)

    def _ask(self, operation: int, text: str = "") -> Any:
        return ask(with_text(operation, text) + self._token)

    def _fields(self) -> list[str]:
        return list(self._ask(tags.FIELDS))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Handle):
            return NotImplemented
        return self is other or ask(with_text(tags.EQUAL) + self._token + other._token)

    def __hash__(self) -> int:
        return int(self._ask(tags.HASH))

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self)

    def __dir__(self) -> list[str]:
        return list({*super().__dir__(), *self._fields()})

    def __repr__(self) -> str:
        return str(self._ask(tags.SHOW))

    def _repr_html_(self) -> str:
        return str(self._ask(tags.HTML))


@stands_for(tags.RESULT)
class Result(Handle, Mapping[str, Any]):
    """An analysis, a run or the like. Each field is computed when it is first read.

    As a mapping, it lists the fields that printing shows, so `dict(result)` is quick.
    """

    @cached_property
    def _summary(self) -> Record:
        summary: Record = self._ask(tags.SUMMARY)
        return summary

    def __getitem__(self, name: str) -> Any:
        try:
            return self._field(name)
        except KeyError:
            if name in self._fields():
                raise
        return self._summary[name]

    def __contains__(self, name: object) -> bool:
        return name in self._summary

    def __iter__(self) -> Iterator[str]:
        return iter(self._summary)

    def __len__(self) -> int:
        return len(self._summary)

    def __bool__(self) -> bool:
        return True


@stands_for(tags.PROBLEM)
class Problem(Result):
    """An objective and a start, or a class of functions. Classes add with `+`."""

    def __add__(self, other: "Problem") -> "Problem":
        total: Problem = _addition()(self, other)
        return total


@stands_for(tags.TUNING)
class Tuning(Result):
    """A method with its parameters filled in."""


@stands_for(tags.NOISE)
class Noise(Handle):
    """An error in the gradient. Noises add with `+`."""

    def __add__(self, other: "Noise") -> "Noise":
        total: Noise = _addition()(self, other)
        return total


@cache
def _addition() -> Any:
    return eval("fn add(a, b) = a + b; add")


class _Doc:
    """A function's manual, which is fetched only if it is read, or else its class's."""

    def __get__(self, function: Handle | None, owner: object) -> str:
        if function is None:
            return "A function, a method, or a tuning that still needs a problem."
        return str(function._ask(tags.DOC))


@stands_for(tags.FUNCTION)
class Function(Handle):
    __doc__ = _Doc()

    def __call__(self, /, *arguments: Any, **named: Any) -> Any:
        kept: list[object] = []
        parts = [_CALL, self._token]
        for item in arguments:
            parts.append(written(item, kept))
        for name, item in named.items():
            parts += _parameter(name), written(item, kept, name)
        return ask(b"".join(parts))

    def __get__(self, instance: object, owner: object = None) -> "Function":
        """`help` treats an object with this method as a function."""
        return self

    @property
    def __name__(self) -> str:
        return str(self._ask(tags.NAME))

    @property
    def __signature__(self) -> Any:
        scope = dict(vars(import_module("mom._hints")))
        exec(self._ask(tags.STUB, "function"), scope)
        return import_module("inspect").signature(scope["function"])


@stands_for(tags.TABLE)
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
        return int(self._ask(tags.SIZE))

    def __getitem__(self, key: int | str | slice) -> Any:
        if isinstance(key, str):
            return self._field(key)
        rows = range(len(self))[key]
        if isinstance(rows, range):
            return [self[row] for row in rows]
        return ask(with_text(tags.ITEM) + self._token + token(NUMBER, rows))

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
