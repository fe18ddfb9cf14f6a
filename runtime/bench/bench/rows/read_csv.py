"""Reading a CSV file of 100,000 x 101 numbers."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pandas as pd

from bench import mom
from bench.contest import Answer, Contest, Side
from bench.samples import classification

ROWS, DIM = 100_000, 100


def with_pandas(path: Path) -> Answer:
    table = pd.read_csv(path)
    return [len(table), float(table["x7"].sum())]


def contests() -> Iterator[Contest]:
    _, _, path = classification(ROWS, DIM)
    cells = ROWS * (DIM + 1)
    with mom.script("read_csv.mom", file=str(path)) as work:
        yield Contest(
            "Reading CSV, per cell",
            Side("Mom", work, cells),
            [Side("pandas.read_csv", partial(with_pandas, path), cells)],
        )
