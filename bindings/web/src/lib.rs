//! The playground's engine: the library compiled to WebAssembly, behind the one function [`ask`].
//!
//! The page sends a *question* as JSON and gets an answer, or a *refusal* that says why there is
//! none. The page runs two copies of the engine. One is on the page's own thread and takes the
//! questions that need no search. The other is in a worker, so that a search never freezes the page.
//!
//! Read this file first: [`Question`] lists everything that the page can ask.

mod game;
mod limits;
mod puzzle;
mod reading;
mod refusal;

use serde::Deserialize;
use serde_json::{Value, json};
use slidegraph::export::TileColors;
use slidegraph::game::Game;
use slidegraph::{Board, Depth, Move, Tile};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::puzzle::{ExportQuestion, GraphQuestion};
use crate::reading::ReadOptions;
use crate::refusal::Refusal;

#[wasm_bindgen]
extern "C" {
    /// Hands the message of a panic to the page, which can then tell a bug from a lack of memory.
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

/// What the page can ask. The JSON key `ask` names the variant.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    /// The colours of every tile, and the tiles that can appear in the real game.
    Constants,
    /// The boards in a pasted text. `how` chooses between several readings of the text.
    ReadText { text: String, how: ReadOptions },
    /// The board whose cells hold these typed words.
    ReadCells { words: Vec<Vec<String>> },
    /// The number of moves that a typed text stands for.
    ReadMoves { text: String },
    /// A random board. With `needs`, its optimal path should have that many moves.
    Random { rows: usize, cols: usize, seed: u64, needs: Option<u32> },
    /// The puzzle's answer, compared with the `posted` answer that came with the board.
    Solve { board: Board, moves: Depth, posted: Option<u64> },
    /// The number of states at each depth.
    Count(GraphQuestion),
    /// The graph of states as a file. The answer is the file's bytes, not JSON.
    Export(ExportQuestion),
    /// The opening position of a real game.
    NewGame { rows: usize, cols: usize, seed: u64 },
    /// One move of the real game.
    Play { board: Board, direction: Move, seed: u64 },
    /// The value of each move in the real game. An empty `moves` leaves the lookahead to the engine.
    Odds { board: Board, moves: String, goal: String },
}

/// Runs when the engine is loaded.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}

/// Answers a question with JSON, or with the bytes of an exported file.
///
/// If `is_hurried` is set, a search ends after half a second and gives what it has finished.
///
/// # Errors
/// The JSON of a refusal.
#[wasm_bindgen]
pub fn ask(question: &str, is_hurried: bool) -> Result<Vec<u8>, String> {
    limits::set_hurried(is_hurried);
    let answer = serde_json::from_str(question).map_err(Refusal::other).and_then(answer);
    answer.map_err(|refusal| refusal.to_json())
}

fn answer(question: Question) -> Result<Vec<u8>, Refusal> {
    let answer = match question {
        Question::Constants => json!({ "palette": palette(), "new_tiles": Game::NEW_TILES }),
        Question::ReadText { text, how } => reading::read_text(&text, &how)?,
        Question::ReadCells { words } => reading::read_cells(&words)?,
        Question::ReadMoves { text } => json!(reading::read_moves(&text)?),
        Question::Random { rows, cols, seed, needs } => puzzle::random(rows, cols, seed, needs)?,
        Question::Solve { board, moves, posted } => puzzle::solve(&board, moves, posted),
        Question::Count(graph) => puzzle::count(&graph)?,
        Question::Export(export) => return puzzle::export(&export),
        Question::NewGame { rows, cols, seed } => game::new_game(rows, cols, seed)?,
        Question::Play { board, direction, seed } => game::play(board, direction, seed)?,
        Question::Odds { board, moves, goal } => game::odds(board, &moves, &goal)?,
    };
    Ok(answer.to_string().into_bytes())
}

/// Maps the value of every tile to the CSS colours of that tile.
fn palette() -> Value {
    let values = std::iter::once(0).chain((0..u64::BITS).map(|exponent| 1 << exponent));
    let colors = |tile: Tile| {
        let TileColors { fill, ink, .. } = TileColors::of(tile);
        (tile.to_string(), json!({ "background": fill.to_string(), "color": ink.to_string() }))
    };
    Value::Object(values.map_while(|value| Tile::new(value).ok()).map(colors).collect())
}
