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
    # Leaves the handling of signals to Python.
    "-Xrs",
    # The JVM limits the stack of the thread that starts it to this. Python expects 8 MiB.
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
MAX_SHARED_BYTES = 1 << 18

Array: Any = np.ndarray

_local = threading.local()


def _collector() -> list[str]:
    """The serial collector, unless the user chose one. Java's default takes far more memory."""
    variables = ("JAVA_OPTS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")
    chosen = any(re.search(r"-XX:\+Use\w*GC\b", os.environ.get(name, "")) for name in variables)
    return [] if chosen else ["-XX:+UseSerialGC", "-XX:NewRatio=7"]


def _user_options() -> list[str]:
    """The words of JAVA_OPTS. Quotes group words, and a backslash stays, as in a Windows path."""
    words = shlex.shlex(os.environ.get("JAVA_OPTS", ""), posix=True)
    words.whitespace_split = True
    words.escape = words.commenters = ""
    try:
        return list(words)
    except ValueError:
        raise Error("JAVA_OPTS has a quote that is never closed") from None


@contextmanager
def _defer_ctrl_c() -> Iterator[None]:
    """Holds back Ctrl-C, as JPype can neither finish nor repeat an interrupted start."""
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
        options = [*_OPTIONS, *_collector(), *_user_options()]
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
        if not _Attachment.jvm_is_gone and engine.close():
            _Attachment.jvm_is_gone = True
            end_calls(engine.idle_channels)

    def in_child() -> None:
        # Freeing a Java object would block for good if the fork came during a collection.
        java = [vars(engine).get("bridge"), *engine.idle_channels]
        if engine.disown():
            ctypes.pythonapi.Py_IncRef(ctypes.py_object(java))
            _Attachment.jvm_is_gone = True
            # Stopping the JVM would wait for threads that the child does not have.
            jpype.config.onexit = False

    # It runs after the handlers that are registered later, and before JPype's stops the JVM.
    atexit.register(at_exit)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=in_child)


def java_class(name: str) -> Any:
    with _defer_ctrl_c():
        _start()
        return jpype.JClass(name)


def implement(interface: str, implementation: object) -> Any:
    """When Java hands it back, Python gets the implementation itself."""
    return jpype.JProxy(interface, inst=implementation, convert=True)


class _ForcedCollector:
    """Runs Java's garbage collector while a loop keeps passing it functions or exceptions.

    Java holds these, and all the Python data that they refer to, until its next collection. It
    cannot see how large that data is, so by itself it might not collect before memory runs out.
    """

    # A program that passes only a few functions never pays for a collection.
    _FEWEST_GIVEN = 8

    # Collections take at most one part in this many of the time.
    _TIME_RATIO = 20

    def __init__(self) -> None:
        self._given = 0
        self._due = 0.0

    def __call__(self) -> None:
        self._given += 1
        if self._given >= self._FEWEST_GIVEN and (start := time.monotonic()) > self._due:
            self._given = 0
            jpype.JClass("java.lang.System").gc()
            self._due = start + self._TIME_RATIO * (time.monotonic() - start)


note_given_to_java = _ForcedCollector()


def open_channel(bridge: Any) -> Any:
    """A new channel: its memory, a view of the length, `send` and `take_long_reply`."""
    # By default, a forked child would write to the same pages.
    memory = mmap.mmap(-1, MAX_SHARED_BYTES + 4, access=mmap.ACCESS_COPY)
    java = java_class("dev.mom.python.Channel")(bridge, jpype.nio.convertToDirectBuffer(memory))
    return (
        memory,
        memoryview(memory)[-4:].cast("i"),
        java.send,
        lambda: _bytes(java.takeLongReply()),
    )


def exchange(bridge: Any, request: bytes) -> bytes:
    """The reply to a request that is too long for a channel."""
    return _bytes(bridge.exchange(lend_bytes(request)))


def _bytes(java: Any) -> bytes:
    return bytes(memoryview(java))


def finalizers(bridge: Callable[[], Any], dropped: list[bytes]) -> Callable[[bytes], Any]:
    """Maps a token to a finalizer that adds it to `dropped` and runs no Python code."""
    return partial(MethodType, dropped.append)


class _Attachment:
    """Detaches a thread from the JVM as it ends. The JVM would otherwise keep it forever."""

    # Detaching from a JVM that has stopped would block.
    jvm_is_gone = False

    def __init__(self) -> None:
        self._thread = threading.get_ident()
        self._detach = jpype.JClass("java.lang.Thread").detach

    def __del__(self) -> None:
        if not self.jvm_is_gone and threading.get_ident() == self._thread:
            self._detach()


def detach_at_thread_end() -> None:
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


def lend_bytes(block: bytes) -> Any:
    return lend(np.frombuffer(block, np.uint8))


def block(bridge: Any, handle: int) -> bytes:
    return _bytes(bridge.block(handle))


def vector(reply: bytes, start: int, length: int) -> Any:
    return np.frombuffer(reply, float, length, start).copy()


def long_vector(bridge: Any, handle: int, length: int) -> Any:
    array = np.empty(length)
    bridge.copyOut(handle, lend(array))
    return array


def matrix(entries: Any, rows: int, columns: int) -> Any:
    return entries.reshape(rows, columns)
