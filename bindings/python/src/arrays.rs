//! Boards to and from arrays.

use numpy::{PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use slidegraph::Board;

use crate::options::invalid;

/// Boards one after another, as `_arrays.py` makes them.
pub type BoardsIn<'py> = PyReadonlyArray3<'py, u64>;
pub type BoardsOut<'py> = Bound<'py, PyArray3<i64>>;

pub fn boards(array: &BoardsIn) -> PyResult<Vec<Board>> {
    let &[count, rows, cols] = array.shape() else { unreachable!("the array has three axes") };
    let tiles = array.as_slice()?;
    let mut boards = with_room(count)?;
    for index in 0..count {
        let row = |row| &tiles[(index * rows + row) * cols..][..cols];
        let place = || if count == 1 { String::new() } else { format!("boards[{index}]: ") };
        boards.push(
            Board::new((0..rows).map(row))
                .map_err(|error| invalid(format!("{}{error}", place()), None))?,
        );
    }
    Ok(boards)
}

pub fn board(array: &BoardsIn) -> PyResult<Board> {
    boards(array)?.pop().ok_or_else(|| invalid("there is no board", None))
}

/// An allocation that fails would abort the interpreter, so large ones are asked for here.
pub fn with_room<T>(len: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    Ok(items)
}

/// The values of all the tiles of `boards`, each of which has so many `cells`.
pub fn tiles(boards: impl ExactSizeIterator<Item = Board>, cells: usize) -> PyResult<Vec<i64>> {
    let mut tiles = with_room(boards.len().saturating_mul(cells))?;
    for board in boards {
        tiles.extend(board.tiles().iter().map(|tile| tile.value() as i64));
    }
    Ok(tiles)
}

pub fn shaped(
    py: Python<'_>,
    tiles: Vec<i64>,
    (rows, cols): (usize, usize),
) -> PyResult<BoardsOut<'_>> {
    let count = tiles.len() / (rows * cols);
    PyArray1::from_vec(py, tiles).reshape([count, rows, cols])
}
