"""Pickles of the engine's values. The engine writes and reads the bytes.

Pickles name `mom._pickling.restore`, so it must keep that name and its parameters for good.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from mom._engine import engine, runtime
from mom._replies import Reference, ask
from mom._requests import callback, handle, listed
from mom._tags import NONE, RESTORE, STORE, token, with_text


def reduced(value: Reference) -> tuple[Any, ...]:
    """A value's bytes, and the Python functions in it, which pickle stores in its own way."""
    blocks, functions = ask(with_text(STORE) + value._token)
    bridge = engine.bridge
    return restore, (
        tuple(runtime.block(bridge, block._key()) for block in blocks),
        tuple(bridge.callback(function._key()).function for function in functions),
    )


def restore(blocks: tuple[bytes, ...], functions: tuple[Callable[..., Any], ...]) -> Any:
    if engine.forked:
        # A pool hangs if its worker fails to unpickle a task. Using this raises the error instead.
        unusable = import_module("mom._values").Function()
        unusable._token = token(NONE, 0)
        return unusable
    bridge = engine.bridge
    kept: list[object] = []
    lent = [handle(bridge.lend(runtime.lend_bytes(block)), kept) for block in blocks]
    given = [handle(bridge.storedFunction(callback(function)), kept) for function in functions]
    return ask(with_text(RESTORE) + listed(lent) + listed(given))
