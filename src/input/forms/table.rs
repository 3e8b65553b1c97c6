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
    if row.written_range().is_empty() || titles::is_rule(row.text) {
        return false;
    }
    let Some(words) = row.cells.get(columns) else {
        // A short line of numbers is a damaged row, and the caller refuses it.
        return !titles::is_title(row.text, cells);
    };
    // A header such as `id,0,1,2,3` numbers the chosen columns. The same numbers are also valid
    // exponents, so with exponents only the first line can be such a header.
    let counts_up = words.len() > 3
        && (cells == Cells::Tiles || row.line == 1)
        && words.iter().zip(0..).all(|(word, number)| word.parse() == Ok(number));
    let has_cell = words.iter().any(|word| !word.is_empty() && cell::looks_like_cell(word, cells));
    let is_empty_board =
        words.iter().all(|word| word.is_empty()) && !titles::is_title(row.text, cells);
    !counts_up && (has_cell || is_empty_board)
}
