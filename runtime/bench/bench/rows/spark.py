"""From which size of job two one-core Spark workers beat one local thread."""

import subprocess
from collections.abc import Iterator

from bench import mom
from bench.contest import Contest
from bench.sweeps import analyses, simulations, sweep

WITH_CLUSTER = mom.MODULE.parent / "spark" / "with-cluster"


def contests() -> Iterator[Contest]:
    sweep("Fetching Spark", simulations(1), "--spark=local").work()
    # The cluster lives until this end of the pipe is closed.
    command = [str(WITH_CLUSTER), "sh", "-c", 'echo "$MOM_MASTER"; cat']
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as cluster:
        assert cluster.stdout
        master = cluster.stdout.readline().decode().strip()
        jobs = {f"{count:,} simulations": simulations(count) for count in (2, 200, 600)}
        for name, grid in (jobs | {"100,000 analyses": analyses(100_000)}).items():
            yield Contest(
                f"A sweep of {name} on two Spark workers, whole process",
                sweep("Mom", grid, f"--spark={master}"),
                [sweep("Mom on one thread", grid, "--threads=1")],
            )
