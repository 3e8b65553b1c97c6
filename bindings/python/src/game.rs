//! The real game.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::{PyLookupError, PyOSError};
use pyo3::prelude::*;
use serde_json::json;
use slidegraph::Stop;
use slidegraph::game::{self, Game, GameError, Start, TableError};

use crate::arrays::{self, BoardsIn, BoardsOut};
use crate::options::{Options, invalid, limited, stopped};

fn raise(error: GameError) -> PyErr {
    match error {
        GameError::Stopped(stop) => stopped(stop),
        GameError::Table(TableError::Differs(..)) => invalid(error, None),
        GameError::Table(error) => PyOSError::new_err(error.to_string()),
        _ => invalid(&error, error.remedy().as_ref()),
    }
}

fn game(options: &Options) -> PyResult<Game> {
    let mut game = limited!(Game::new().moves(options.moves()?), options);
    if let Some(goal) = options.parsed("goal")? {
        game = game.goal(goal);
    }
    game = options.apply(game, "fours", Game::fours)?;
    game = options.apply(game, "lock", Game::lock)?;
    game = options.apply(game, "never_merge", Game::never_merge)?;
    options.apply(game, "table", |game, folder: PathBuf| game.table(folder))
}

#[pyfunction]
pub fn odds(py: Python<'_>, board: BoardsIn, options: &str) -> PyResult<String> {
    let options = Options::new(options)?;
    let start = arrays::board(&board)?.into();
    let game = game(&options)?;
    Ok(json!(options.run(py, || game.odds(&start))?.map_err(raise)?).to_string())
}

/// From `board`, or from a new game of its shape.
#[pyfunction]
pub fn solve_game(
    py: Python<'_>,
    board: BoardsIn,
    is_new: bool,
    options: &str,
) -> PyResult<SolvedGame> {
    let options = Options::new(options)?;
    let board = arrays::board(&board)?;
    let start =
        if is_new { Start::New { rows: board.rows(), cols: board.cols() } } else { board.into() };
    let game = game(&options)?;
    options.run(py, || game.solve(&start))?.map(SolvedGame).map_err(raise)
}

#[pyfunction]
pub fn open_table(py: Python<'_>, path: PathBuf) -> PyResult<SolvedGame> {
    py.detach(|| game::SolvedGame::open(path)).map(SolvedGame).map_err(raise)
}

#[pyclass(frozen, module = "slidegraph._native")]
pub struct SolvedGame(game::SolvedGame);

#[pymethods]
impl SolvedGame {
    fn json(&self) -> PyResult<String> {
        let value = self.0.value().map_err(raise)?;
        Ok(json!({ "value": value, "goal": self.0.goal(), "shape": self.0.shape() }).to_string())
    }

    fn options<'py>(
        &self,
        py: Python<'py>,
        boards: BoardsIn,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        /// So many are rated between two looks for Ctrl-C.
        const BETWEEN_LOOKS: usize = 1 << 18;
        let options = Options::new("{}")?;
        let boards = arrays::boards(&boards)?;
        let mut values = arrays::with_room(4 * boards.len())?;
        options.run(py, || {
            for chunk in boards.chunks(BETWEEN_LOOKS) {
                if options.cancelled.load(Relaxed) {
                    return Err(stopped(Stop::Cancelled));
                }
                for (board, rating) in chunk.iter().zip(self.0.rate(chunk).map_err(raise)?) {
                    let lacks = || {
                        PyLookupError::new_err(format!(
                            "boards[{}], {board:?}, is not a position of this game",
                            values.len() / 4
                        ))
                    };
                    values.extend(
                        rating.ok_or_else(lacks)?.options.map(|value| value.unwrap_or(f64::NAN)),
                    );
                }
            }
            Ok(())
        })??;
        PyArray1::from_vec(py, values).reshape([boards.len(), 4])
    }

    /// None past the last.
    fn layer<'py>(
        &self,
        py: Python<'py>,
        number: usize,
    ) -> PyResult<Option<(BoardsOut<'py>, Bound<'py, PyArray1<f64>>)>> {
        let Some(layer) = py.detach(|| self.0.layer(number)).map_err(raise)? else {
            return Ok(None);
        };
        let (rows, cols) = self.0.shape();
        let tiles = py.detach(|| arrays::tiles(layer.afterstates(), rows * cols))?;
        Ok(Some((
            arrays::shaped(py, tiles, (rows, cols))?,
            PyArray1::from_slice(py, layer.values()),
        )))
    }
}
