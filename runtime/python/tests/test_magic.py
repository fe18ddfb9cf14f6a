"""`%%mom` in a real Jupyter kernel."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pytest
from jupyter_client.manager import start_new_kernel


class Reply(NamedTuple):
    status: str
    printed: str
    shown: list[dict[str, str]]
    traceback: str


Run = Callable[..., Reply]


@pytest.fixture(scope="module")
def run() -> Iterator[Run]:
    manager, client = start_new_kernel(startup_timeout=120)

    def execute(code: str, interrupt_at: str | None = None) -> Reply:
        contents: list[dict[str, Any]] = []

        def receive(message: dict[str, Any]) -> None:
            contents.append(message["content"])
            if interrupt_at and interrupt_at in message["content"].get("text", ""):
                manager.interrupt_kernel()

        reply = client.execute_interactive(
            code, output_hook=receive, timeout=120, stop_on_error=False
        )
        return Reply(
            reply["content"]["status"],
            "".join(content.get("text", "") for content in contents),
            [content["data"] for content in contents if "data" in content],
            "\n".join(line for content in contents for line in content.get("traceback", [])),
        )

    try:
        assert execute("import mom\n%load_ext mom").status == "ok"
        yield execute
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_names_stay_from_cell_to_cell(run: Run) -> None:
    run("%%mom\nvar count = 1\nmethod half(a) { x[k+1] = x[k] - a / 2 * grad(x[k]) }")
    run("%%mom\ncount = count + 1\nlet bowl = quadratic(eigenvalues: [1])")
    cell = '%%mom\nprint "{count} $x"\nrun(bowl, half(1), steps: count).x'
    assert run(cell).printed == "2 $x\n[0.25]\n"


def test_tables_and_figures_show_inline(run: Run) -> None:
    table, figure = run(
        "%%mom\nlet p = quadratic(mu: 1, L: 9)\nprint compare(p, [polyak])\nplot_gain(p, polyak)"
    ).shown
    assert "<td>polyak</td>" in table["text/html"] and "polyak" in table["text/plain"]
    assert "<svg" in figure["text/html"]


def test_values_pass_both_ways(run: Run) -> None:
    run("import numpy as np\nA = np.diag([1.0, 9.0])\ntwice = lambda x: 2 * x")
    cell = "%%mom -i A, twice -o best n\nlet best = polyak(quadratic(matrix: A))\nlet n = twice(4)"
    assert run(cell).status == "ok"
    assert run("print(round(best.beta, 9), n)").printed == "0.25 8.0\n"
    assert run("%%mom\nfn corner() = A[1][1]\ncorner()").printed == "9\n"


def test_an_error_is_moms_diagnostic_alone(run: Run) -> None:
    reply = run("%%mom\nlet kept = 3\nprint [1][kept]")
    assert reply.status == "error"
    assert reply.traceback.startswith("error: ") and "2 | print [1][kept]" in reply.traceback
    assert "Traceback" not in reply.traceback and ".py" not in reply.traceback
    assert run("%%mom\nkept").printed == "3\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-i absent", "Python has no variable `absent`"),
        ("-i mom", "Mom cannot take a module"),
        ("-o absent", "no entry has defined `absent`"),
        ("-x", "takes -i and -o"),
    ],
)
def test_wrong_options_are_explained(run: Run, options: str, message: str) -> None:
    reply = run(f"%%mom {options}\nlet one = 1")
    assert reply.status == "error"
    assert message in reply.printed + reply.traceback and "Traceback" not in reply.traceback


def test_an_interrupt_ends_the_cell_and_keeps_its_names(run: Run) -> None:
    reply = run('%%mom\nlet before = 5\nprint "begun"\nwhile true { }', interrupt_at="begun")
    assert (reply.status, reply.traceback) == ("error", "interrupted")
    assert run("%%mom\nbefore").printed == "5\n"


def test_later_limits_hold(run: Run) -> None:
    run("mom.configure(time_limit=0.2)")
    reply = run("%%mom\nwhile true { }")
    run("mom.configure()")
    assert "time limit of 0.2 s" in reply.traceback
