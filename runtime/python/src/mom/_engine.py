"""The one engine of this process, which starts on first use."""

import math
import os
import sys
from _thread import allocate_lock, get_ident  # GraalPy is slow to import threading.
from typing import Any

from mom._errors import Error

if sys.implementation.name == "graalpy":
    from mom import _graalpy as runtime
else:
    from mom import _cpython as runtime  # type: ignore[no-redef]

__all__ = ["configure", "engine", "runtime"]


class _Python:
    """What the engine asks of Python."""

    def write(self, line: object) -> None:
        print(line)

    def folder(self) -> str:
        return os.getcwd()

    def checkSignals(self) -> None:
        """Calling any Python code lets a pending Ctrl-C raise."""

    def threadAttached(self) -> None:
        runtime.detach_at_thread_end()


class _Engine:
    bridge: Any

    def __init__(self) -> None:
        self._lock = allocate_lock()
        self.forked = False
        self._closer: int | None = None
        self.idle_channels: list[Any] = []

    def __getattr__(self, name: str) -> Any:
        if name != "bridge":
            raise AttributeError(name)
        if self.forked:
            raise Error(
                "Mom cannot run in a process that was forked after it started;"
                ' use multiprocessing.get_context("spawn")'
            )
        with self._lock:
            if self._closer == get_ident():
                raise Error("Mom has stopped, as Python is exiting")
            if self._closer is not None:
                raise SystemExit
            if "bridge" not in vars(self):
                self.bridge = self._start()
            return self.bridge

    def _start(self) -> Any:
        bridge_class = runtime.java_class("dev.mom.python.Bridge")
        python = runtime.implement("dev.mom.python.Bridge$Python", _Python())
        bridge = bridge_class(python, os.environ.get("MOM_JSON") == "true")
        bridge.configure(_default_threads(), math.inf, math.inf)
        return bridge

    def close(self) -> bool:
        """Refuses all further calls, and says whether it had started."""
        with self._lock:
            self._closer = get_ident()
            return vars(self).pop("bridge", None) is not None

    def disown(self) -> bool:
        """Refuses calls in a forked child, where they would hang without the JVM's threads."""
        self.idle_channels.clear()
        self.forked |= vars(self).pop("bridge", None) is not None or self._lock.locked()
        return self.forked


def _default_threads() -> int:
    return int(os.environ.get("MOM_THREADS") or 0)


engine = _Engine()
runtime.watch_process(engine)


def configure(
    *, threads: int | None = None, time_limit: float = math.inf, memory_limit: float = math.inf
) -> None:
    """Sets the limits of each later call. One that is left out goes back to its default.

    Args:
        threads: How many to use. The default is MOM_THREADS, or else one for each processor.
        time_limit: In seconds.
        memory_limit: In bytes of live data.
    """
    if not (time_limit > 0 and memory_limit > 0 and (threads is None or threads > 0)):
        raise ValueError("the limits and the number of threads must be above 0")
    bridge = engine.bridge
    runtime.detach_at_thread_end()
    bridge.configure(threads or _default_threads(), float(time_limit), float(memory_limit))
