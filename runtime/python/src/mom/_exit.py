"""Gets CPython's daemon threads out of Mom before the JVM stops.

One that is in Java by then may block while it holds the interpreter lock, or crash the process when
Python ends it. JPype's own ways to leave the JVM running only make the crash likelier.
"""

import ctypes
import sys
import threading
import time
from traceback import walk_stack
from types import FrameType

# How long to wait for the threads. One that is blocked in a callback may never end.
_MOST_SECONDS = 1.0


def end_calls(idle_channels: list[object]) -> None:
    """Raises SystemExit in each other thread that is in a call, and waits for it to end."""
    told: set[int] = set()
    deadline = time.monotonic() + _MOST_SECONDS
    while time.monotonic() < deadline:
        # A request that finds no idle channel asks the engine for one, and is refused.
        idle_channels.clear()
        frames = sys._current_frames()
        del frames[threading.get_ident()]
        for thread in frames.keys() - told:
            if _is_in_call(frames[thread]):
                told.add(thread)
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(thread), ctypes.py_object(SystemExit))
        if told.isdisjoint(frames) and not idle_channels:
            return
        time.sleep(0.001)


def _is_in_call(top: FrameType) -> bool:
    return any(
        frame.f_globals.get("__package__") == "mom" and frame.f_code.co_name != "__del__"
        for frame, _ in walk_stack(top)
    )
