"""Counts the states of every start of one size, or of a random sample of starts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._arrays import Size, shape_of
from ._calls import Moves, encode, given, require_complete
from ._results import Drawable

if TYPE_CHECKING:
    from ._puzzle import Dedup, Symmetry


class Census(Drawable):
    """The result of a census: three histograms over the starting boards, and two extreme boards.

    `by_states` maps a number of states to the number of starts that have that many states.
    `by_path_length` counts the starts by the length of their optimal path, and `by_doublings` by
    how many times that path doubles the largest tile. `most_states` is a dict with the largest
    number of `states` and a `board` that has that many. `longest_path` is a dict with the longest
    optimal `path` and its `board`. `sampled` is true for a random sample.
    """

    _kind = "census"
    _shown = ("rows", "cols", "starts", "sampled")
    rows: int
    cols: int
    starts: int
    sampled: bool
    by_states: dict[int, int]
    by_path_length: dict[int, int]
    by_doublings: dict[int, int]
    most_states: dict[str, Any] | None
    longest_path: dict[str, Any] | None

    def __init__(self, native: _native.NativeResult) -> None:
        super().__init__(native)
        self.by_states = _with_integer_keys(self.by_states)
        self.by_path_length = _with_integer_keys(self.by_path_length)
        self.by_doublings = _with_integer_keys(self.by_doublings)
        for record in (self.most_states, self.longest_path):
            if record is not None:
                record["board"] = np.array(record["board"], dtype=np.int64)


def _with_integer_keys(histogram: dict[Any, int]) -> dict[int, int]:
    """Converts the keys, which JSON stores as text, to integers in ascending order."""
    return dict(sorted((int(value), starts) for value, starts in histogram.items()))


def census(
    size: Size,
    moves: Moves = 5,
    symmetry: Symmetry = "full",
    dedup: Dedup = "depth",
    *,
    max_tile: int | None = None,
    sample: int | None = None,
    family: str | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Census:
    """Searches every start of one size, and counts the starts by their states and optimal paths.

    The starts are all boards whose cells are empty or hold 2 to `max_tile` (default 1024). With
    `sample`, the starts are instead the boards of `generate(size, sample, family, seed)`. A census
    that would take days raises ValueError at once.
    """
    if sample is None and (family, seed) != (None, None):
        raise ValueError("family and seed have an effect only with sample")
    if sample is not None and max_tile is not None:
        raise ValueError("max_tile has no effect on a sample; drop max_tile or sample")
    starts = given(max_tile=max_tile, sample=sample, family=family, seed=seed)
    limits = given(time_limit=time_limit, memory=memory, threads=threads)
    options = encode(
        size=shape_of(size), moves=moves, symmetry=symmetry, dedup=dedup, **starts, **limits
    )
    result = Census(_native.census(options))
    return require_complete(result, result.stopped)
