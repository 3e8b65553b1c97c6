//! The judge's input: the whole text is a number N and then N x N tiles, in any white space.
//!
//! ```text
//! 2
//! 2 4 4
//! 8
//! ```
//!
//! A solution reads such a text with `scanf`, which ignores line ends. This form does the same, and
//! no other form is tried if it fits.

use crate::board::Board;
use crate::input::board_list::BoardList;
use crate::input::cell::{self, Cells};
use crate::input::lines::{LineCursor, split_line};

/// Adds the board and returns true, if the whole text at `cursor` is in the judge's form.
pub(super) fn read<'t>(cursor: LineCursor<'t>, boards: &mut BoardList<'t>) -> bool {
    if cursor.is_cut || boards.options.cells == Cells::Hex {
        return false;
    }
    let text = cursor.rest;
    let most_words = 1 + Board::MAX_SIDE * Board::MAX_SIDE;
    let words: Vec<_> = text.split_ascii_whitespace().take(most_words + 1).collect();
    let Some((size, cells)) = words.split_first() else { return false };
    let side = cells.len().isqrt();
    let fits = side > 0
        && side * side == cells.len()
        && cell::value(size) == Some(side as u64)
        && words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
        && !has_blank_cells_between_tabs(text);
    if !fits {
        return false;
    }
    let blank_lines = lines(text).take_while(|line| line.trim_ascii().is_empty()).count();
    boards.push(cells, side, blank_lines + 1).is_ok()
}

/// Returns whether `text` looks like a spreadsheet in which tabs surround blank cells. Ignoring
/// the white space of such a text would drop those cells.
fn has_blank_cells_between_tabs(text: &str) -> bool {
    let has_blank_field = |line: &str| line.split('\t').any(|field| field.trim_ascii().is_empty());
    if lines(text).any(|line| has_blank_field(line.trim_ascii()) && !line.trim_ascii().is_empty()) {
        return true;
    }
    // A tab at the edge of a line may be a stray character. The tab marks a blank cell only if the
    // text is a table, which means that every line has a tab.
    let filled_lines = || lines(text).filter(|line| !line.is_empty());
    filled_lines().count() > 1
        && filled_lines().all(|line| line.contains('\t'))
        && filled_lines().any(has_blank_field)
}

fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let (line, rest) = split_line(text);
        text = rest;
        Some(line)
    })
}
