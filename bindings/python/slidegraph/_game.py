"""The real game, in which a tile appears after each move."""

from __future__ import annotations

import itertools
import json
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

import numpy as np

from . import _native
from ._arrays import Cells, check_cells, chunks, many_boards, one_board, shape_of
from ._calls import Moves, encode, given, require_complete
from ._handle import Handle, Value

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Goal = int | Literal["score", "survive"]

# Boards are looked up in chunks of this many, and Ctrl-C is noticed only between two chunks. A
# chunk takes less than about a second, even if each lookup in a table reads the disk four times.
_LOOKUPS_PER_CHUNK = 2**13
# The probability that a new tile is a 4, in the original game.
_USUAL_FOURS = 0.1


class Odds(Value):
    """The value of a position and of each move, if the player always makes the best move.

    `options` maps each of "U", "D", "L" and "R" to its value, or to None if the move is not
    allowed. `best_moves` has all the moves with the highest value, and `best` is the first of them.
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
        self._key = text
        self.options = {}
        vars(self).update(json.loads(text))

    def __repr__(self) -> str:
        return f"Odds(value={self.value}, best_moves={self.best_moves!r}, options={self.options})"


class SolvedGame(Value):
    """A game that is solved to its end, in memory or in a table. `value` is the value of its start.

    A game in a table is pickled as the table's absolute path. A game in memory is pickled as its
    start and its rules, and is solved again when its values are next needed.
    """

    value: float
    goal: Goal
    shape: tuple[int, int]

    def __init__(self, handle: Handle[_native.NativeGame], question: object) -> None:
        self._handle = handle
        facts = json.loads(handle.get().json())
        self.value = facts["value"]
        self.goal = facts["goal"]
        self.shape = tuple(facts["shape"])
        self._key = (question, self.value, self.goal, self.shape)

    def __repr__(self) -> str:
        return f"SolvedGame(shape={self.shape}, goal={self.goal!r}, value={self.value})"

    def options(self, boards: ArrayLike, *, cells: Cells = "tiles") -> NDArray[np.float64]:
        """Returns the values of the moves U, D, L and R for each board, with the shape (n, 4).

        `boards` has the shape (n, rows, cols). A move that is not allowed has the value NaN. If a
        board cannot occur in this game, the call raises LookupError.
        """
        array = many_boards(boards)
        values = np.empty((len(array), 4))
        game = self._handle.get()
        for first, chunk in chunks(array, cells, _LOOKUPS_PER_CHUNK):
            values[first : first + len(chunk)] = game.options(chunk, first)
        return values

    def layers(
        self, *, cells: Cells = "tiles"
    ) -> Iterator[tuple[NDArray[np.int64], NDArray[np.float64]]]:
        """Yields the afterstates of each layer, with the shape (n, rows, cols), and their values.

        An afterstate is a board after a move and before the new tile appears. A layer holds the
        afterstates whose tiles have the same sum. The layers come in order of that sum.
        """
        check_cells(cells)
        for number in itertools.count():
            layer = self._handle.get().layer(number)
            if layer is None:
                return
            boards, values = layer
            yield (_to_exponents(boards) if cells == "exponents" else boards), values


def odds(
    board: ArrayLike,
    moves: Moves | None = None,
    goal: Goal = "score",
    fours: float = _USUAL_FOURS,
    *,
    lock: int | None = None,
    never_merge: int | None = None,
    cells: Cells | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Odds:
    """Computes the exact value of a position and of each move in the real game.

    `goal` is "score" for the expected score, a tile such as 512 for the probability of making that
    tile, or "survive" for the probability of making all the moves. By default `moves` is 5, or
    "all" if `lock` or `never_merge` is given. A board with a 1 is refused unless `cells` says
    whether its numbers are "tiles" or "exponents".
    """
    rules = given(moves=moves, lock=lock, never_merge=never_merge)
    limits = given(time_limit=time_limit, memory=memory, threads=threads)
    options = encode(goal=goal, fours=fours, allow_ones=cells is not None, **rules, **limits)
    result = Odds(_native.odds(_start_board(board, cells), options))
    return require_complete(result, result.stopped)


def solve_game(
    start: ArrayLike | str,
    goal: Goal | None = None,
    fours: float | None = None,
    lock: int | None = None,
    never_merge: int | None = None,
    table: str | os.PathLike[str] | None = None,
    *,
    cells: Cells | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> SolvedGame:
    """Solves a whole game. `start` is a board, or the shape of a new game, such as "3x3".

    By default `goal` is "score". `fours` is the probability that a new tile is a 4, by default 0.1.
    `cells` is as in `odds`.

    `table` is a folder in which the game is stored. If the folder already holds a table, the
    table's rules are the defaults. If a time limit, a memory limit or Ctrl-C stops the work, call
    this function again with the same `table` to continue.
    """
    rules = given(goal=goal, fours=fours, lock=lock, never_merge=never_merge)
    rules["allow_ones"] = cells is not None
    board = None
    if isinstance(start, str):
        check_cells("tiles" if cells is None else cells)
        rules["new"] = shape_of(start)
    else:
        board = _start_board(start, cells)
    folder = None if table is None else os.path.realpath(table)
    limits = given(time_limit=time_limit, memory=memory, threads=threads)
    game = _native.solve_game(board, folder, encode(**rules, **limits))

    if folder is not None:
        return SolvedGame(Handle(_reopen_table, (folder, game.json()), game), folder)
    start_tiles = None if board is None else board.tobytes()
    question = (start_tiles, _USUAL_FOURS if fours is None else fours, lock, never_merge)
    return SolvedGame(Handle(_solve_again, (board, encode(**rules)), game), question)


def open_table(path: str | os.PathLike[str]) -> SolvedGame:
    """Opens a finished table. The table records its own rules, so no options are needed."""
    folder = os.path.realpath(path)
    game = _native.open_table(folder)
    return SolvedGame(Handle(_reopen_table, (folder, game.json()), game), folder)


def _reopen_table(folder: str, facts: str) -> _native.NativeGame:
    """Opens the table of an unpickled game, and checks that the folder still holds that game."""
    game = _native.open_table(folder)
    if json.loads(game.json()) != json.loads(facts):
        raise OSError(f"the table in {folder} has been replaced by the table of another game")
    return game


def _solve_again(board: NDArray[np.uint64] | None, rules: str) -> _native.NativeGame:
    return _native.solve_game(board, None, rules)


def _start_board(board: ArrayLike, cells: Cells | None) -> NDArray[np.uint64]:
    return one_board(board, "tiles" if cells is None else cells)


def _to_exponents(boards: NDArray[np.int64]) -> NDArray[np.int64]:
    if (boards == 1).any():
        raise ValueError('the tile 1 has no exponent, since 0 is an empty cell; use cells="tiles"')
    exponents: NDArray[np.int64] = np.log2(np.maximum(boards, 1)).round().astype(np.int64)
    return exponents
