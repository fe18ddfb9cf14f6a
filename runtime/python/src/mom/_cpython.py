"""Java from CPython, through JPype. Vectors and matrices are NumPy arrays."""

import atexit
import ctypes
import faulthandler
import gc
import mmap
import os
import re
import shlex
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from types import FrameType, MethodType
from typing import Any

import jpype
import jpype.config
import jpype.nio
import numpy as np
from numpy.typing import NDArray

from mom._errors import Error
from mom._exit import end_calls

_JAR = Path(__file__).with_name("mom.jar")

_OPTIONS = (
    # Signals stay Python's.
    "-Xrs",
    # The JVM cuts the stack of the thread that starts it to this. Python counts on its usual one.
    "-Xss8m",
    "-XX:MaxRAMPercentage=70",
    "-XX:-UsePerfData",
    # Drawing a PNG must not look for a display.
    "-Djava.awt.headless=true",
    "--enable-native-access=ALL-UNNAMED",
    # Lets the kernels load the Vector API when they need it, without a warning.
    "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED",
)

_NO_JAVA = """Mom needs Java 17 or newer, but {}.
Install it with one of these, or from https://adoptium.net, or point JAVA_HOME at one:
    conda install -c conda-forge openjdk
    sudo apt install openjdk-17-jre-headless
    brew install openjdk"""

# The most bytes in a message that goes through shared memory.
LONGEST_SHARED = 1 << 18

Array: Any = np.ndarray

_local = threading.local()


def _collector() -> list[str]:
    """The command's, unless the user has chosen one. Java's usual one takes far more memory."""
    variables = ("JAVA_OPTS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")
    chosen = any(re.search(r"-XX:\+Use\w*GC\b", os.environ.get(name, "")) for name in variables)
    return [] if chosen else ["-XX:+UseSerialGC", "-XX:NewRatio=7"]


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    """JPype can neither finish a start that was interrupted, nor make another."""
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed: list[tuple[int, FrameType | None]] = []
    signal.signal(signal.SIGINT, lambda number, frame: pressed.append((number, frame)))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            handler(*pressed[0])


@cache
def _start() -> None:
    jpype.addClassPath(_JAR)
    if not jpype.isJVMStarted():
        # A JVM handles SIGSEGV in its normal work. Turning faulthandler off later, as pytest does,
        # would remove the JVM's handler too, and crash the process.
        faulthandler.disable()
        options = [*_OPTIONS, *_collector(), *shlex.split(os.environ.get("JAVA_OPTS", ""))]
        try:
            jpype.startJVM(jpype.getDefaultJVMPath(), *options)
        except (jpype.JVMNotFoundException, jpype.JVMNotSupportedException):
            raise Error(_NO_JAVA.format("found none")) from None
        except (OSError, RuntimeError) as failure:
            raise Error(_NO_JAVA.format(f"the one it found did not start ({failure})")) from None
        # JPype's callback makes a collection on either side start a full one on the other, which
        # walks every object of every imported library. Handles are released without that.
        gc.callbacks[:] = [c for c in gc.callbacks if getattr(c, "__module__", "") != "_jpype"]
        if threading.current_thread() is not threading.main_thread():
            # At exit the JVM would wait for this thread forever. It attaches again as a daemon.
            jpype.JClass("java.lang.Thread").detach()
    if (version := jpype.getJVMVersion()[0]) < 17:
        raise Error(_NO_JAVA.format(f"found Java {version}"))


def watch_process(engine: Any) -> None:
    """Has the engine refuse calls when there is no JVM for them: after a fork, and at exit."""

    def at_exit() -> None:
        if not _Attachment.too_late and engine.close():
            _Attachment.too_late = True
            end_calls(engine.idle_lines)

    def in_child() -> None:
        # Freeing a Java object would block for good if the fork came during a collection.
        java = [vars(engine).get("bridge"), *engine.idle_lines]
        if engine.disown():
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(java))
            _Attachment.too_late = True
            # Stopping the JVM would wait for threads that the child does not have.
            jpype.config.onexit = False

    # It runs after the handlers that are registered later, and before JPype's stops the JVM.
    atexit.register(at_exit)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=in_child)


def java_class(name: str) -> Any:
    with _ctrl_c_put_off():
        _start()
        return jpype.JClass(name)


def implement(interface: str, implementation: object) -> Any:
    return jpype.JProxy(interface, inst=implementation)


class _Reclaimer:
    """Java keeps Python's functions and exceptions, and all that they hold, until it collects.

    It sees none of their size and may never do so. It is made to, for a twentieth of the time.
    """

    _FEWEST_GIVEN = 8

    def __init__(self) -> None:
        self._given = 0
        self._due = 0.0

    def __call__(self) -> None:
        self._given += 1
        if self._given >= self._FEWEST_GIVEN and (start := time.monotonic()) > self._due:
            self._given = 0
            jpype.JClass("java.lang.System").gc()
            self._due = start + 20 * (time.monotonic() - start)


note_given_to_java = _Reclaimer()


def open_line(bridge: Any) -> Any:
    """Memory for a message, its length there, and the calls that send it and take a long reply."""
    # By default, a forked child would write to the same pages.
    memory = mmap.mmap(-1, LONGEST_SHARED + 4, access=mmap.ACCESS_COPY)
    java = java_class("dev.mom.python.Line")(bridge, jpype.nio.convertToDirectBuffer(memory))
    return memory, memoryview(memory)[-4:].cast("i"), java.send, lambda: _bytes(java.takeLongReply())


def exchange(bridge: Any, request: bytes) -> bytes:
    """The reply to a request that is too long for a line."""
    return _bytes(bridge.exchange(lend(np.frombuffer(request, np.uint8))))


def _bytes(java: Any) -> bytes:
    return bytes(memoryview(java))


def finalizers(bridge: Callable[[], Any], dropped: list[bytes]) -> Callable[[bytes], Any]:
    """Makes for a handle's token the finalizer that adds it to the list."""
    return partial(MethodType, dropped.append)


class _Attachment:
    """Python drops it on its own thread, as that ends. The JVM would keep its record for good."""

    # Leaving a JVM that has stopped would block.
    too_late = False

    def __init__(self) -> None:
        self._thread = threading.get_ident()
        self._detach = jpype.JClass("java.lang.Thread").detach

    def __del__(self) -> None:
        if not self.too_late and threading.get_ident() == self._thread:
            self._detach()


def leave_with_thread() -> None:
    """Has this thread leave the JVM when it ends."""
    if not hasattr(_local, "attachment"):
        _local.attachment = _Attachment()


def lend(array: NDArray[Any]) -> Any:
    """The array's memory as a Java buffer, to be used only while the caller holds the array.

    A buffer that held the array itself would keep it until Java's next collection.
    """
    if array.nbytes >= 2**31:
        raise Error("an array must be under 2 GiB to pass between Python and Mom")
    memory = (ctypes.c_char * array.nbytes).from_address(array.ctypes.data)
    return jpype.nio.convertToDirectBuffer(memory)


def vector(reply: bytes, start: int, length: int) -> Any:
    return np.frombuffer(reply, float, length, start).copy()


def long_vector(bridge: Any, handle: int, length: int) -> Any:
    array = np.empty(length)
    bridge.copyOut(handle, lend(array))
    return array


def matrix(entries: Any, rows: int, columns: int) -> Any:
    return entries.reshape(rows, columns)
