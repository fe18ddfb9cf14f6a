"""The data files that workloads read. A file of size n has about n numbers, or n unknowns."""

import bz2
import gzip
import lzma
import math
import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from bench.survey.library import FOLDER


def _numbers(rows: int, columns: int) -> Iterator[str]:
    draw = random.Random(1).gauss
    yield ",".join(f"x{column}" for column in range(columns))
    for _ in range(rows):
        yield ",".join(f"{draw():.6g}" for _ in range(columns))


def _text(n: int) -> Iterator[str]:
    draw = random.Random(1).random
    yield "id,city,note,price,share"
    for row in range(n // 5):
        yield f'{row},city {row % 97},"flat {row}, with a view",{1000 * draw():.2f},{draw()}'


def _libsvm(n: int) -> Iterator[str]:
    source = random.Random(1)
    for _ in range(n // 10):
        columns = sorted(source.sample(range(1, 20 + n // 20), 10))
        entries = (f"{column}:{source.random():.4f}" for column in columns)
        yield " ".join([source.choice(["+1", "-1"]), *entries])


def _grid(n: int) -> Iterator[str]:
    """The five-point Laplacian of a square."""
    side = math.isqrt(n)
    yield "%%MatrixMarket matrix coordinate real symmetric"
    yield f"{side**2} {side**2} {side**2 + 2 * side * (side - 1)}"
    for node in range(1, side**2 + 1):
        yield f"{node} {node} 4"
        if node % side:
            yield f"{node + 1} {node} -1"
        if node + side <= side**2:
            yield f"{node + side} {node} -1"


LINES: dict[str, Callable[[int], Iterator[str]]] = {
    "tall.csv": lambda n: _numbers(n // 10, 10),
    "tall.csv.gz": lambda n: _numbers(n // 10, 10),
    "tall.csv.bz2": lambda n: _numbers(n // 10, 10),
    "tall.csv.xz": lambda n: _numbers(n // 10, 10),
    "wide.csv": lambda n: _numbers(50, n // 50),
    "text.csv": _text,
    "sparse.libsvm": _libsvm,
    "grid.mtx": _grid,
}


COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    ".gz": partial(gzip.compress, compresslevel=1),
    ".bz2": bz2.compress,
    ".xz": partial(lzma.compress, preset=0),
}


def provide(name: str, n: int) -> Path:
    path = FOLDER / f"{n}_{name}"
    if not path.exists():
        content = "".join(f"{line}\n" for line in LINES[name](n)).encode()
        scratch = FOLDER / "unfinished"
        scratch.write_bytes(COMPRESSORS.get(path.suffix, bytes)(content))
        scratch.rename(path)
    return path
