"""The authors' tools. They have no peer, so each is held against a bound."""

import json
import subprocess
import time
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import IO, Any

from bench import mom
from bench.contest import Answer, Contest, Side

URI = "untitled:bench.mom"
EDITS = 20
DIAGNOSTICS_WITHIN_SECONDS = 0.05
SMALL, LARGE = 8_000, 48_000

TEN_LINES = """\
## A method with a friction of its own.
method damped_{n}(alpha, beta = 0.9) {{
  y[k] = x[k] + beta * (x[k] - x[k-1])
  x[k+1] = y[k] - alpha * grad(y[k])
}}
problem ravine_{n} = quadratic(mu: 1, L: 100 + {n})
let exact_{n} = analyze(ravine_{n}, damped_{n}(alpha: 0.001), noise: gaussian(variance: 1))
fn risks_{n}(thetas) = [exact_{n}.risk(theta) for theta in thetas if theta > 0]
print "rate {{exact_{n}.rate:.4f}}, risks {{risks_{n}([1, 2])}}"  # both are exact

"""


def script(lines: int) -> str:
    return "".join(TEN_LINES.format(n=n) for n in range(lines // 10))


def send(server: IO[bytes], method: str, params: object, **identity: int) -> None:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **identity}).encode()
    server.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    server.flush()


def receive(server: IO[bytes]) -> dict[str, Any]:
    length = int(server.readline().split(b":")[1])
    server.readline()
    return dict(json.loads(server.read(length)))


def diagnostics() -> Iterator[Contest]:
    text = script(2000)
    command = [str(mom.LAUNCHER), "lsp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        requests, replies = server.stdin, server.stdout
        send(requests, "initialize", {"capabilities": {}}, id=1)
        receive(replies)
        document = {"uri": URI, "languageId": "mom", "version": 0, "text": text}
        send(requests, "textDocument/didOpen", {"textDocument": document})
        receive(replies)
        versions = count(1)

        def edit() -> Answer:
            faults = 0
            for _ in range(EDITS):
                version = next(versions)
                change = {
                    "textDocument": {"uri": URI, "version": version},
                    "contentChanges": [{"text": f"{text}print typo_{version}"}],
                }
                send(requests, "textDocument/didChange", change)
                faults += len(receive(replies)["params"]["diagnostics"])
            return [faults / EDITS]

        def bound() -> Answer:
            time.sleep(DIAGNOSTICS_WITHIN_SECONDS)
            return [1]

        yield Contest(
            "Diagnostics after a change to 2,000 lines",
            Side("Mom", edit, EDITS),
            [Side("a wait of 50 ms", bound, target=1)],
        )


def per_line(name: str, arguments: list[str], lines: int, target: float | None = None) -> Side:
    file = mom.SCRATCH / f"lines_{lines}.mom"
    file.write_text(script(lines).rstrip() + "\n")
    command = [str(mom.LAUNCHER), *arguments, str(file)]
    return Side(name, partial(succeeds, command), lines, target)


def succeeds(command: list[str]) -> Answer:
    subprocess.run(command, check=True)
    return [1]


def contests() -> Iterator[Contest]:
    yield from diagnostics()
    for arguments in (["check"], ["fmt", "--check"]):
        yield Contest(
            f"mom {' '.join(arguments)} on {LARGE:,} lines, whole process, per line",
            per_line("Mom", arguments, LARGE),
            [per_line(f"the same on {SMALL:,} lines", arguments, SMALL, target=1)],
        )
