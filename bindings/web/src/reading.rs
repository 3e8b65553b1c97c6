//! Turns what the user has typed or pasted into boards and numbers of moves.

use serde::Deserialize;
use serde_json::{Value, json};
use slidegraph::input::{Cells, Entry, Reader};
use slidegraph::{Board, Depth, Move, Tile};

use crate::refusal::Refusal;

/// A pasted text may have at most this many bytes. The text is read on the main thread, so a longer
/// text would freeze the page.
const MAX_TEXT_BYTES: usize = 1 << 20;

/// The options that say how to read an ambiguous text. The library lists such options in an error,
/// the page shows them as buttons, and the page sends back the options that the user chose.
#[derive(Deserialize)]
pub struct ReadOptions {
    cells: Option<Cells>,
    /// The rows and the columns, as in `4x4`.
    size: Option<String>,
    /// The first and the last column of a table that hold the cells, as in `2-17`.
    columns: Option<String>,
}

/// Lists the boards in `text`, each with its line and the answers that the text gives for it.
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
    if let Some((first, last)) = number_pair(how.columns.as_deref(), '-') {
        reader = reader.columns(first..=last);
    }
    Ok(reader.parse(text)?.entries.iter().map(describe_entry).collect())
}

fn describe_entry(entry: &Entry) -> Value {
    let posted: Vec<_> = entry.posted_answers().collect();
    json!({ "board": entry.board, "line": entry.line, "posted": posted })
}

/// Splits a text such as `4x4` or `2-17` into its two numbers.
fn number_pair(text: Option<&str>, separator: char) -> Option<(usize, usize)> {
    let (first, second) = text?.split_once(separator)?;
    Some((first.parse().ok()?, second.parse().ok()?))
}

/// Reads the text of each cell. The answer always has `tiles`, which holds the tile in each cell, or
/// `null` for a word that is not a tile. If the words make a valid board, the answer also has the
/// board, its text and the moves that change it. Otherwise the answer has a `problem`.
pub fn read_cells(words: &[Vec<String>]) -> Result<Value, Refusal> {
    let read_tile = |word: &String| Reader::new().tile(word).map(Tile::value);
    let tiles: Vec<Vec<Option<u64>>> =
        words.iter().map(|row| row.iter().map(read_tile).collect()).collect();
    // A bad cell counts as empty here, so that a wrong size is reported before a bad cell.
    let values = tiles.iter().map(|row| row.iter().map(|tile| tile.unwrap_or(0)));
    let board = Board::new(values.map(Vec::from_iter)).map_err(|_| Refusal::new("board_size"))?;
    if let Some((row, col)) = first_bad_cell(&tiles) {
        let problem =
            Refusal::new("bad_cell").with("cell", (row, col)).with("token", &words[row][col]);
        return Ok(json!({ "tiles": tiles, "problem": problem }));
    }
    let moves: Vec<_> =
        Move::ALL.into_iter().filter(|&direction| board.slide(direction) != board).collect();
    // The judge's format gives only one number as the size, so that format needs a square board.
    let text = if board.is_square() {
        board.to_judge_format()
    } else {
        json!(board).to_string().replace("],", "],\n ")
    };
    Ok(json!({ "tiles": tiles, "board": board, "text": text, "moves": moves }))
}

/// Returns the row and the column of the first cell whose word is not a tile.
fn first_bad_cell(tiles: &[Vec<Option<u64>>]) -> Option<(usize, usize)> {
    for (row, row_tiles) in tiles.iter().enumerate() {
        if let Some(col) = row_tiles.iter().position(Option::is_none) {
            return Some((row, col));
        }
    }
    None
}

pub fn read_moves(text: &str) -> Result<Depth, Refusal> {
    text.trim().parse().map_err(|_| Refusal::new("bad_moves"))
}
