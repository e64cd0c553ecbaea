"""Rankline's events for Python. Each does nothing when the program is not being recorded."""

from __future__ import annotations

import ctypes
from contextlib import contextmanager
from typing import Callable, Iterator

__all__ = ["event", "name_event", "begin", "end", "step", "region"]


def _find(name: str, *parameters: type) -> Callable[..., None]:
    # The process's own scope holds the one copy of the library that knows the rank.
    # PyDLL keeps the interpreter lock, so an event never makes its thread wait for another.
    try:
        function = getattr(ctypes.PyDLL(None), f"rankline_shim_{name}")
    except (AttributeError, OSError, TypeError):
        return lambda *arguments: None
    function.argtypes = parameters
    function.restype = None
    return function


_event = _find("event", ctypes.c_uint32, ctypes.c_uint64)
_name_event = _find("name_event", ctypes.c_uint32, ctypes.c_char_p)
_begin = _find("begin", ctypes.c_char_p)
_end = _find("end", ctypes.c_char_p)
_step = _find("step")


def _encode(name: str) -> bytes:
    return str(name).encode("utf-8", "replace")


def event(type: int, value: int) -> None:
    """A marker on this rank's row. A value other than 0, followed by 0, is also drawn as a span."""
    _event(int(type), int(value))


def name_event(type: int, name: str) -> None:
    """Names a type of event for the whole trace."""
    _name_event(int(type), _encode(name))


def begin(name: str) -> None:
    """Starts a region of this thread."""
    _begin(_encode(name))


def end(name: str) -> None:
    """Ends this thread's innermost open region of that name."""
    _end(_encode(name))


def step() -> None:
    """Marks the start of the next time step or iteration."""
    _step()


@contextmanager
def region(name: str) -> Iterator[None]:
    """A region around a `with` block, or around each call of a decorated function."""
    begin(name)
    try:
        yield
    finally:
        end(name)


# The names that C, Fortran and Julia use.
rankline_event = event
rankline_name_event = name_event
rankline_begin = begin
rankline_end = end
rankline_step = step
