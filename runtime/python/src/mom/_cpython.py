"""Java from CPython, through JPype. Vectors and matrices are NumPy arrays."""

import ctypes
import faulthandler
import os
import shlex
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jpype
import jpype.nio
import numpy as np
from numpy.typing import NDArray

from mom._errors import Error

_JAR = Path(__file__).with_name("mom.jar")

_OPTIONS = (
    # Signals stay Python's.
    "-Xrs",
    "-XX:MaxRAMPercentage=70",
    "-XX:-UsePerfData",
    # Drawing a PNG must not look for a display.
    "-Djava.awt.headless=true",
    "--enable-native-access=ALL-UNNAMED",
    # Lets the kernels load the Vector API when they need it, without a warning.
    "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED",
    # Lets them start their arrays on a cache line.
    "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
)

_NO_JAVA = """Mom needs Java 17 or newer, but {}.
Install it with one of these, or from https://adoptium.net, or point JAVA_HOME at one:
    conda install -c conda-forge openjdk
    sudo apt install openjdk-17-jre-headless
    brew install openjdk"""

# Sharing memory costs more than a second copy of fewer numbers than this.
_WORTH_SHARING = 4096


@cache
def _start() -> None:
    jpype.addClassPath(_JAR)
    if not jpype.isJVMStarted():
        # A JVM handles SIGSEGV in its normal work. Turning faulthandler off later, as pytest does,
        # would remove the JVM's handler too, and crash the process.
        faulthandler.disable()
        options = [*_OPTIONS, *shlex.split(os.environ.get("JAVA_OPTS", ""))]
        try:
            jpype.startJVM(jpype.getDefaultJVMPath(), *options)
        except (jpype.JVMNotFoundException, jpype.JVMNotSupportedException):
            raise Error(_NO_JAVA.format("found none")) from None
        except (OSError, RuntimeError) as failure:
            raise Error(_NO_JAVA.format(f"the one it found did not start ({failure})")) from None
        if threading.current_thread() is not threading.main_thread():
            # At exit the JVM would wait for this thread forever. It attaches again as a daemon.
            jpype.JClass("java.lang.Thread").detach()
    if (version := jpype.getJVMVersion()[0]) < 17:
        raise Error(_NO_JAVA.format(f"found Java {version}"))


def java_class(name: str) -> Any:
    _start()
    return jpype.JClass(name)


def implement(interface: str, implementation: object) -> Any:
    return jpype.JProxy(interface, inst=implementation)


def vector_to_java(bridge: Any, entries: Sequence[float]) -> Any:
    return array_to_java(bridge, np.array(entries, dtype=np.float64))


def array_to_java(bridge: Any, array: NDArray[Any]) -> Any:
    """A vector or a matrix of real numbers."""
    entries = np.ascontiguousarray(array, dtype=np.float64)
    if entries.ndim == 1 and entries.size < _WORTH_SHARING:
        return bridge.vector(jpype.JArray(jpype.JDouble)(entries))
    rows = len(entries) if entries.ndim == 2 else -1
    return bridge.copyIn(_lend(entries), rows, entries.shape[-1])


def vector_to_python(bridge: Any, vector: Any) -> Any:
    size = vector.size()
    return np.array(vector.asVector()) if size < _WORTH_SHARING else _copy(bridge, vector, size)


def matrix_to_python(bridge: Any, matrix: Any) -> Any:
    return _copy(bridge, matrix, matrix.size(), matrix.get(0).size() if matrix.size() else 0)


def _copy(bridge: Any, value: Any, *shape: int) -> NDArray[np.float64]:
    array = np.empty(shape)
    bridge.copyOut(value, _lend(array))
    return array


def _lend(array: NDArray[np.float64]) -> Any:
    """The array's memory as a Java buffer, to be used only while the caller holds the array.

    A buffer that held the array itself would keep it until Java's next collection.
    """
    if array.nbytes >= 2**31:
        raise Error("an array must be under 2 GiB to pass between Python and Mom")
    memory = (ctypes.c_char * array.nbytes).from_address(array.ctypes.data)
    return jpype.nio.convertToDirectBuffer(memory)
