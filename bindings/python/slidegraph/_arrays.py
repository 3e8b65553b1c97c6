"""Turning what callers give for boards into the arrays that the engine takes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


def one_board(board: ArrayLike) -> NDArray[np.uint64]:
    return _whole_numbers(board, "board", ("rows", "cols"))[np.newaxis]


def many_boards(boards: ArrayLike) -> NDArray[np.uint64]:
    return _whole_numbers(boards, "boards", ("n", "rows", "cols"))


def shape_of(size: str | int | tuple[int, int]) -> tuple[int, int]:
    """Rows and columns from "3x4", from a side, or from a pair."""
    sides = [str(side) for side in size] if isinstance(size, tuple) else str(size).split("x")
    if len(sides) > 2 or not all(side.isdecimal() and 1 <= int(side) <= 32 for side in sides):
        raise ValueError(f'a shape is such as "3x4", with sides from 1 to 32, not {size!r}')
    return int(sides[0]), int(sides[-1])


def _whole_numbers(given: ArrayLike, name: str, axes: tuple[str, ...]) -> NDArray[np.uint64]:
    """Which whole numbers are tiles is for the engine to say."""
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
    if array.ndim != len(axes):
        raise ValueError(f"{name} must have the shape ({', '.join(axes)}), not {array.shape}")

    with np.errstate(invalid="ignore"):
        numbers = array.astype(np.uint64, order="C")
    is_bad = array < 0
    if array.dtype.kind == "f":
        is_bad |= numbers != array
    if is_bad.any():
        place = tuple(int(index) for index in np.argwhere(is_bad)[0])
        raise ValueError(f"{name}{list(place)} is {array[place]}; a tile is 0 or a power of two")
    return numbers
