//! The functions that read, generate and slide boards. None of them searches.

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use slidegraph::Move;
use slidegraph::generate::Generator;
use slidegraph::input::{ReadError, Reader};

use crate::arrays::{self, InputBoards, OutputBoards, try_with_capacity};
use crate::errors::{limit_error, value_error};
use crate::options::Options;

type Integers<'py> = Bound<'py, PyArray1<i64>>;

/// Parses a shape such as `3x4`, and returns its rows and columns.
#[pyfunction]
pub fn parse_shape(text: &str) -> PyResult<(usize, usize)> {
    slidegraph::parse_shape(text).map_err(|error| value_error(format!("{error}, not {text:?}")))
}

/// Raises `ValueError` if the chunk holds anything that is not a board.
#[pyfunction]
pub fn check_boards(chunk: InputBoards, first: usize) -> PyResult<()> {
    arrays::to_boards(&chunk, first).map(drop)
}

/// Reads the boards in `text`. Because their shapes may differ, the result is two flat arrays: the
/// cells of all boards, and the rows and columns of each board.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    text: &[u8],
    options: &str,
) -> PyResult<(Integers<'py>, Integers<'py>)> {
    let options = Options::new(options)?;
    let mut reader = options.apply(Reader::new(), "cells", Reader::cells)?;
    reader = options.apply(reader, "size", |reader, (rows, cols)| reader.size(rows, cols))?;
    reader =
        options.apply(reader, "columns", |reader, (first, last)| reader.columns(first..=last))?;
    let input = match py.detach(|| reader.read(text)) {
        Ok(input) => input,
        Err(ReadError::Stopped(stop)) => return Err(limit_error(stop)),
        Err(error) => return Err(value_error(error)),
    };
    if let Some(stop) = input.stopped {
        return Err(limit_error(stop));
    }

    let boards = input.entries.iter().map(|entry| &entry.board);
    let mut cells = try_with_capacity(boards.clone().map(|board| board.tiles().len()).sum())?;
    let mut sides = try_with_capacity(2 * boards.len())?;
    for board in boards {
        cells.extend(arrays::cell_values(board));
        sides.extend([board.rows() as i64, board.cols() as i64]);
    }
    Ok((PyArray1::from_vec(py, cells), PyArray1::from_vec(py, sides)))
}

/// Returns the same random boards as the command `gen`.
#[pyfunction]
pub fn generate<'py>(py: Python<'py>, options: &str) -> PyResult<OutputBoards<'py>> {
    let options = Options::new(options)?;
    let (rows, cols): (usize, usize) = options.require("size")?;
    let count: usize = options.require("count")?;
    let family = options.require("family")?;
    let mut generator = Generator::new(options.require("seed")?);
    let mut cells = try_with_capacity(count.saturating_mul(rows * cols))?;
    for _ in 0..count {
        py.check_signals()?;
        let board = generator.rectangle(family, rows, cols).map_err(value_error)?;
        cells.extend(arrays::cell_values(&board));
    }
    arrays::to_array(py, cells, (rows, cols))
}

/// Makes one move on each board of the chunk, and returns the new boards and the points scored.
/// `moves` has one index into U, D, L, R for each board.
#[pyfunction]
pub fn slide<'py>(
    py: Python<'py>,
    chunk: InputBoards,
    first: usize,
    moves: PyReadonlyArray1<u8>,
) -> PyResult<(OutputBoards<'py>, Integers<'py>)> {
    let boards = arrays::to_boards(&chunk, first)?;
    let shape = arrays::board_shape(&chunk);
    let mut scores = Vec::with_capacity(boards.len());
    let mut cells = try_with_capacity(boards.len() * shape.0 * shape.1)?;
    for (board, &index) in boards.iter().zip(moves.as_slice()?) {
        let (moved, score) = board.slide_and_score(Move::ALL[usize::from(index)]);
        cells.extend(arrays::cell_values(&moved));
        scores.push(score as i64);
    }
    Ok((arrays::to_array(py, cells, shape)?, PyArray1::from_vec(py, scores)))
}
