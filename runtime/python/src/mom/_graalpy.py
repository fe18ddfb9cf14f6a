"""Java from GraalPy, which runs in the JVM already. Vectors are lists, as NumPy is not there."""

from collections.abc import Sequence
from typing import Any


def java_class(name: str) -> Any:
    import java

    return java.type(name)


def implement(interface: str, implementation: object) -> Any:
    return implementation


def vector_to_java(bridge: Any, entries: Sequence[float]) -> Any:
    return bridge.vector([float(entry) for entry in entries])


def array_to_java(bridge: Any, array: Any) -> Any:
    if array.ndim == 1:
        return vector_to_java(bridge, array.tolist())
    return bridge.list(*(vector_to_java(bridge, row) for row in array.tolist()))


def vector_to_python(bridge: Any, vector: Any) -> Any:
    return [float(entry) for entry in vector.asVector()]


def matrix_to_python(bridge: Any, matrix: Any) -> Any:
    return [[float(entry) for entry in row] for row in matrix.asMatrix()]
