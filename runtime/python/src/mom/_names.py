"""Gives the package the library's names, each when it is first used."""

import difflib
from collections.abc import Callable
from typing import Any

from mom._engine import engine
from mom._values import to_python


def lookups(package: dict[str, Any]) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """The package's `__getattr__` and `__dir__`."""
    own = [name for name in package if not name.startswith("_") and name != "TYPE_CHECKING"]

    def names() -> list[str]:
        return sorted([*own, *map(str, engine.bridge.names())])

    def find(name: str) -> Any:
        if name == "__all__":
            return names()
        missing = f"module 'mom' has no attribute '{name}'"
        if name.startswith("_"):
            raise AttributeError(missing)
        if name not in names():
            near = difflib.get_close_matches(name, names(), n=1)
            raise AttributeError(f"{missing}; did you mean '{near[0]}'?" if near else missing)
        package[name] = to_python(engine.bridge.get(name))
        return package[name]

    return find, names
