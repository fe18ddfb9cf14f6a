"""Gives the package the library's names, each when it is first used."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from mom._errors import Error
from mom._replies import ask
from mom._tags import GET, NAMES, with_text


def lookups(package: dict[str, Any]) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The package's `__getattr__` and `__dir__`."""
    own = [name for name in package if not name.startswith("_") and name != "TYPE_CHECKING"]

    def names() -> list[str]:
        return sorted({*own, *ask(with_text(NAMES))})

    def find(name: str) -> Any:
        if name == "__all__":
            return names()
        missing = f"module 'mom' has no attribute '{name}'"
        if name.startswith("_"):
            raise AttributeError(missing)
        try:
            package[name] = ask(with_text(GET, name))
        except Error as failure:
            if not failure.diagnostics or name in names():
                raise
            near = import_module("difflib").get_close_matches(name, names(), n=1)
            message = f"{missing}; did you mean '{near[0]}'?" if near else missing
            raise AttributeError(message) from None
        return package[name]

    return find, names
