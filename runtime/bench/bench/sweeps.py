"""Sides that run `mom sweep`."""

import os
import subprocess
import tempfile
import zlib
from pathlib import Path

from bench import mom
from bench.contest import Answer, Side


def simulations(count: int) -> list[str]:
    return [f"--set=seed=range({count})", "--set=paths=1024"]


def analyses(count: int) -> list[str]:
    return [f"--set=kappa=logspace(1, 4, {count // 100})", "--set=beta=linspace(0, 0.99, 100)"]


def sweep(
    name: str, grid: list[str], *options: str, java: str = "", target: float | None = None
) -> Side:
    """The answer is a checksum of the results file, in halves that no tolerance blurs."""

    def work() -> Answer:
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder, "results.csv")
            subprocess.check_call(
                [mom.LAUNCHER, "sweep", mom.ROWS / "sweep.mom", *grid, *options, f"--out={out}"],
                env=os.environ | {"JAVA_OPTS": f"{os.environ.get('JAVA_OPTS', '')} {java}"},
            )
            return divmod(zlib.crc32(out.read_bytes()), 1 << 16)

    return Side(name, work, target=target)
