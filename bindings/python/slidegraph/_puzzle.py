"""The searches of the puzzle, in which no tile is ever added."""

from __future__ import annotations

import json
import time
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _native
from ._arrays import check_boards, chunks, many_boards, one_board
from ._calls import LimitError, Moves, encode, given, require_complete
from ._results import Graph, Solution, Stats

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Symmetry = Literal["full", "none"]
Dedup = Literal["depth", "global", "none"]

# The columns of `slidegraph stats --summary` that follow `board`, and the type of each.
_SUMMARY_COLUMNS = {
    "rows": np.int64,
    "cols": np.int64,
    "complete": np.bool_,
    "total_states": np.int64,
    "distinct_boards": np.int64,
    "depth": np.int64,
    "stuck": np.int64,
    "max_tile": np.int64,
    "path": object,
    "path_count": object,
}
# The rows of one chunk are held as dicts for a moment. This many dicts take a few megabytes.
_SUMMARIES_PER_CHUNK = 2**13


def solve(
    board: ArrayLike,
    moves: Moves = 5,
    target: int | None = None,
    *,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Solution:
    """Finds the largest tile that can be made in at most `moves` moves, and a shortest path to it.

    With `target`, it finds a shortest path to a tile of at least that value instead.
    """
    limits = given(time_limit=time_limit, memory=memory, threads=threads)
    options = encode(moves=moves, **given(target=target), **limits)
    solution = Solution(_native.solve(one_board(board), options))
    return require_complete(solution, solution.stopped)


def max_tiles(
    boards: ArrayLike,
    moves: Moves = 5,
    *,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> NDArray[np.int64]:
    """Finds the largest tile for each board of an array with the shape (n, rows, cols).

    `time_limit` covers all the boards together. When a limit is reached, `LimitError.partial` holds
    the answers for the boards before the one that was stopped.
    """
    array = many_boards(boards)
    tiles = np.empty(len(array), dtype=np.int64)
    check_boards(array)
    started = time.monotonic()
    time_left = time_limit
    for first, chunk in chunks(array):
        limits = given(time_limit=time_left, memory=memory, threads=threads)
        answers, stopped = _native.max_tiles(chunk, first, encode(moves=moves, **limits))
        end = first + len(answers)
        tiles[first:end] = answers
        if stopped:
            raise LimitError(stopped, tiles[:end])
        if time_limit is not None:
            time_left = max(0.0, time_limit - (time.monotonic() - started))
    return tiles


def summaries(
    boards: ArrayLike,
    moves: Moves = 5,
    symmetry: Symmetry = "full",
    dedup: Dedup = "depth",
    *,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> dict[str, NDArray[Any]]:
    """Counts the states of each board of an array with the shape (n, rows, cols).

    The result has the columns of `slidegraph stats --summary`, ready for `pandas.DataFrame`. The
    limits apply to each board separately. If a board reaches one, the other boards are still
    counted. `LimitError.partial` then holds all the rows, with `complete` False for that board.
    """
    limits = given(time_limit=time_limit, memory=memory, threads=threads)
    options = encode(moves=moves, symmetry=symmetry, dedup=dedup, **limits)
    array = many_boards(boards)
    columns: dict[str, NDArray[Any]] = {"board": np.arange(1, len(array) + 1, dtype=np.int64)}
    columns |= {name: np.empty(len(array), dtype) for name, dtype in _SUMMARY_COLUMNS.items()}
    check_boards(array)
    stopped = None
    for first, chunk in chunks(array, most_boards=_SUMMARIES_PER_CHUNK):
        rows = json.loads(_native.summaries(chunk, first, options))
        for row in rows:
            stopped = stopped or row.get("stopped")
            row["path_count"] = int(row["path_count"])
        for name in _SUMMARY_COLUMNS:
            columns[name][first : first + len(rows)] = [row[name] for row in rows]
    # A number of paths can exceed 64 bits. If none does, the column becomes an int64 array.
    if columns["path_count"].max(initial=0) <= np.iinfo(np.int64).max:
        columns["path_count"] = columns["path_count"].astype(np.int64)
    return require_complete(columns, stopped)


def stats(
    board: ArrayLike,
    moves: Moves = 5,
    symmetry: Symmetry = "full",
    dedup: Dedup = "depth",
    *,
    detail: bool = False,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Stats:
    """Counts the states at each depth. `detail` adds counts of paths, stuck states and tiles."""
    limits = given(time_limit=time_limit, memory=memory, threads=threads)
    options = encode(moves=moves, symmetry=symmetry, dedup=dedup, detail=detail, **limits)
    counts = Stats(_native.stats(one_board(board), options))
    return require_complete(counts, counts.stopped)


def explore(
    board: ArrayLike,
    moves: Moves = 5,
    symmetry: Symmetry = "full",
    dedup: Dedup = "depth",
    *,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Graph:
    """Finds every state within `moves` moves, and returns a graph to draw, save or analyse."""
    limits = given(time_limit=time_limit, memory=memory, threads=threads)
    options = encode(moves=moves, symmetry=symmetry, dedup=dedup, **limits)
    graph = Graph(_native.explore(one_board(board), options))
    return require_complete(graph, graph.stopped)
