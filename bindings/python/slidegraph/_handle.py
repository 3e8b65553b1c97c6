"""Lets the objects of the native module be pickled, copied and compared."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Native = TypeVar("Native")


class Handle(Generic[Native]):
    """Holds an object of the native module, and a recipe that builds the same object again.

    The recipe is a module-level function, `build`, and its `arguments`. Only the recipe is pickled.
    After unpickling, the object is rebuilt when it is first needed.
    """

    def __init__(
        self, build: Callable[..., Native], arguments: tuple[Any, ...], native: Native | None = None
    ) -> None:
        self._build = build
        self._arguments = arguments
        self._native = native

    def get(self) -> Native:
        if self._native is None:
            self._native = self._build(*self._arguments)
        return self._native

    def __reduce__(self) -> tuple[Any, ...]:
        return Handle, (self._build, self._arguments)

    def __deepcopy__(self, memo: dict[int, Any]) -> Handle[Native]:
        # A native object never changes, so copies can share it.
        return self


class Value:
    """A base class for results. Two results are equal if their class and their `_key` are equal."""

    _key: object

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Value) or type(other) is not type(self):
            return NotImplemented
        return self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)
