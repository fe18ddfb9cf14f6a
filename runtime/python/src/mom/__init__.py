"""Analyze, simulate and tune momentum optimization methods.

Every function, method and tuning of Mom's library is here under its own name::

    mom.analyze(mom.quadratic(mu=1, L=100), mom.rs_hb).efold

On CPython, a JVM starts when the first of them is used.
"""

from typing import TYPE_CHECKING

from mom import _names
from mom._design import design as design
from mom._engine import configure as configure
from mom._errors import Diagnostic as Diagnostic
from mom._errors import Error as Error
from mom._errors import LimitError as LimitError
from mom._magic import load_ipython_extension as load_ipython_extension
from mom._replies import Record as Record
from mom._script import Script as Script
from mom._script import compile as compile
from mom._script import eval as eval
from mom._values import Function as Function
from mom._values import Noise as Noise
from mom._values import Problem as Problem
from mom._values import Result as Result
from mom._values import Table as Table
from mom._values import Tuning as Tuning
from mom._verify import verify as verify

if TYPE_CHECKING:
    from mom._library import *  # noqa: F403
else:
    __getattr__, __dir__ = _names.lookups(globals())
