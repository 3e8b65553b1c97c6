//! The playground's engine: the library compiled to WebAssembly, behind the one function [`ask`].
//!
//! The page sends a *question* as JSON. The engine returns either an answer or a *refusal*, which
//! is an error that the page can show in English or in Korean.
//!
//! The page runs two instances of the engine. The instance on the main thread answers the questions
//! that need no search. The other instance runs in a Web Worker, so that a search never freezes
//! the page.
//!
//! Read this file first: [`Question`] lists everything that the page can ask.

mod game;
mod limits;
mod puzzle;
mod reading;
mod refusal;
mod trace;

use serde::Deserialize;
use serde_json::{Value, json};
use slidegraph::export::TileColors;
use slidegraph::game::Game;
use slidegraph::{Board, Depth, Move, Tile};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::puzzle::{ExportQuestion, GraphQuestion};
use crate::reading::ReadOptions;
use crate::refusal::Refusal;
use crate::trace::TraceQuestion;

#[wasm_bindgen]
extern "C" {
    /// Passes a panic's message to the page. The page treats a crash with a message as a bug. Running
    /// out of memory also causes a crash, but without a panic and so without a message.
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

/// A request from the page. In the JSON, the key `ask` holds the name of the variant.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    /// Asks for the colours of every tile, and for the tiles that can appear in the real game.
    Constants,
    /// Asks for the boards in a pasted text. `how` says how to read a text that is ambiguous.
    ReadText { text: String, how: ReadOptions },
    /// Asks for the board that the user has typed. `words` holds the text of each cell, row by row.
    ReadCells { words: Vec<Vec<String>> },
    /// Asks to parse the text in the field for the number of moves.
    ReadMoves { text: String },
    /// Asks for a random board. If `needs` is given, the board's optimal path should have that many
    /// moves.
    Random { rows: usize, cols: usize, seed: u64, needs: Option<u32> },
    /// Asks for the largest tile and the optimal path. `posted` holds the answers that the user
    /// pasted together with the board. The engine checks each of those answers.
    Solve { board: Board, moves: Depth, posted: Vec<u64> },
    /// Asks for the number of states at each depth.
    Count(GraphQuestion),
    /// Asks for the graph of states as a file. The answer is the file's bytes, not JSON.
    Export(ExportQuestion),
    /// Asks for the calls of a depth-first search, and for a picture of those calls.
    Trace(TraceQuestion),
    /// Asks for the first position of a new real game.
    NewGame { rows: usize, cols: usize, seed: u64 },
    /// Asks to make one move in the real game.
    Play { board: Board, direction: Move, seed: u64 },
    /// Asks for the value of each move in the real game. `moves` is the number of moves to look
    /// ahead, as the user typed it. If `moves` is empty, the engine chooses the number.
    Odds { board: Board, moves: String, goal: String },
}

/// Makes every panic report its message to the page. This function runs when the engine is loaded.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}

/// Answers a question with JSON, or with the bytes of an exported file.
///
/// If `is_hurried` is set, a search ends after half a second and gives what it has finished.
///
/// # Errors
/// If the question has no answer, the error is JSON that gives the reason.
#[wasm_bindgen]
pub fn ask(question: &str, is_hurried: bool) -> Result<Vec<u8>, String> {
    limits::set_hurried(is_hurried);
    let answer = serde_json::from_str(question).map_err(Refusal::bug).and_then(answer);
    answer.map_err(|refusal| refusal.to_json())
}

fn answer(question: Question) -> Result<Vec<u8>, Refusal> {
    let answer = match question {
        Question::Constants => json!({ "palette": palette(), "new_tiles": Game::NEW_TILES }),
        Question::ReadText { text, how } => reading::read_text(&text, &how)?,
        Question::ReadCells { words } => reading::read_cells(&words)?,
        Question::ReadMoves { text } => json!(reading::read_moves(&text)?),
        Question::Random { rows, cols, seed, needs } => puzzle::random(rows, cols, seed, needs)?,
        Question::Solve { board, moves, posted } => puzzle::solve(&board, moves, &posted),
        Question::Count(graph) => puzzle::count(&graph)?,
        Question::Export(export) => return puzzle::export(&export),
        Question::Trace(search) => trace::trace(&search)?,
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
