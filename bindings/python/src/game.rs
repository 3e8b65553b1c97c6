//! The real game, in which a tile appears after each move.

use std::path::PathBuf;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::{PyLookupError, PyOSError};
use pyo3::prelude::*;
use serde_json::json;
use slidegraph::Depth;
use slidegraph::game::{Game, GameError, SolvedGame, Start, TableError};

use crate::arrays::{self, InputBoards, OutputBoards};
use crate::errors::{limit_error, value_error, value_error_with_remedy};
use crate::options::Options;

fn game_error(error: GameError) -> PyErr {
    match error {
        GameError::Stopped(stop) => limit_error(stop),
        GameError::Table(TableError::Differs(..)) => value_error(error),
        GameError::Table(error) => PyOSError::new_err(error.to_string()),
        _ => match error.remedy() {
            Some(remedy) => value_error_with_remedy(error, &remedy),
            None => value_error(error),
        },
    }
}

/// Builds the game that the keywords ask for. The library chooses the default of each absent keyword.
fn game(options: &Options) -> PyResult<Game> {
    let mut game = Game::new().limits(options.limits()?);
    if let Some(moves) = options.parse::<Depth>("moves")? {
        game = game.moves(moves);
    }
    if let Some(goal) = options.parse("goal")? {
        game = game.goal(goal);
    }
    game = options.apply(game, "fours", Game::fours)?;
    game = options.apply(game, "lock", Game::lock)?;
    game = options.apply(game, "never_merge", Game::never_merge)?;
    options.apply(game, "allow_ones", Game::allow_ones)
}

/// Returns the JSON of the position's odds.
#[pyfunction]
pub fn odds(py: Python<'_>, board: InputBoards, options: &str) -> PyResult<String> {
    let options = Options::new(options)?;
    let start = arrays::to_board(&board)?.into();
    let game = game(&options)?;
    let odds = options.run(py, || game.odds(&start))?.map_err(game_error)?;
    Ok(json!(odds).to_string())
}

/// Solves the whole game from `board`. If `board` is `None`, the keyword `new` gives the rows and
/// columns of a new game.
#[pyfunction]
pub fn solve_game(
    py: Python<'_>,
    board: Option<InputBoards>,
    table: Option<PathBuf>,
    options: &str,
) -> PyResult<NativeGame> {
    let options = Options::new(options)?;
    let start = match board {
        Some(board) => arrays::to_board(&board)?.into(),
        None => options.require("new").map(|(rows, cols)| Start::New { rows, cols })?,
    };
    let mut game = game(&options)?;
    if let Some(folder) = table {
        game = game.table(folder);
    }
    options.run(py, || game.solve(&start))?.map(NativeGame).map_err(game_error)
}

#[pyfunction]
pub fn open_table(py: Python<'_>, path: PathBuf) -> PyResult<NativeGame> {
    py.detach(|| SolvedGame::open(path)).map(NativeGame).map_err(game_error)
}

/// The library's solved game, which the Python class `SolvedGame` wraps.
#[pyclass(frozen, module = "slidegraph._native")]
pub struct NativeGame(SolvedGame);

#[pymethods]
impl NativeGame {
    /// Returns the game's `value`, `goal` and `shape` as a JSON object.
    fn json(&self) -> PyResult<String> {
        let value = self.0.value().map_err(game_error)?;
        Ok(json!({ "value": value, "goal": self.0.goal(), "shape": self.0.shape() }).to_string())
    }

    /// Returns the values of U, D, L and R for each board of the chunk, with NaN for a move that is
    /// not allowed.
    fn options<'py>(
        &self,
        py: Python<'py>,
        chunk: InputBoards,
        first: usize,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let boards = arrays::to_boards(&chunk, first)?;
        let ratings = py.detach(|| self.0.rate(&boards)).map_err(game_error)?;
        let mut values = Vec::with_capacity(4 * boards.len());
        for (index, (board, rating)) in (first..).zip(boards.iter().zip(ratings)) {
            let Some(rating) = rating else {
                let message = format!("boards[{index}], {board:?}, is not a position of this game");
                return Err(PyLookupError::new_err(message));
            };
            values.extend(rating.options.map(|value| value.unwrap_or(f64::NAN)));
        }
        PyArray1::from_vec(py, values).reshape([boards.len(), 4])
    }

    /// Returns the afterstates of one layer and their values, or `None` if the game has fewer layers.
    fn layer<'py>(
        &self,
        py: Python<'py>,
        number: usize,
    ) -> PyResult<Option<(OutputBoards<'py>, Bound<'py, PyArray1<f64>>)>> {
        let Some(layer) = py.detach(|| self.0.layer(number)).map_err(game_error)? else {
            return Ok(None);
        };
        let afterstates = arrays::collect_boards(py, self.0.shape(), || layer.afterstates())?;
        let mut values = arrays::try_with_capacity(layer.values().len())?;
        values.extend_from_slice(layer.values());
        Ok(Some((afterstates, PyArray1::from_vec(py, values))))
    }
}
