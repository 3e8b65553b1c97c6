//! A size N and all N x N cells on the same line. A line may hold several such boards.
//!
//! ```text
//! 2 2 4 4 8
//! 3 2 0 2 4 4 0 8 16 8
//! ```
//!
//! Every line up to the next blank line or title must have this form.

use super::{BoardStart, Form, FormFit, sized};
use crate::input::board_list::BoardList;
use crate::input::cell::Cells;
use crate::input::fault::Parsed;
use crate::input::titles;

pub(super) const FORM: Form =
    Form { meaning: "a size and all cells of a {} board", is_decisive: false, read };

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    let cells = boards.options.cells;
    if cells == Cells::Hex || split_boards(start.first_row.words()).is_none() {
        return Ok(FormFit::No);
    }
    // If the line above is a header with one name for each number, this line is a row of a table. Its
    // first number is then data, and not the size of a board.
    let width = start.first_row.cells.len();
    if start.title.is_some_and(|title| titles::width_as_row(title, cells) == width) {
        return Ok(FormFit::No);
    }
    let mut cursor = start.cursor;
    loop {
        let mut ahead = cursor;
        let row = match ahead.next_row()? {
            Some(row) if row.words().len() > 1 => row,
            _ => break,
        };
        let Some(line_boards) = split_boards(row.words()) else { return Ok(FormFit::No) };
        for (side, words) in line_boards {
            boards.push(words, side, row.line)?;
        }
        cursor = ahead;
    }
    // The lines may instead be the rows of a board that has blank lines between its rows. That is
    // likely if the next row has the same length but does not start with a size.
    let mut ahead = cursor;
    ahead.skip_blanks()?;
    match ahead.next_row()? {
        Some(row) if row.cells.len() == width && split_boards(row.words()).is_none() => {
            Ok(FormFit::No)
        }
        _ => Ok(FormFit::Yes(cursor)),
    }
}

/// Splits the `words` of a line into boards. Returns the side and the cells of each board, or
/// `None` if the words are not a sequence of sizes and complete boards.
fn split_boards<'w, 't>(mut words: &'w [&'t str]) -> Option<Vec<(usize, &'w [&'t str])>> {
    let mut boards = Vec::new();
    loop {
        let (size, rest) = words.split_first()?;
        let side = sized::side(size).filter(|&side| side > 1)?;
        let (cells, rest) = rest.split_at_checked(side * side)?;
        boards.push((side, cells));
        if rest.is_empty() {
            return Some(boards);
        }
        words = rest;
    }
}
