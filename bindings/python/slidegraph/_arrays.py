"""Converts the boards that users give into the arrays that the native module takes.

The native module takes contiguous uint64 arrays of tile values with the shape (n, rows, cols).
This module checks that each cell is a whole number. The library checks that the number is a tile.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from . import _native

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Size = str | int | tuple[int, int]
Cells = Literal["tiles", "exponents"]

# A chunk has at most this many boards and this many cells. It then takes a few megabytes, and it is
# still large enough that the cost of one call to the native module does not matter.
_BOARDS_PER_CHUNK = 2**16
_CELLS_PER_CHUNK = 2**20
# The largest tile that a board may start with is 2**40.
_LARGEST_EXPONENT = 40


def one_board(board: ArrayLike, cells: Cells = "tiles") -> NDArray[np.uint64]:
    """Converts one board to an array with the shape (1, rows, cols)."""
    array = numeric_array(board, "board")
    if array.ndim != 2:
        raise ValueError(f"board must have the shape (rows, cols), not {array.shape}")
    return _tile_values(array, "board", 0, cells)[np.newaxis]


def many_boards(boards: ArrayLike) -> NDArray[Any]:
    """Returns `boards` as an array with the shape (n, rows, cols). An array is not copied."""
    array = numeric_array(boards, "boards")
    if array.ndim != 3:
        raise ValueError(f"boards must have the shape (n, rows, cols), not {array.shape}")
    if 0 in array.shape[1:]:
        raise ValueError(f"a board needs a row and a column, but boards has shape {array.shape}")
    return array


def chunks(
    boards: NDArray[Any], cells: Cells = "tiles", most_boards: int = _BOARDS_PER_CHUNK
) -> Iterator[tuple[int, NDArray[np.uint64]]]:
    """Converts `boards` one chunk at a time, and yields each chunk with its first board's index.

    A huge array is therefore never copied whole, and Python can handle Ctrl-C between two chunks.
    An array with no boards gives one empty chunk, so that the call's options are still checked.
    """
    count, rows, cols = boards.shape
    length = max(1, min(most_boards, _CELLS_PER_CHUNK // (rows * cols)))
    for first in range(0, max(count, 1), length):
        yield first, _tile_values(boards[first : first + length], "boards", first, cells)


def check_boards(boards: NDArray[Any]) -> None:
    """Raises ValueError for the first bad board. Call this function before a long search."""
    for first, chunk in chunks(boards):
        _native.check_boards(chunk, first)


def check_cells(cells: object) -> None:
    if cells not in ("tiles", "exponents"):
        raise ValueError(f'cells must be "tiles" or "exponents", not {cells!r}')


def shape_of(size: Size) -> tuple[int, int]:
    """Returns the rows and columns for a text such as "3x4", for a single side, or for a pair."""
    return _native.parse_shape("x".join(map(str, size)) if isinstance(size, tuple) else str(size))


def numeric_array(given: ArrayLike, name: str) -> NDArray[Any]:
    """Returns `given` as an array of integers or floats. `name` is used in error messages."""
    if isinstance(given, np.ndarray) and np.any(getattr(given, "mask", False)):
        raise ValueError(f"{name} has masked cells; fill them with 0")
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise ValueError(f"the rows of {name} differ in length") from error
    if array.dtype == object and all(isinstance(cell, int | np.integer) for cell in array.flat):
        array = np.asarray(array.tolist())
    if array.dtype.kind not in "iuf":
        advice = "; for text, use slidegraph.read" if array.dtype.kind in "SU" else ""
        raise TypeError(f"{name} must hold numbers below 2**63, not {array.dtype}{advice}")
    return array


def _tile_values(array: NDArray[Any], name: str, first: int, cells: Cells) -> NDArray[np.uint64]:
    """Copies `array` as tile values. `first` is where `array` begins in the user's array."""
    check_cells(cells)
    with np.errstate(invalid="ignore"):
        numbers = array.astype(np.uint64, order="C")
    is_bad = array < 0
    if array.dtype.kind == "f":
        is_bad |= numbers != array
    rule = "a tile is 0 or a power of two"
    if cells == "exponents":
        is_bad |= numbers > _LARGEST_EXPONENT
        rule = f"an exponent is a whole number from 0 to {_LARGEST_EXPONENT}"
    if is_bad.any():
        index, *others = np.argwhere(is_bad)[0].tolist()
        raise ValueError(f"{name}{[first + index, *others]} is {array[(index, *others)]}; {rule}")
    if cells == "exponents":
        # The exponent 0 stands for an empty cell, and not for the tile 1.
        return np.where(numbers == 0, np.uint64(0), np.uint64(1) << numbers)
    return numbers
