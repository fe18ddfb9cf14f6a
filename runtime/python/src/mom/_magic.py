"""The cell magic `%%mom`, for IPython and Jupyter."""

from importlib import import_module
from typing import Any

from mom._errors import Error
from mom._replies import ask
from mom._requests import labelled, written
from mom._tags import CELL, NOTEBOOK, with_text


def load_ipython_extension(shell: Any) -> None:
    """Adds `%%mom`. IPython calls this for `%load_ext mom`."""
    shell.register_magic_function(_Cells(shell).run, "cell", "mom")


class _Cells:
    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._notebook = ask(with_text(NOTEBOOK))

    def run(self, line: str, cell: str) -> None:
        """Runs a cell of Mom. Its names stay for later cells, and each expression shows its value.

        Usage: %%mom [-i NAME ...] [-o NAME ...]

        -i  Python's variables that the cell, and later ones, may use
        -o  Mom's names that become Python's variables once the cell has run
        """
        variables = self._shell.user_ns
        inputs, outputs = _names(line)
        for name in inputs:
            if name not in variables:
                raise _usage(f"Python has no variable `{name}`")
        kept: list[object] = []
        operands = b"".join(written(item, kept) for item in (self._notebook, _show, *outputs))
        try:
            given = labelled({name: variables[name] for name in inputs}, kept)
        except (TypeError, ValueError) as failure:
            raise _usage(str(failure)) from None
        try:
            values = ask(with_text(CELL, cell) + operands + given)
        except Error as failure:
            raise _shown_as(failure, f"error: {failure}") from None
        except KeyboardInterrupt as interrupt:
            raise _shown_as(interrupt, "interrupted") from None
        variables.update(zip(outputs, values, strict=True))


def _names(line: str) -> tuple[list[str], list[str]]:
    """The names after -i, and those after -o. Spaces or commas part them."""
    names: dict[str, list[str]] = {"-i": [], "-o": []}
    option = None
    for word in line.replace(",", " ").split():
        if word in names:
            option = word
        elif option and word.isidentifier():
            names[option].append(word)
        else:
            raise _usage(f"%%mom takes -i and -o, each with names, and not `{word}`")
    return names["-i"], names["-o"]


def _show(text: str, html: str | None) -> None:
    if html is None:
        print(text)
    else:
        import_module("IPython.display").display({"text/plain": text, "text/html": html}, raw=True)


def _usage(message: str) -> BaseException:
    error: BaseException = import_module("IPython.core.error").UsageError(message)
    return error


def _shown_as(failure: BaseException, text: str) -> BaseException:
    """Has IPython show this text in place of the exception's traceback."""
    failure._render_traceback_ = text.splitlines  # type: ignore[attr-defined]
    return failure
