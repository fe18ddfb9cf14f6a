"""Scripts in Mom's own language."""

import os
from typing import Any

from mom._replies import ask
from mom._requests import labelled
from mom._tags import COMPILE, COMPILE_FILE, PARAMS, RUN, with_text

_RUN = with_text(RUN)


class Script:
    """A compiled script. Call it with its params by name, as often as you like."""

    __module__ = "mom"

    def __init__(self, source: str | os.PathLike[str]) -> None:
        self._source = source
        if isinstance(source, str):
            self._compiled = ask(with_text(COMPILE, source))
        else:
            self._compiled = ask(with_text(COMPILE_FILE, os.path.join(os.getcwd(), source)))

    @property
    def params(self) -> dict[str, str]:
        """Each param's name, and its default as it is written."""
        return dict(ask(with_text(PARAMS) + self._compiled._token))

    def __reduce__(self) -> tuple[Any, ...]:
        if not isinstance(self._source, str):
            raise TypeError(
                "a script that was compiled from a file cannot be pickled, as it depends on the"
                " file's folder; compile it in the other process, or compile `path.read_text()`"
            )
        return Script, (self._source,)

    def __copy__(self) -> "Script":
        return self

    def __deepcopy__(self, memo: object) -> "Script":
        return self

    def __call__(self, /, **params: Any) -> Any:
        kept: list[object] = []
        return ask(_RUN + self._compiled._token + labelled(params, kept))


def compile(source: str | os.PathLike[str]) -> Script:
    """Compiles a script: a string is its code, and a `pathlib.Path` its file."""
    return Script(source)


def eval(source: str | os.PathLike[str], /, **params: Any) -> Any:
    """Runs a script with some of its params set, and gives the value of its last expression."""
    return Script(source)(**params)
