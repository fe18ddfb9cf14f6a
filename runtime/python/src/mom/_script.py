"""Scripts in Mom's own language."""

import os
from typing import Any

from mom._engine import ask, engine
from mom._values import labelled, to_python


class Script:
    """A compiled script. Call it with its params by name, as often as you like."""

    __module__ = "mom"

    def __init__(self, source: str | os.PathLike[str]) -> None:
        self._java = ask(engine.bridge.compile, os.fspath(source), not isinstance(source, str))

    @property
    def params(self) -> dict[str, str]:
        """Each param's name, and its default as it is written."""
        return {str(param.name()): str(param.defaultText()) for param in self._java.params()}

    def __call__(self, /, **params: Any) -> Any:
        return to_python(ask(engine.bridge.run, self._java, *labelled(params)))


def compile(source: str | os.PathLike[str]) -> Script:
    """Compiles a script: a string is its code, and a `pathlib.Path` its file."""
    return Script(source)


def eval(source: str | os.PathLike[str], /, **params: Any) -> Any:
    """Runs a script with some of its params set, and gives the value of its last expression."""
    return Script(source)(**params)
