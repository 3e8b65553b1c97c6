//! Turns what the user has typed or pasted into boards and numbers of moves.

use serde::Deserialize;
use serde_json::{Value, json};
use slidegraph::input::{Cells, Reader};
use slidegraph::{Board, Depth, Move};

use crate::refusal::Refusal;

/// The most bytes of pasted text. Text is read on the page's own thread, so a longer one would
/// freeze the page.
const MAX_TEXT_BYTES: usize = 1 << 20;

/// The options that choose one reading of a text. Their values are those of the library's remedies.
#[derive(Deserialize)]
pub struct ReadOptions {
    cells: Option<Cells>,
    /// The rows and the columns, as in `4x4`.
    size: Option<String>,
}

/// Lists the boards in `text`, each with its line and the answer that the text gives for it.
pub fn read_text(text: &str, how: &ReadOptions) -> Result<Value, Refusal> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Refusal::new("text_too_long").with("megabytes", MAX_TEXT_BYTES >> 20));
    }
    let mut reader = Reader::new();
    if let Some(cells) = how.cells {
        reader = reader.cells(cells);
    }
    if let Some((rows, cols)) = number_pair(how.size.as_deref(), 'x') {
        reader = reader.size(rows, cols);
    }
    Ok(json!(reader.parse(text)?.entries))
}

/// Splits a text such as `4x4` into its two numbers.
fn number_pair(text: Option<&str>, separator: char) -> Option<(usize, usize)> {
    let (first, second) = text?.split_once(separator)?;
    Some((first.parse().ok()?, second.parse().ok()?))
}

/// Reads one word for each cell. The answer has the tile in each cell, or `null` where a word is
/// not a tile. If every word is a tile, the answer also has the board as text, and the moves that
/// change the board.
pub fn read_cells(words: &[Vec<String>]) -> Result<Value, Refusal> {
    let tiles: Vec<Vec<Option<u64>>> =
        words.iter().map(|row| row.iter().map(|word| read_tile(word)).collect()).collect();
    let values = tiles.iter().map(|row| row.iter().map(|tile| tile.unwrap_or(0)));
    let board = Board::new(values.map(Vec::from_iter)).map_err(|_| Refusal::new("board_size"))?;
    if tiles.iter().flatten().any(Option::is_none) {
        return Ok(json!({ "tiles": tiles }));
    }
    let moves: Vec<_> =
        Move::ALL.into_iter().filter(|&direction| board.slide(direction) != board).collect();
    // Only a square board has a form that a judge's program reads.
    let text = if board.is_square() {
        board.to_judge_format()
    } else {
        json!(board).to_string().replace("],", "],\n ")
    };
    Ok(json!({ "tiles": tiles, "board": board, "text": text, "moves": moves }))
}

/// The value of the tile that `word` stands for. An empty word is an empty cell.
fn read_tile(word: &str) -> Option<u64> {
    let word = word.trim();
    if word.is_empty() {
        return Some(0);
    }
    // The library reads the word as a board of one cell. A separator or a bracket in the word could
    // make that text another board.
    if !word.chars().all(|c| c.is_alphanumeric() || ".-_+".contains(c)) {
        return None;
    }
    let input = Reader::new().size(1, 1).parse(&format!("[[{word}]]")).ok()?;
    Some(input.entries[0].board.max_tile().value())
}

pub fn read_moves(text: &str) -> Result<Depth, Refusal> {
    text.trim().parse().map_err(|_| Refusal::new("bad_moves"))
}
