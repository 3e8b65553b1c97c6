"""Reads, generates and slides boards."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import numpy as np

from . import _native
from ._arrays import Size, chunks, many_boards, numeric_array, shape_of
from ._calls import encode, given

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_MOVES = ("U", "D", "L", "R")


def read(
    text: str | bytes,
    size: Size | None = None,
    cells: Literal["tiles", "exponents", "hex"] = "tiles",
    columns: tuple[int, int] | None = None,
) -> list[NDArray[np.int64]]:
    """Returns every board in `text`, which may have any form that the command reads.

    `size` gives the shape of the boards when the text could be read in two ways. `cells` says what
    the numbers stand for. For a table with one board on each line, `columns` gives the first and
    the last column that hold cells, counted from 1.
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"text must be str or bytes, not {type(text).__name__}")
    data = text.encode(errors="replace") if isinstance(text, str) else text
    shape = {} if size is None else {"size": shape_of(size)}
    all_cells, sides = _native.read(data, encode(cells=cells, **shape, **given(columns=columns)))
    boards = []
    start = 0
    for rows, cols in sides.reshape(-1, 2).tolist():
        boards.append(all_cells[start : start + rows * cols].reshape(rows, cols))
        start += rows * cols
    return boards


def generate(
    size: Size = 4, count: int = 1, family: str = "mixed", seed: int = 0
) -> NDArray[np.int64]:
    """Returns random boards in an array with the shape (count, rows, cols).

    They are the boards that `slidegraph gen` prints for the same options.
    """
    return _native.generate(encode(size=shape_of(size), count=count, family=family, seed=seed))


def slide(boards: ArrayLike, move: str | ArrayLike) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Makes one move on each board. Returns the new boards, and the points scored on each board.

    `boards` has the shape (n, rows, cols), or is a single board. `move` is "U", "D", "L" or "R", or
    an array that has an index into those four moves for each board. A merge scores the value of the
    tile that it makes. No new tile is added.
    """
    array = numeric_array(boards, "boards")
    if array.ndim == 2:
        moved, scores = slide(array[np.newaxis], move)
        return moved[0], scores[0]
    array = many_boards(array)
    indices = _move_indices(move, len(array))
    moved = np.empty(array.shape, dtype=np.int64)
    scores = np.empty(len(array), dtype=np.int64)
    for first, chunk in chunks(array):
        rows = slice(first, first + len(chunk))
        moved[rows], scores[rows] = _native.slide(chunk, first, indices[rows].astype(np.uint8))
    return moved, scores


def _move_indices(move: str | ArrayLike, count: int) -> NDArray[np.integer]:
    """Checks `move`, and returns an index into U, D, L, R for each of `count` boards."""
    if isinstance(move, str):
        if move not in _MOVES:
            raise ValueError(f'move must be "U", "D", "L" or "R", not {move!r}')
        move = _MOVES.index(move)
    indices = np.asarray(move)
    if indices.size > 0 and indices.dtype.kind not in "iu":
        raise TypeError(f"move must be a letter or an array of integers, not of {indices.dtype}")
    if indices.shape not in [(), (count,)]:
        raise ValueError(f"move must have the shape ({count},), not {indices.shape}")
    is_bad = (indices < 0) | (indices >= len(_MOVES))
    if is_bad.any():
        index = int(is_bad.argmax())
        name = f"move[{index}]" if indices.ndim else "move"
        raise ValueError(f"{name} is {indices.flat[index]}; an index into U, D, L, R is 0 to 3")
    return np.broadcast_to(indices, count)
