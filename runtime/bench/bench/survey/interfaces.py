"""Ways to time a workload: as a whole process of the command, or as calls in a host."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bench import mom
from bench.survey.commands import Process
from bench.survey.library import FOLDER, Workload

HOSTS = ("peer", "java", "js", "graalpy", "cpython")
WORKERS = Path(__file__).resolve().parent
PATIENCE_SECONDS = 60
# A JVM keeps the memory that it once needed, which would hide the next workload's peak.
MOST_KEPT_BYTES = 300e6


class Failed(Exception):
    """The process ended with a fault, or was stopped for taking too long."""


@dataclass(frozen=True)
class Figures:
    first: float
    warm: float | None
    peak: float
    """The most bytes that the process had resident."""

    @property
    def best(self) -> float:
        return min(self.first, self.warm or self.first)


@contextmanager
def _deadline(process: subprocess.Popen[bytes]) -> Iterator[None]:
    timer = threading.Timer(PATIENCE_SECONDS, process.kill)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def whole_process(job: Process) -> Figures:
    # A child's peak memory starts from its parent's, so that is set back to the present size.
    Path("/proc/self/clear_refs").write_text("5")
    start = time.perf_counter()
    output = subprocess.PIPE if job.visit else subprocess.DEVNULL
    command = [str(mom.LAUNCHER), *job.arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output) as process:
        assert process.stdin
        with _deadline(process):
            process.stdin.write(job.input)
            if job.visit and process.stdout:
                process.stdin.flush()
                job.visit(process.stdout)
                process.terminate()
            else:
                process.stdin.close()
            _, status, usage = os.wait4(process.pid, 0)
    if status and not job.visit:
        raise Failed
    return Figures(time.perf_counter() - start, None, 1024 * usage.ru_maxrss)


def evaluation(workload: Workload, n: int) -> Process:
    code = f"{workload.source()}.work(workloads.{workload.name}.input({n}))"
    return Process(["eval", f"--set=folder={FOLDER}", code])


class Host:
    """A worker in one language, which is started when it is needed.

    It reads lines of JSON. A list of a script, a folder, a size and a name makes it prepare that
    workload, and answer 0. At a null it does the work once, and answers with the seconds that this
    took. The worker called "peer" does the same job without Mom.
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self._process: subprocess.Popen[bytes] | None = None
        self._idle_bytes = 0.0

    def measure(self, workload: Workload, n: int, warm_up: float) -> Figures:
        if not self._process:
            self._start()
        assert self._process
        with _deadline(self._process):
            self._ask([workload.source(), str(FOLDER), n, workload.full_name])
            self._idle_bytes = self._idle_bytes or self._memory("VmRSS")
            Path(f"/proc/{self._process.pid}/clear_refs").write_text("5")  # Resets the peak.
            first = self._ask(None)
            peak = self._memory("VmHWM")
            end = time.perf_counter() + warm_up
            times: list[float] = []
            # A long call has warmed itself.
            while first < 10 * warm_up and (not times or time.perf_counter() < end):
                times.append(self._ask(None))
        return Figures(first, min(times, default=None), peak)

    def finish_workload(self) -> None:
        """Java starts anew each time. The others are slow to start, so they go on if they can."""
        if self._process and (
            self.language == "java" or self._memory("VmRSS") > self._idle_bytes + MOST_KEPT_BYTES
        ):
            self.close()

    def close(self) -> None:
        if self._process:
            with self._process as process:
                process.kill()
        self._process, self._idle_bytes = None, 0

    def _start(self) -> None:
        environment = dict(os.environ)
        if self.language in ("cpython", "peer"):
            environment["PYTHONPATH"] = str(mom.python_package())
        command = {
            "peer": [sys.executable, "-m", "bench.survey.peer_worker"],
            "java": mom.java("SurveyWorker"),
            "js": [str(mom.LAUNCHER), "run", str(WORKERS / "worker.js")],
            "graalpy": [str(mom.LAUNCHER), "run", str(WORKERS / "worker.py")],
            "cpython": [sys.executable, "-P", str(WORKERS / "worker.py")],
        }[self.language]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment)

    def _ask(self, request: object) -> float:
        assert self._process and self._process.stdin and self._process.stdout
        self._process.stdin.write(json.dumps(request).encode() + b"\n")
        self._process.stdin.flush()
        if not (line := self._process.stdout.readline()):
            self.close()
            raise Failed
        return float(line)

    def _memory(self, field: str) -> float:
        assert self._process
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return 1024 * float(re.findall(rf"{field}:\s*(\d+) kB", status)[0])
