"""A workload for each command. Each function takes a size, and gives the process to time."""

import io
import re
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO

from bench.mom import ROWS
from bench.rows import tools
from bench.survey.library import FOLDER, output_of


@dataclass(frozen=True)
class Process:
    arguments: list[str]
    input: bytes = b""
    visit: Callable[[IO[bytes]], None] | None = None
    """Uses a server, given its output. The server is then stopped."""


def _written(name: str, text: str) -> str:
    (FOLDER / name).write_text(text)
    return str(FOLDER / name)


def _script(lines: int) -> str:
    return _written("long.mom", tools.script(lines).rstrip() + "\n")


def _report(n: int) -> Process:
    code = f"let t = [{{k: i, f: sin(i)}} for i in range({n})]; print t; print plot(t)"
    return Process(["run", _written("report.mom", code), f"--report={FOLDER / 'report.html'}"])


def _sweep(n: int) -> Process:
    out = FOLDER / "sweep.csv"
    for earlier in FOLDER.glob("sweep.csv*"):
        earlier.unlink()
    grid = f"--set=beta=linspace(0, 0.9, {n})"
    return Process(["sweep", str(ROWS / "sweep.mom"), grid, f"--out={out}"])


def _verify(memory: int) -> Process:
    proof = f"certify(smooth(mu: 1, L: 100), nesterov, memory: {min(memory, 3)})"
    output_of("run", _written("prove.mom", f'save({proof}, "proof.json")'))
    return Process(["verify", str(FOLDER / "proof.json")])


def _lsp(lines: int) -> Process:
    requests = io.BytesIO()
    document = {"uri": tools.URI, "languageId": "mom", "version": 0, "text": tools.script(lines)}
    tools.send(requests, "initialize", {"capabilities": {}}, id=1)
    tools.send(requests, "textDocument/didOpen", {"textDocument": document})
    place = {"textDocument": {"uri": tools.URI}, "position": {"line": 6, "character": 16}}
    tools.send(requests, "textDocument/hover", place, id=2)

    def await_hover(output: IO[bytes]) -> None:
        while tools.receive(output).get("id") != 2:
            pass

    return Process(["lsp"], requests.getvalue(), await_hover)


def _playground(visits: int) -> Process:
    def visit(output: IO[bytes]) -> None:
        (address,) = re.findall(r"http://\S+", output.readline().decode())
        without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(visits):
            with without_proxy.open(address) as page:
                page.read()

    return Process(["playground", "--port=0"], visit=visit)


def _json(n: int) -> Process:
    return Process(["eval", "--json", f"[{{k: i, f: sin(i)}} for i in range({n})]"])


# A name starts with its command.
COMMANDS: dict[str, tuple[int, Callable[[int], Process]]] = {
    "run_long_script": (2000, lambda lines: Process(["run", _script(lines)])),
    "run_report": (20_000, _report),
    "eval_json": (50_000, _json),
    "sweep": (10_000, _sweep),
    "check": (2000, lambda lines: Process(["check", _script(lines)])),
    "fmt": (2000, lambda lines: Process(["fmt", _script(lines)])),
    "doc": (2000, lambda lines: Process(["doc", "--markdown", _script(lines)])),
    "repl": (1000, lambda lines: Process(["repl"], tools.script(lines).encode())),
    "lsp": (2000, _lsp),
    "verify": (1, _verify),
    "playground": (10, _playground),
}


def unused_commands() -> set[str]:
    commands = re.findall(r"^  ([a-z]+) ", output_of("--help"), re.MULTILINE)
    assert commands, "the help lists no commands"
    return set(commands) - {name.split("_")[0] for name in COMMANDS}
