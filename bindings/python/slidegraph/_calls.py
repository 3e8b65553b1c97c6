"""What every call of the engine shares: its options and its limits."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np

from . import _native

Result = TypeVar("Result")

_UNITS = {"K": 2**10, "M": 2**20, "G": 2**30, "T": 2**40}


class LimitError(Exception):
    """`time_limit` or `memory` stopped the work.

    `stopped` is "time" or "memory", and `partial` is the finished part, or None.
    """

    def __init__(self, stopped: str, partial: Any = None) -> None:
        super().__init__(stopped)
        self.stopped = stopped
        self.partial = partial

    def __str__(self) -> str:
        keyword = "time_limit" if self.stopped == "time" else "memory"
        return f"the {self.stopped} limit was reached; raise {keyword}, or ask for less"


def encode(**options: Any) -> str:
    memory = options.get("memory")
    if isinstance(memory, str):
        size = memory.upper().removesuffix("B").removesuffix("I")
        if size[-1:] not in _UNITS or not size[:-1].strip().replace(".", "", 1).isdecimal():
            raise ValueError(f'memory is bytes, or a size such as "512M", not {memory!r}')
        memory = float(size[:-1]) * _UNITS[size[-1]]
    if isinstance(memory, float) and np.isfinite(memory):
        options["memory"] = int(memory)
    for name, value in options.items():
        if isinstance(value, float) and not np.isfinite(value):
            raise ValueError(f"{name} must be finite, not {value}")
    return json.dumps(options, default=_plain)


def _plain(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"an option cannot be {value!r}")


def finished(result: Result, stopped: str | None) -> Result:
    if stopped:
        raise LimitError(stopped, result)
    return result


@contextmanager
def limits() -> Iterator[None]:
    """For work that has no finished part to give."""
    try:
        yield
    except _native.Stopped as stop:
        raise LimitError(str(stop)) from None
