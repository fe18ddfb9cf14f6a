"""The workloads that are written in Mom."""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from bench.mom import LAUNCHER, SCRATCH

FOLDER = SCRATCH / "survey"
SCRIPTS = Path(__file__).resolve().parent / "workloads"


@dataclass(frozen=True)
class Workload:
    subject: str
    name: str
    size: int
    file: str | None
    """What it reads, by its name in `files.py`."""

    @property
    def full_name(self) -> str:
        return f"{self.subject}/{self.name}"

    def source(self) -> str:
        """A script whose value is the workload's record. It has the param `folder`."""
        return f"{_import(self.subject)}; workloads.{self.name}"


def _import(subject: str) -> str:
    return f"import {json.dumps(str(SCRIPTS / f'{subject}.mom'), ensure_ascii=False)}"


def output_of(*arguments: str) -> str:
    return subprocess.check_output([LAUNCHER, *arguments], text=True)


def workloads() -> list[Workload]:
    listing = "[[name, workloads[name].size, workloads[name].file] for name in fields(workloads)]"
    return [
        Workload(subject, name, int(size), file)
        for subject in sorted(path.stem for path in SCRIPTS.glob("*.mom"))
        for name, size, file in json.loads(
            output_of("eval", "--json", f"{_import(subject)}; {listing}")
        )
    ]


def unused_names() -> set[str]:
    """The library's names that no workload's code mentions."""
    names = re.findall(r"^### `(\w+)`", output_of("doc", "--markdown"), re.MULTILINE)
    assert names, "the manual has no entries"
    code = "".join(path.read_text() for path in SCRIPTS.rglob("*.mom"))
    # Comments, strings, fields and arguments' names are no uses.
    return set(names) - set(re.findall(r'#.*|"[^"]*"|\.\w+|\w+:|(\w+)', code))
