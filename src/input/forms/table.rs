//! A table with one board on each line and with further columns. Most programs log games this way.
//! With the columns 2 to 5, this text is one 2x2 board:
//!
//! ```text
//! step,a,b,c,d,move
//! 1,2,4,0,8,left
//! ```
//!
//! This form is used only if the user chooses columns, and it then reads the whole text. Every line
//! with a board must have the same separator and the same number of columns.

use std::ops::Range;

use crate::input::board_list::BoardList;
use crate::input::cell::{self, Cells};
use crate::input::fault::Parsed;
use crate::input::lines::LineCursor;
use crate::input::row::{Separator, TextRow};
use crate::input::titles;

pub(super) fn read<'t>(mut cursor: LineCursor<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, ()> {
    let options = boards.options;
    let (Some((first, last)), Some((_, width))) = (options.columns, options.shape_of_columns())
    else {
        return Ok(());
    };
    let columns = first - 1..last;
    // The first line with a board decides the separator and the number of columns.
    let mut layout: Option<(Separator, usize)> = None;
    loop {
        let line = cursor.line;
        let Some(text) = cursor.next_text()? else { return Ok(()) };
        let row = match layout {
            Some((separator, _)) => TextRow::split_at(text, line, separator),
            None => split_into_most_columns(text, line),
        };
        let is_header = layout.is_none() && row.is_column_numbers();
        if is_header || !holds_board(&row, columns.clone(), options.cells) {
            continue;
        }
        let (_, column_count) = *layout.get_or_insert((row.separator, row.cells.len().max(last)));
        if row.cells.len() != column_count {
            return row.fail_with_length(column_count);
        }
        boards.push_line(&row.cells[columns.clone()], width, line)?;
    }
}

/// Splits `text` at the separator that gives the most columns. A column of free text may contain
/// the other separators.
fn split_into_most_columns(text: &str, line: usize) -> TextRow<'_> {
    let mut best = TextRow::split(text, line);
    for separator in [Separator::Tab, Separator::Comma, Separator::Semicolon] {
        let row = TextRow::split_at(text, line, separator);
        if row.cells.len() > best.cells.len() {
            best = row;
        }
    }
    best
}

/// Returns whether `row` is meant to hold a board in `columns`. Headers, titles, horizontal rules
/// and blank lines hold no board.
fn holds_board(row: &TextRow, columns: Range<usize>, cells: Cells) -> bool {
    if !row.has_words() || titles::is_rule(row.text) {
        return false;
    }
    let Some(words) = row.cells.get(columns) else {
        // A short line of numbers is a damaged row, and the caller refuses it.
        return !titles::is_title(row.text, cells);
    };
    if is_numbered_header(row, words, cells) {
        return false;
    }
    if words.iter().all(|word| word.is_empty()) {
        return !titles::is_title(row.text, cells);
    }
    // A header has no numbers. A line such as `7,x,x,x,x` is a damaged row, and the caller refuses it.
    words.iter().any(|word| !word.is_empty() && cell::looks_like_cell(word, cells))
        || row.cells.iter().any(|word| cell::value(word).is_some())
}

/// Returns whether `row` is a header such as `id,0,1,2,3`, in which the chosen columns have the
/// numbers 0, 1, 2... or 1, 2, 3... as their names. `words` are the words in the chosen columns.
fn is_numbered_header(row: &TextRow, words: &[&str], cells: Cells) -> bool {
    let counts_up_from =
        |first: u64| words.iter().zip(first..).all(|(word, number)| word.parse() == Ok(number));
    if words.len() < 4 || !(counts_up_from(0) || counts_up_from(1)) {
        return false;
    }
    // The numbers count up, so they include 3. That is not a tile value, so a row of tile values must
    // be a header. As exponents, 1, 2, 3, 4 are valid, and a small board may really hold them.
    let may_be_board = cells != Cells::Tiles && words.len() < cell::FEWEST_CELLS_IN_FLAT_BOARD;
    let starts_like_header = row.line == 1 && cell::value(row.cells[0]).is_none();
    !may_be_board || starts_like_header
}
