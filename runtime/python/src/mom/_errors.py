"""Mom's faults as Python exceptions."""

from typing import Any, NamedTuple


class Diagnostic(NamedTuple):
    """One fault. It has a place only if a line of a script is to blame."""

    message: str
    hints: tuple[str, ...] = ()
    source: str | None = None
    line: int | None = None
    column: int | None = None


class Error(Exception):
    """A fault in a script, an argument or data. `diagnostics` holds each that was found."""

    __module__ = "mom"

    def __init__(self, message: str, diagnostics: tuple[Diagnostic, ...] = ()) -> None:
        super().__init__(message)
        self.diagnostics = diagnostics


class LimitError(Error):
    """Work that passed its limit on time or memory."""

    __module__ = "mom"


def translated(kind: str, message: str, diagnostics: list[Any]) -> Exception:
    """The exception for a fault in a reply."""
    message = message.removeprefix("error: ")
    if kind == "ABSENT":
        return AttributeError(message)
    found = tuple(Diagnostic(text, tuple(hints), *place) for text, hints, place in diagnostics)
    return (Error if kind == "ERROR" else LimitError)(message, found)
