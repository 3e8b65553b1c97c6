//! The searches of the puzzle, in which no tile is ever added.

use numpy::PyArray1;
use pyo3::prelude::*;
use serde_json::json;
use slidegraph::census::{Census, CensusError};
use slidegraph::generate::Family;
use slidegraph::trace::Tracer;
use slidegraph::{Search, Stop, TimeFor};

use crate::arrays::{self, InputBoards};
use crate::errors::{limit_error, option_error, stop_name, value_error};
use crate::options::Options;
use crate::results::{NativeResult, ResultKind};

/// Builds the search that the keywords ask for.
fn search(options: &Options) -> PyResult<Search> {
    let mut search = Search::new().limits(options.limits()?);
    if let Some(moves) = options.parse::<slidegraph::Depth>("moves")? {
        search = search.moves(moves);
    }
    search = options.apply(search, "symmetry", Search::symmetry)?;
    search = options.apply(search, "dedup", Search::dedup)?;
    search.check().map_err(option_error)?;
    Ok(search)
}

#[pyfunction]
pub fn solve(py: Python<'_>, board: InputBoards, options: &str) -> PyResult<NativeResult> {
    let options = Options::new(options)?;
    let board = arrays::to_board(&board)?;
    let search = search(&options)?;
    let target = options.get("target")?;
    let solution = options.run(py, || match target {
        Some(target) => search.solve_to(&board, target),
        None => search.solve(&board),
    })?;
    Ok(NativeResult(ResultKind::Solution(solution)))
}

#[pyfunction]
pub fn stats(py: Python<'_>, board: InputBoards, options: &str) -> PyResult<NativeResult> {
    let options = Options::new(options)?;
    let board = arrays::to_board(&board)?;
    let search = search(&options)?;
    let is_detailed: bool = options.require("detail")?;
    let stats = options.run(py, || {
        if is_detailed { search.detailed_stats(&board) } else { search.stats(&board) }
    })?;
    Ok(NativeResult(ResultKind::Stats(stats)))
}

#[pyfunction]
pub fn explore(py: Python<'_>, board: InputBoards, options: &str) -> PyResult<NativeResult> {
    let options = Options::new(options)?;
    let board = arrays::to_board(&board)?;
    let search = search(&options)?;
    let space = options.run(py, || search.explore(&board))?;
    Ok(NativeResult(ResultKind::Graph(Box::new(space))))
}

/// Records a depth-first search call by call. With the keyword `compare`, the function instead counts
/// the calls that each technique needs.
#[pyfunction]
pub fn trace(py: Python<'_>, board: InputBoards, options: &str) -> PyResult<NativeResult> {
    let options = Options::new(options)?;
    let board = arrays::to_board(&board)?;
    let mut tracer = Tracer::new().limits(options.limits()?);
    if let Some(depth) = options.parse("moves")? {
        tracer = tracer.moves(Tracer::checked_moves(depth).map_err(option_error)?);
    }
    tracer = options.apply(tracer, "symmetry", Tracer::symmetry)?;
    tracer = options.apply(tracer, "dedup", Tracer::dedup)?;
    tracer = options.apply(tracer, "prune", Tracer::prune)?;
    tracer = options.apply(tracer, "idle", Tracer::idle)?;
    let result = if options.require("compare")? {
        ResultKind::Comparison(options.run(py, || tracer.compare(&board))?)
    } else {
        ResultKind::Trace(options.run(py, || tracer.trace(&board))?)
    };
    Ok(NativeResult(result))
}

/// Counts the states of every start of one size. With the keyword `sample`, the function counts only
/// that many random starts.
#[pyfunction]
pub fn census(py: Python<'_>, options: &str) -> PyResult<NativeResult> {
    let options = Options::new(options)?;
    let (rows, cols) = options.require("size")?;
    let census = if let Some(count) = options.get("sample")? {
        let family = options.get("family")?.unwrap_or(Family::Mixed);
        Census::sample(rows, cols, count, family, options.get("seed")?.unwrap_or(0))
    } else {
        Census::whole(rows, cols, options.get("max_tile")?.unwrap_or(Census::DEFAULT_MAX_TILE))
    };
    let search = search(&options)?;
    match options.run(py, || census.run(&search))? {
        Ok(report) => Ok(NativeResult(ResultKind::Census(Box::new(report)))),
        Err(error @ CensusError::TooLarge { .. }) => Err(value_error(format!(
            "{error}; count random starts with sample=10000, or lower max_tile or moves"
        ))),
        Err(error) => Err(value_error(error)),
    }
}

/// Returns the largest tile for each board of the chunk. If a limit is reached, the array ends before
/// the board that was stopped, and the second result names the limit.
#[pyfunction]
pub fn max_tiles<'py>(
    py: Python<'py>,
    chunk: InputBoards,
    first: usize,
    options: &str,
) -> PyResult<(Bound<'py, PyArray1<i64>>, Option<String>)> {
    let options = Options::new(options)?;
    let boards = arrays::to_boards(&chunk, first)?;
    let search = search(&options)?;
    let mut tiles = Vec::with_capacity(boards.len());
    let outcome: Result<(), Stop> = options.run(py, || {
        for tile in search.batch(&boards, TimeFor::Batch, |search, board| search.max_tile(board)) {
            let tile = tile?.map_err(|unproven| unproven.stopped)?;
            tiles.push(tile.value() as i64);
        }
        Ok(())
    })?;
    Ok((PyArray1::from_vec(py, tiles), outcome.err().map(stop_name)))
}

/// Returns a JSON list that has a row of `stats --summary` for each board of the chunk.
#[pyfunction]
pub fn summaries(
    py: Python<'_>,
    chunk: InputBoards,
    first: usize,
    options: &str,
) -> PyResult<String> {
    let options = Options::new(options)?;
    let boards = arrays::to_boards(&chunk, first)?;
    let search = search(&options)?;
    let rows: Result<Vec<String>, Stop> = options.run(py, || {
        let row = |search: &Search, board| json!(search.study(board)).to_string();
        search.batch(&boards, TimeFor::EachBoard, row).collect()
    })?;
    Ok(format!("[{}]", rows.map_err(limit_error)?.join(",")))
}
