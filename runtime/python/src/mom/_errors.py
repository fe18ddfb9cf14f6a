"""Mom's faults as Python exceptions."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Diagnostic:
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


def translated(failure: Any) -> Error:
    """The exception for a Java `MomException`."""
    kind = Error if str(failure.reason().name()) == "ERROR" else LimitError
    message = str(failure.getMessage()).removeprefix("error: ")
    return kind(message, tuple(map(_diagnostic, failure.diagnostics())))


def _diagnostic(java: Any) -> Diagnostic:
    message, hints = str(java.message()), tuple(map(str, java.hints()))
    if not java.place().isPresent():
        return Diagnostic(message, hints)
    place = java.place().get()
    return Diagnostic(message, hints, str(place.source()), int(place.line()), int(place.column()))
