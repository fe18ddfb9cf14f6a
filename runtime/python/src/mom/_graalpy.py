"""Java from GraalPy, which runs in the JVM already. Vectors are lists, as NumPy is not there."""

import struct
from collections.abc import Callable
from typing import Any

from mom._tags import TOKEN

# No message goes through shared memory.
MAX_SHARED_BYTES = 0

Array: Any = None

_methods: dict[str, Any] = {}


def watch_process(engine: Any) -> None:
    """Does nothing, as GraalPy cannot fork and the JVM outlives it."""


def java_class(name: str) -> Any:
    import java

    return java.type(name)


def implement(interface: str, implementation: object) -> Any:
    return implementation


def note_given_to_java() -> None:
    """Does nothing, as one garbage collector sees both languages' objects."""


def exchange(bridge: Any, request: bytes) -> bytes:
    reply: str = _method(bridge, "exchangeAsText")(request)
    return reply.encode("latin-1")


def finalizers(bridge: Callable[[], Any], dropped: list[bytes]) -> Callable[[bytes], Any]:
    """GraalPy never calls a finalizer. Here its only job is to keep the handle's value alive."""

    def finalizer(handle: bytes) -> Callable[[], object]:
        value = _method(bridge(), "transferOwnership")(int(TOKEN.unpack(handle)[1]))
        return lambda: value

    return finalizer


def _method(bridge: Any, name: str) -> Any:
    """Finding a Java method takes several times as long as calling it. There is one bridge."""
    if name not in _methods:
        _methods[name] = getattr(bridge, name)
    return _methods[name]


def detach_at_thread_end() -> None:
    """Does nothing, as GraalPy's threads are Java threads."""


def lend(array: Any) -> Any:
    return lend_bytes(array.tobytes())


def lend_bytes(block: bytes) -> Any:
    return java_class("java.nio.ByteBuffer").wrap(block)


def block(bridge: Any, handle: int) -> bytes:
    text: str = bridge.blockAsText(handle)
    return text.encode("latin-1")


def vector(reply: bytes, start: int, length: int) -> Any:
    return list(struct.unpack_from(f"={length}d", reply, start))


def long_vector(bridge: Any, handle: int, length: int) -> Any:
    return bridge.entries(handle)[:]


def matrix(entries: Any, rows: int, columns: int) -> Any:
    return [entries[row * columns : (row + 1) * columns] for row in range(rows)]
