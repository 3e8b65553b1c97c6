//! A square board with blank lines between some of its rows. Web pages often paste this way.
//!
//! ```text
//! 2 4
//!
//! 4 8
//! ```
//!
//! No further row may follow before the next title, because that row could belong to the board.

use super::{BoardStart, Form, FormFit};
use crate::board::Board;
use crate::input::board_list::BoardList;
use crate::input::fault::Parsed;
use crate::input::paragraph::push_rows;

pub(super) const FORM: Form = Form {
    meaning: "the first row of a {} board with blank lines between its rows",
    is_decisive: false,
    read,
};

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    let Some(paragraph) = &start.paragraph else { return Ok(FormFit::No) };
    let columns = paragraph.area().columns;
    let side = columns.len();
    // If the previous board has the same width, the text is probably a series of separate boards. The
    // rows here are then not joined into a square.
    let continues_series = start.previous.is_some_and(|previous| previous.shape.1 == side);
    let is_part_of_square = paragraph.rows.len() < side && side <= Board::MAX_SIDE;
    if continues_series || !is_part_of_square || start.first_row.words().len() < 2 {
        return Ok(FormFit::No);
    }
    let has_other_size = boards.options.size.is_some_and(|size| size != (side, side));
    if has_other_size || start.has_hex_board_on_each_line(boards) {
        return Ok(FormFit::No);
    }
    let mut rows = Vec::new();
    let mut end = start.cursor;
    while rows.len() <= side {
        let mut cursor = end;
        cursor.skip_blanks()?;
        match cursor.next_row()? {
            Some(row) if row.words().len() > 1 => rows.push(row),
            _ => break,
        }
        end = cursor;
    }
    if rows.len() != side || rows.iter().any(|row| row.filled_range().end > columns.end) {
        return Ok(FormFit::No);
    }
    push_rows(&rows, columns, start.first_row.line, boards)?;
    Ok(FormFit::Yes(end))
}
