"""Sends requests to the engine, and turns its replies into Python values."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

from mom._engine import engine, runtime
from mom._errors import translated
from mom._tags import (
    BOOLEAN,
    CONTENTS,
    FAULT,
    HTML,
    INTEGER,
    LABEL,
    LIST,
    LONG_VECTOR,
    MATRIX,
    NONE,
    NUMBER,
    PLAIN,
    RECORD,
    TEXT,
    TOKEN,
    VECTOR,
    with_text,
)

T = TypeVar("T", bound="type[Reference]")


class Reference:
    """A reference to an object in the engine. Its token holds the object's key.

    Each instance gets a finalizer that runs no Python code. Python ignores exceptions in
    finalizers, so a Ctrl-C that arrived during an ordinary `__del__` would be lost.
    """

    __slots__ = ("__del__", "_token")
    _token: bytes
    __del__: Callable[[], object]

    def __copy__(self) -> "Reference":
        return self

    def __deepcopy__(self, memo: object) -> "Reference":
        return self

    def _key(self) -> int:
        return int(_unpack(self._token)[1])


class Record(dict[str, Any]):
    """A dict whose entries are attributes too."""

    __module__ = "mom"

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"the record has no field '{name}'; it has {', '.join(self)}")
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def _repr_html_(self) -> str:
        return str(import_module("mom._requests").ask_about(HTML, self))


# The class of each tag that stands for a handle.
_handles: list[Any] = [Reference if tag == PLAIN else None for tag in range(128)]

# The tokens of finalized handles. The next request tells the engine to release them.
_dropped: list[bytes] = []

_finalizer = runtime.finalizers(lambda: engine.bridge, _dropped)
_idle_channels = engine.idle_channels
_MAX_SHARED_BYTES = runtime.MAX_SHARED_BYTES
_unpack = TOKEN.unpack_from
_SIZE = TOKEN.size


def stands_for(tag: int) -> Callable[[T], T]:
    """Makes a class the public one for a kind of handle."""

    def register(kind: T) -> T:
        kind.__module__ = "mom"
        _handles[tag] = kind
        return kind

    return register


def hold(token: bytes) -> Any:
    """Wraps a new handle's token in its class, and releases the handle when that is finalized."""
    handle = _handles[token[0]]()
    handle._token = token
    handle.__del__ = _finalizer(token)
    return handle


def ask(request: bytes) -> Any:
    """Sends a request, and returns its result or raises its error."""
    if _dropped:
        request = _take_dropped() + request
    if (size := len(request)) > _MAX_SHARED_BYTES:
        reply = runtime.exchange(engine.bridge, request)
    else:
        # Other threads, callbacks and signal handlers send requests too, so each takes a channel.
        try:
            channel = _idle_channels.pop()
        except IndexError:
            channel = None
        if channel is None:
            channel = runtime.open_channel(engine.bridge)  # type: ignore[attr-defined]
        memory, length, send, take_long_reply = channel
        try:
            length[0] = size
            memory[:size] = request
            send()
            reply = memory[:size] if (size := length[0]) else take_long_reply()
        finally:
            _idle_channels.append(channel)
    tag = reply[0]
    if tag == NUMBER:
        return _unpack(reply)[1]
    return hold(reply) if _handles[tag] else _read(reply, 0)[0]


def _take_dropped() -> bytes:
    """The tokens of the handles that Python has finalized since the last request."""
    taken = []
    try:
        while _dropped:
            taken.append(_dropped.pop())
    except IndexError:
        pass  # Another thread has taken the last one.
    return b"".join(taken)


def _read(reply: bytes, at: int) -> tuple[Any, int]:
    """The value at a place in a reply, and where it ends."""
    tag, number = _unpack(reply, at)
    at += _SIZE
    if tag == NUMBER:
        return number, at
    if tag in (TEXT, LABEL):
        end = at + int(number)
        return reply[at:end].decode(), end
    if tag == NONE:
        return None, at
    if tag == BOOLEAN:
        return number != 0, at
    if tag == VECTOR:
        length = int(number)
        return runtime.vector(reply, at, length), at + 8 * length
    if tag == LIST:
        return _items(reply, at, int(number))
    if tag == RECORD:
        parts, at = _items(reply, at, 2 * int(number))
        return _record(parts), at
    if _handles[tag]:
        return hold(reply[at - _SIZE : at]), at
    if tag == INTEGER:
        return int(number), at
    return _compound(tag, int(number), reply, at)


def _compound(tag: int, count: int, reply: bytes, at: int) -> tuple[Any, int]:
    part, at = _read(reply, at)
    if tag == FAULT:
        raise translated(*part)
    if tag == MATRIX:
        entries, at = _read(reply, at)
        return runtime.matrix(entries, count, int(part)), at
    if tag == LONG_VECTOR:
        return runtime.long_vector(engine.bridge, part._key(), count), at
    return ask(with_text(CONTENTS) + part._token), at


def _items(reply: bytes, at: int, count: int) -> tuple[list[Any], int]:
    items = []
    for _ in range(count):
        item, at = _read(reply, at)
        items.append(item)
    return items, at


def _record(parts: list[Any]) -> Any:
    record = Record(zip(parts[::2], parts[1::2], strict=True))
    if "betas" in record and "lr" in record and getattr(record["betas"], "ndim", 0) == 1:
        # PyTorch would not load the checkpoint of an optimizer that was given NumPy's numbers.
        record["betas"] = tuple(record["betas"].tolist())
    return record
