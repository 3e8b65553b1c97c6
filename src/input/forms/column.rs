//! One cell on each line, with no size line. With the size 1x3, this is one board:
//!
//! ```text
//! 2
//! 0
//! 8
//! ```
//!
//! The user must give the size. Several boards may follow each other directly.

use super::{BoardStart, Form, FormFit};
use crate::input::board_list::BoardList;
use crate::input::error_kind::SyntaxErrorKind;
use crate::input::fault::{Parsed, fail};

pub(super) const FORM: Form = Form {
    meaning: "the first cell of a {} board with one cell on each line",
    is_decisive: false,
    read,
};

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    // This function handles only boards with at least two columns. In a board of one column, each
    // line is an ordinary row, which `rectangle.rs` reads.
    let Some(shape @ (height, width @ 2..)) = boards.options.size else { return Ok(FormFit::No) };
    if start.first_row.cells.len() != 1 || start.touches_previous_board() {
        return Ok(FormFit::No);
    }
    let mut cursor = start.cursor;
    let mut words = Vec::new();
    let mut first_line = 0;
    while let Some(row) = cursor.next_row()? {
        let &[word] = &row.cells[..] else { return Ok(FormFit::No) };
        if words.is_empty() {
            first_line = row.line;
        }
        words.push(word);
        if words.len() == height * width {
            boards.push(&words, width, first_line)?;
            words.clear();
        }
    }
    match words.last() {
        None => Ok(FormFit::Yes(cursor)),
        Some(last) => {
            fail(last, SyntaxErrorKind::MissingRow { row: words.len() / width + 1, shape })
        }
    }
}
