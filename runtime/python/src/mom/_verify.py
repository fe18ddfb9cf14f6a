"""Checking a saved proof."""

import os

from mom._replies import ask
from mom._tags import VERIFY, with_text


def verify(path: str | os.PathLike[str]) -> str:
    """Checks a saved certificate or guarantee in exact arithmetic, and says what it proves.

    Raises `mom.Error` if the file is malformed, or any claim in it fails.
    """
    return str(ask(with_text(VERIFY, os.path.join(os.getcwd(), path))))
