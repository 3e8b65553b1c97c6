//! The cells of a game that the original 2048 has saved in the browser.
//!
//! The game saves a list of *columns*. Each cell is `null` or a record with the tile's position and
//! value. This text is the board with the rows `2 0` and `8 0`:
//!
//! ```text
//! [[{"position":{"x":0,"y":0},"value":2},{"position":{"x":0,"y":1},"value":8}],[null,null]]
//! ```
//!
//! The form `literal` finds the list, inside the whole saved game or alone, and passes it here.

use serde::Deserialize;

use crate::board::Board;
use crate::input::board_list::BoardList;
use crate::input::error_kind::SyntaxErrorKind;
use crate::input::fault::{Parsed, fail};

#[derive(Deserialize)]
struct SavedTile {
    position: Option<SavedPosition>,
    value: u64,
}

#[derive(Deserialize, PartialEq)]
struct SavedPosition {
    /// The column, counted from 0 at the left.
    x: usize,
    /// The row, counted from 0 at the top.
    y: usize,
}

/// Adds the board in `list`, the JSON text of the columns, which starts on line `line`. `key` is
/// the name that the list has in its record.
pub(super) fn read<'t>(
    list: &'t str,
    key: Option<&str>,
    line: usize,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, ()> {
    let bracket = &list[..1];
    match board_in(list, key) {
        Some(board) => boards.push_board(board, bracket, line),
        None => fail(bracket, SyntaxErrorKind::BadSavedGame),
    }
}

fn board_in(list: &str, key: Option<&str>) -> Option<Board> {
    // A browser's console shows the saved game as a string, with a backslash before each quote.
    let json = list.replace("\\\"", "\"");
    let columns: Vec<Vec<Option<SavedTile>>> = serde_json::from_str(&json).ok()?;
    let height = columns.first()?.len();
    if height > Board::MAX_SIDE || columns.iter().any(|column| column.len() != height) {
        return None;
    }
    let mut rows = vec![vec![0; columns.len()]; height];
    for (x, column) in columns.iter().enumerate() {
        for (y, tile) in column.iter().enumerate() {
            let Some(tile) = tile else { continue };
            // The original 2048 game saves a list of columns, but another program may save a list of
            // rows. If a tile has a `position`, that position must confirm that the lists are columns.
            // If it has none, the list must be under the key `cells`, which is the key that the
            // original game uses.
            let is_in_place = match &tile.position {
                Some(position) => *position == SavedPosition { x, y },
                None => key == Some("cells"),
            };
            if !is_in_place {
                return None;
            }
            rows[y][x] = tile.value;
        }
    }
    Board::new(rows).ok()
}
