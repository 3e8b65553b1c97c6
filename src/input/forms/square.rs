//! A board that has no size line, and has as many rows as columns.
//!
//! ```text
//! 2,,4
//! ,8,
//! 2,2,
//! ```
//!
//! Nearly every board is square, so valid rows that make a square are always one board, and no
//! later form is tried. If the square has a mistake, `rectangle.rs` reports the mistake.

use super::{BoardStart, Form, FormFit, rectangle};
use crate::input::board_list::BoardList;
use crate::input::fault::{Halt, Parsed};

pub(super) const FORM: Form =
    Form { meaning: "the first row of a square {} board", is_decisive: true, read };

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    let Some(paragraph) = &start.paragraph else { return Ok(FormFit::No) };
    let area = paragraph.area();
    let (height, width) = area.shape();
    if height != width || width < 2 {
        return Ok(FormFit::No);
    }
    // If the text writes its empty cells as 0, a first row such as `4,,,` cannot be a row of the board.
    // It is the board's size, which a spreadsheet has padded with blank cells.
    let starts_with_size = paragraph.writes_zero && start.first_row.lone_word().is_some();
    // Sixteen lines of sixteen hexadecimal digits may also be sixteen boards.
    let may_be_flat_boards = start.has_hex_board_on_each_line(boards);
    let may_be_numbered_table = rectangle::has_row_numbers(paragraph, &area)
        && rectangle::is_as_wide_as_row(start.title, width, boards.options.cells);
    if starts_with_size || may_be_flat_boards || may_be_numbered_table {
        return Ok(FormFit::No);
    }
    match paragraph.push_board(&area, boards) {
        Ok(()) => Ok(FormFit::Yes(paragraph.end)),
        Err(Halt::Fault(_)) => Ok(FormFit::No),
        Err(Halt::OutOfMemory) => Err(Halt::OutOfMemory),
    }
}
