//! The questions about the puzzle.

use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::json;
use slidegraph::input::{ReadError, Reader};
use slidegraph::{Search, Stop, TimeFor};

use crate::arrays::{self, BoardsIn, BoardsOut};
use crate::options::{Options, invalid, limited, misfit};
use crate::subject::{Content, Subject};

fn search(options: &Options) -> PyResult<Search> {
    let search = limited!(Search::new().moves(options.moves()?), options);
    let search = options.apply(search, "symmetry", Search::symmetry)?;
    let search = options.apply(search, "dedup", Search::dedup)?;
    search.check().map_err(misfit)?;
    Ok(search)
}

/// Each board as an array of one.
#[pyfunction]
pub fn read<'py>(py: Python<'py>, text: &[u8], options: &str) -> PyResult<Vec<BoardsOut<'py>>> {
    let options = Options::new(options)?;
    let reader = options.apply(Reader::new(), "cells", Reader::cells)?;
    let reader = options.apply(reader, "size", |reader, (rows, cols)| reader.size(rows, cols))?;
    let input = py
        .detach(|| reader.read(text))
        .and_then(|input| input.stopped.map_or(Ok(input), |stop| Err(ReadError::Stopped(stop))));
    let entries = input.map_err(|error| invalid(error, None))?.entries;
    let array = |entry: slidegraph::input::Entry| {
        let shape = (entry.board.rows(), entry.board.cols());
        arrays::shaped(py, arrays::tiles(std::iter::once(entry.board), shape.0 * shape.1)?, shape)
    };
    entries.into_iter().map(array).collect()
}

#[pyfunction]
pub fn solve(py: Python<'_>, board: BoardsIn, options: &str) -> PyResult<Subject> {
    let options = Options::new(options)?;
    let board = arrays::board(&board)?;
    let search = search(&options)?;
    let target = options.get("target")?;
    let solution = options.run(py, || match target {
        Some(target) => search.solve_to(&board, target),
        None => search.solve(&board),
    })?;
    Ok(Subject(Content::Solution(solution)))
}

#[pyfunction]
pub fn stats(py: Python<'_>, board: BoardsIn, options: &str) -> PyResult<Subject> {
    let options = Options::new(options)?;
    let board = arrays::board(&board)?;
    let search = search(&options)?;
    let is_detailed = options.get("detail")? == Some(true);
    let stats = options.run(py, || {
        if is_detailed { search.detailed_stats(&board) } else { search.stats(&board) }
    })?;
    Ok(Subject(Content::Stats(stats)))
}

#[pyfunction]
pub fn explore(py: Python<'_>, board: BoardsIn, options: &str) -> PyResult<Subject> {
    let options = Options::new(options)?;
    let board = arrays::board(&board)?;
    let search = search(&options)?;
    Ok(Subject(Content::Space(Box::new(options.run(py, || search.explore(&board))?))))
}

/// The answers up to the first that a limit stopped, and the JSON of that limit.
#[pyfunction]
pub fn max_tiles<'py>(
    py: Python<'py>,
    boards: BoardsIn,
    options: &str,
) -> PyResult<(Bound<'py, PyArray1<i64>>, String)> {
    let options = Options::new(options)?;
    let boards = arrays::boards(&boards)?;
    let search = search(&options)?;
    let mut tiles = arrays::with_room(boards.len())?;
    let outcome: Result<(), Stop> = options.run(py, || {
        for tile in search.batch(&boards, TimeFor::Batch, |search, board| search.max_tile(board)) {
            tiles.push(tile?.map_err(|unproven| unproven.stopped)?.value() as i64);
        }
        Ok(())
    })?;
    Ok((PyArray1::from_vec(py, tiles), json!(outcome.err()).to_string()))
}
