"""Mom's side of a contest."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from bench.contest import Answer

MODULE = Path(__file__).resolve().parent.parent
ROWS = MODULE / "bench" / "rows"
SCRATCH = MODULE / "target"
LAUNCHER = MODULE.parent.parent / "mom"

NO_FLAGS = "-XX:+TieredCompilation"
"""As the only option, this leaves a JVM as it is by default: it restates a default."""


def java(main_class: str, *options: str) -> list[str]:
    """The command for one of this module's classes. Options replace the launcher's flags."""
    program, *flags, dash_cp, jars = (SCRATCH / "worker" / "command").read_text().splitlines()
    return [program, *(options or flags), dash_cp, jars, f"dev.mom.bench.{main_class}"]


@cache
def python_package() -> Path:
    """Builds the package for CPython, and gives the folder that it is in."""
    site = SCRATCH / "site"
    install = ["install", "-q", "--no-build-isolation", "--no-deps", "--root-user-action=ignore"]
    install += ["--upgrade", f"--target={site}", str(MODULE.parent / "python")]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    return site


@contextmanager
def script(
    name: str, *java_options: str, **parameters: float | str
) -> Iterator[Callable[[], Answer]]:
    """Runs a script of the rows' folder in a new JVM, and gives the function that it ends in.

    The script's other lines, such as loading data, are not timed. A call's way through the pipe
    is, and adds about 0.1 ms.
    """
    command = [*java("Worker", *java_options), str(ROWS / name)]
    command += [
        f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in parameters.items()
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:

        def work() -> Answer:
            assert worker.stdin and worker.stdout
            worker.stdin.write(b"\n")
            worker.stdin.flush()
            if not (line := worker.stdout.readline()):
                raise SystemExit(f"{name} failed")
            return [float(number) for number in json.loads(line)]

        yield work
