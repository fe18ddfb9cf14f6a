"""A table of four tunings, from the start of the process to its end."""

import json
import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from bench import mom
from bench.contest import Answer, Contest, Side


def table(*command: str) -> Answer:
    rows = json.loads(subprocess.check_output(command))
    return [row[name] for row in rows for name in ("h2_squared", "hinf_squared")]


def contests() -> Iterator[Contest]:
    script = str(mom.ROWS / "compare.mom")
    yield Contest(
        "A compare table of four tunings, whole process",
        Side("Mom", partial(table, str(mom.LAUNCHER), "run", "--json", script)),
        [Side("python-control", partial(table, sys.executable, "-m", "bench.norms"), target=4)],
        tolerance=1e-7,
    )
