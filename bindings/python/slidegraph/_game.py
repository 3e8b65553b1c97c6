"""The real game, in which a tile appears after each move."""

from __future__ import annotations

import itertools
import json
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

import numpy as np

from . import _native
from ._arrays import many_boards, one_board, shape_of
from ._calls import encode, finished, limits

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Goal = int | Literal["score", "survive"]


class Odds:
    """What the best play is worth.

    `options` has the value of each of U, D, L and R, or None if it is not allowed. `best_moves`
    has all that are best, and `best` is the first of them.
    """

    goal: Goal
    moves: int | None
    value: float | None
    best: str | None
    best_moves: str
    options: dict[str, float | None]
    complete: bool
    stopped: str | None = None

    def __init__(self, text: str) -> None:
        self.options = {}
        vars(self).update(json.loads(text))

    def __repr__(self) -> str:
        return f"Odds(value={self.value}, best_moves={self.best_moves!r}, options={self.options})"


class SolvedGame:
    """A game that is solved to its end, in memory or in a table. `value` is that of its start."""

    value: float
    goal: Goal
    shape: tuple[int, int]

    def __init__(self, solved: _native.SolvedGame) -> None:
        self._solved = solved
        facts = json.loads(solved.json())
        self.value = facts["value"]
        self.goal = facts["goal"]
        self.shape = tuple(facts["shape"])

    def __repr__(self) -> str:
        return f"SolvedGame(shape={self.shape}, goal={self.goal!r}, value={self.value})"

    def options(self, boards: ArrayLike) -> NDArray[np.float64]:
        """For boards of shape (n, rows, cols), the values of U, D, L and R, of shape (n, 4).

        A move that is not allowed has NaN. A position that the game lacks raises LookupError.
        """
        return self._solved.options(many_boards(boards))

    def layers(self) -> Iterator[tuple[NDArray[np.int64], NDArray[np.float64]]]:
        """For each sum of tiles, the afterstates, of shape (n, rows, cols), and their values."""
        for number in itertools.count():
            layer = self._solved.layer(number)
            if layer is None:
                return
            yield layer


def odds(
    board: ArrayLike,
    moves: int | Literal["all"] | None = None,
    goal: Goal = "score",
    fours: float = 0.1,
    *,
    lock: int | None = None,
    never_merge: int | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Odds:
    """The exact value of a position and of each move, for the most score, a tile or survival.

    `moves` is 5 by default, and "all" with `lock` or `never_merge`.
    """
    if moves is None:
        moves = 5 if lock is None and never_merge is None else "all"
    options = encode(
        moves=moves,
        goal=goal,
        fours=fours,
        lock=lock,
        never_merge=never_merge,
        time_limit=time_limit,
        memory=memory,
        threads=threads,
    )
    with limits():
        result = Odds(_native.odds(one_board(board), options))
    return finished(result, result.stopped)


def solve_game(
    start: ArrayLike | str,
    goal: Goal | None = None,
    fours: float | None = None,
    lock: int | None = None,
    never_merge: int | None = None,
    table: str | os.PathLike[str] | None = None,
    *,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> SolvedGame:
    """Solves a whole game from a board, or from a shape such as "3x3".

    `goal` is "score" and `fours` is 0.1, unless they are given or `table` has others. That is a
    folder to keep the game in: after a limit or Ctrl-C, the same call goes on from there.
    """
    board = np.zeros(shape_of(start)) if isinstance(start, str) else start
    options = encode(
        goal=goal,
        fours=fours,
        lock=lock,
        never_merge=never_merge,
        table=table,
        time_limit=time_limit,
        memory=memory,
        threads=threads,
    )
    with limits():
        return SolvedGame(_native.solve_game(one_board(board), isinstance(start, str), options))


def open_table(path: str | os.PathLike[str]) -> SolvedGame:
    """Opens a finished table, which knows its own rules."""
    with limits():
        return SolvedGame(_native.open_table(path))
