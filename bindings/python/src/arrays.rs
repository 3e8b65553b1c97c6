//! Converts between numpy arrays and the library's boards.
//!
//! When an ordinary Rust allocation fails, the whole interpreter aborts. Every allocation whose size
//! the user controls therefore goes through [`try_with_capacity`], which raises `MemoryError`.

use numpy::{PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use slidegraph::Board;

use crate::errors::{memory_error, value_error};
use crate::options::Options;

/// A contiguous array of tile values with the shape (n, rows, cols), as `_arrays.py` makes it.
pub type InputBoards<'py> = PyReadonlyArray3<'py, u64>;
/// An array of tile values with the shape (n, rows, cols), to be returned to the user.
pub type OutputBoards<'py> = Bound<'py, PyArray3<i64>>;

/// Converts an array that holds exactly one board.
pub fn to_board(array: &InputBoards) -> PyResult<Board> {
    board_at(array, 0)?.map_err(value_error)
}

/// Converts one chunk of the user's array. `first` is the index of the chunk's first board in the
/// user's array, and is used in error messages.
pub fn to_boards(chunk: &InputBoards, first: usize) -> PyResult<Vec<Board>> {
    /// The memory, in bytes, that is enough for all the small allocations of one board: its cells,
    /// and its result.
    const BYTES_PER_BOARD: usize = 512;
    let count = chunk.shape()[0];
    // Test that there is room for all the boards, by reserving that much memory and freeing it again.
    // If one of the small allocations that follow failed, the interpreter would abort.
    std::hint::black_box(try_with_capacity::<u8>(chunk.len() + count * BYTES_PER_BOARD)?);

    let mut boards = Vec::with_capacity(count);
    for index in 0..count {
        match board_at(chunk, index)? {
            Ok(board) => boards.push(board),
            Err(error) => return Err(value_error(format!("boards[{}]: {error}", first + index))),
        }
    }
    Ok(boards)
}

fn board_at(array: &InputBoards, index: usize) -> PyResult<Result<Board, slidegraph::BoardError>> {
    let (rows, cols) = board_shape(array);
    let tiles = &array.as_slice()?[index * rows * cols..];
    Ok(Board::new((0..rows).map(|row| &tiles[row * cols..][..cols])))
}

/// Returns the rows and columns of each board in `array`.
pub fn board_shape(array: &InputBoards) -> (usize, usize) {
    (array.shape()[1], array.shape()[2])
}

/// Returns an empty vector with room for `len` items, or raises `MemoryError`.
pub fn try_with_capacity<T>(len: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(memory_error)?;
    Ok(items)
}

/// Returns the values of the cells of `board`, row by row.
pub fn cell_values(board: &Board) -> impl Iterator<Item = i64> {
    board.tiles().iter().map(|tile| tile.value() as i64)
}

/// Calls `boards`, and copies the boards that it yields into one array. Every board must have the given
/// shape. Ctrl-C can stop the copying, because there may be millions of boards.
pub fn collect_boards<Boards: ExactSizeIterator<Item = Board>>(
    py: Python<'_>,
    (rows, cols): (usize, usize),
    boards: impl FnOnce() -> Boards + Send,
) -> PyResult<OutputBoards<'_>> {
    let options = Options::default();
    let cells = options.run(py, || {
        let boards = boards();
        let mut cells = try_with_capacity(boards.len().saturating_mul(rows * cols))?;
        for board in boards {
            if options.is_cancelled() {
                break;
            }
            cells.extend(cell_values(&board));
        }
        PyResult::Ok(cells)
    })??;
    to_array(py, cells, (rows, cols))
}

/// Turns the cells of n boards into an array with the shape (n, rows, cols), without copying them.
pub fn to_array(
    py: Python<'_>,
    cells: Vec<i64>,
    (rows, cols): (usize, usize),
) -> PyResult<OutputBoards<'_>> {
    let count = cells.len() / (rows * cols);
    PyArray1::from_vec(py, cells).reshape([count, rows, cols])
}
