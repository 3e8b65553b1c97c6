"""Encodes the options of a call for the native module, and defines LimitError."""

from __future__ import annotations

import json
import math
from typing import Any, Literal, TypeVar

import numpy as np

Moves = int | Literal["all"]
Result = TypeVar("Result")

_MESSAGES = {
    "time": "the time limit was reached; raise time_limit, or ask for less",
    "memory": "the memory limit was reached; raise memory, or ask for less",
    "capacity": "there are more states than can be numbered; ask for fewer moves",
}


class LimitError(Exception):
    """Raised when a limit stops the work before it is complete.

    `stopped` names the limit: "time", "memory", or "capacity" if there were too many states to
    number. `partial` is the part of the result that was finished, or None if there is no such part.
    """

    def __init__(self, stopped: str, partial: Any = None) -> None:
        super().__init__(stopped)
        self.stopped = stopped
        self.partial = partial

    def __str__(self) -> str:
        return _MESSAGES.get(self.stopped, f"the work was stopped: {self.stopped}")


def encode(**options: Any) -> str:
    """Returns the options as a JSON object.

    The value None is refused, because a user who writes `symmetry=None` may mean "none" and must
    not get the default. If an option's default really is None, filter it with `given` first.
    """
    plain = {name: _plain_value(name, value) for name, value in options.items()}
    # Users often write a number of bytes as a float, such as 1e9.
    if isinstance(memory := plain.get("memory"), float):
        plain["memory"] = int(memory)
    return json.dumps(plain)


def given(**options: Any) -> dict[str, Any]:
    """Returns the options that are not None. The library chooses defaults for the others."""
    return {name: value for name, value in options.items() if value is not None}


def require_complete(result: Result, stopped: str | None) -> Result:
    """Returns `result`, or raises LimitError with it if a limit `stopped` the work."""
    if stopped:
        raise LimitError(stopped, result)
    return result


def _plain_value(name: str, value: object) -> object:
    """Converts the value of an option to the built-in types that JSON can hold."""
    if isinstance(value, np.generic):
        value = value.item()
    if value is None:
        advice = '; did you mean "none"?' if name in ("symmetry", "dedup", "prune") else ""
        raise TypeError(f"{name} cannot be None{advice}")
    if isinstance(value, list | tuple):
        return [_plain_value(name, item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{name} must be finite, not {value}")
    if not isinstance(value, str | int | float):
        raise TypeError(f"{name} cannot be {value!r}")
    return value
