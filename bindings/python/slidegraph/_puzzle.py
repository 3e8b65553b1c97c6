"""The puzzle, in which no tile is ever added."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Literal

import numpy as np

from . import _native
from ._arrays import many_boards, one_board, shape_of
from ._calls import encode, finished
from ._results import Graph, Solution, Stats

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Moves = int | Literal["all"]
Symmetry = Literal["full", "none"]
Dedup = Literal["depth", "global", "none"]


def read(
    text: str | bytes,
    size: str | int | tuple[int, int] | None = None,
    cells: Literal["tiles", "exponents", "hex"] = "tiles",
) -> list[NDArray[np.int64]]:
    """Every board in `text`, in any form that the command reads.

    `size` and `cells` settle a text that has two readings.
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"text must be str or bytes, not {type(text).__name__}")
    data = text.encode(errors="replace") if isinstance(text, str) else text
    options = encode(size=None if size is None else shape_of(size), cells=cells)
    return [boards[0] for boards in _native.read(data, options)]


def solve(
    board: ArrayLike,
    moves: Moves = 5,
    target: int | None = None,
    *,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Solution:
    """The largest tile within `moves`, and the path to it; or the first path to a `target` tile."""
    options = encode(
        moves=moves, target=target, time_limit=time_limit, memory=memory, threads=threads
    )
    solution = Solution(_native.solve(one_board(board), options))
    return finished(solution, solution.stopped)


def max_tiles(
    boards: ArrayLike,
    moves: Moves = 5,
    *,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> NDArray[np.int64]:
    """The largest tile within `moves` for each board of an array of shape (n, rows, cols).

    At a limit, `LimitError.partial` has the answers for the first boards.
    """
    options = encode(moves=moves, time_limit=time_limit, memory=memory, threads=threads)
    tiles, stopped = _native.max_tiles(many_boards(boards), options)
    return finished(tiles, json.loads(stopped))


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
    """Counts the states at each depth. `detail` also counts paths, stuck states and tiles."""
    options = encode(
        moves=moves,
        symmetry=symmetry,
        dedup=dedup,
        detail=detail,
        time_limit=time_limit,
        memory=memory,
        threads=threads,
    )
    counts = Stats(_native.stats(one_board(board), options))
    return finished(counts, counts.stopped)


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
    """Keeps every state within `moves`, as a graph to draw, save or analyse."""
    options = encode(
        moves=moves,
        symmetry=symmetry,
        dedup=dedup,
        time_limit=time_limit,
        memory=memory,
        threads=threads,
    )
    graph = Graph(_native.explore(one_board(board), options))
    return finished(graph, graph.stopped)
