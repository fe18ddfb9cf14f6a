"""Java from GraalPy, which runs in the JVM already. Vectors are lists, as NumPy is not there."""

import struct
from collections.abc import Callable
from functools import cache
from typing import Any

from mom._tags import TOKEN

Array: Any = None


def java_class(name: str) -> Any:
    import java

    return java.type(name)


def implement(interface: str, implementation: object) -> Any:
    return implementation


def connect(
    bridge: Callable[[], Any],
) -> tuple[Callable[[bytes], bytes], Callable[[bytes], Callable[[], object]]]:
    """How to get the reply to a request, and the finalizer for a handle's token."""

    @cache
    def methods() -> tuple[Any, Any]:
        """Finding a Java method takes several times as long as calling it."""
        return bridge().exchange, bridge().handOver

    def exchange(request: bytes) -> bytes:
        reply: str = methods()[0](request)
        return reply.encode("latin-1")

    def finalizer(handle: bytes) -> Callable[[], object]:
        """It is never called, but keeps the value for as long as the handle keeps it."""
        value = methods()[1](int(TOKEN.unpack(handle)[1]))
        return lambda: value

    return exchange, finalizer


def leave_with_thread() -> None:
    """Its threads are Java's."""


def lend(array: Any) -> Any:
    return java_class("java.nio.ByteBuffer").wrap(array.tobytes())


def vector(reply: bytes, start: int, length: int) -> Any:
    return list(struct.unpack_from(f"={length}d", reply, start))


def long_vector(bridge: Any, handle: int, length: int) -> Any:
    return bridge.entries(handle)[:]


def matrix(entries: Any, rows: int, columns: int) -> Any:
    return [entries[row * columns : (row + 1) * columns] for row in range(rows)]
