//! Several boards of one shape, directly under each other. With the size 2x2, these are two boards:
//!
//! ```text
//! 2 4
//! 0 8
//! 2 0
//! 0 2
//! ```
//!
//! Nothing in the text shows where a board ends, so the user must give the size.

use std::ops::Range;

use super::{BoardStart, Form, FormFit, needs_size};
use crate::input::board_list::BoardList;
use crate::input::error_kind::SyntaxErrorKind;
use crate::input::fault::{Parsed, fail};
use crate::input::lines::LineCursor;
use crate::input::paragraph::{Paragraph, push_rows};

pub(super) const FORM: Form =
    Form { meaning: "the first row of several {} boards", is_decisive: false, read };

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    let Some(paragraph) = &start.paragraph else { return Ok(FormFit::No) };
    let columns = paragraph.area().columns;
    let row_count = paragraph.rows.len();
    let Some((height, width)) = boards.options.size else {
        let side = columns.len();
        let is_stack_of_squares = side >= 3
            && row_count > side
            && (row_count.is_multiple_of(side) || paragraph.is_long());
        if !is_stack_of_squares || start.has_hex_board_on_each_line(boards) {
            return Ok(FormFit::No);
        }
        return needs_size(read_boards(paragraph, side, columns, boards), (side, side));
    };
    // The user gave the board's width, so any blank columns to the right of that width are padding.
    let columns = columns.start..columns.start + width;
    let has_width = start.first_row.cells.len() >= columns.end
        && start.first_row.filled_range().end <= columns.end;
    if !has_width || row_count <= height {
        return Ok(FormFit::No);
    }
    read_boards(paragraph, height, columns, boards).map(FormFit::Yes)
}

/// Reads all rows of `paragraph`, and makes one board from every `height` rows. Only the cells in
/// `columns` are used.
fn read_boards<'t>(
    paragraph: &Paragraph<'t>,
    height: usize,
    columns: Range<usize>,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, LineCursor<'t>> {
    let mut all_rows = paragraph.all_rows();
    let mut rows = Vec::with_capacity(height);
    while let Some(row) = all_rows.next_row()? {
        rows.push(row);
        if rows.len() == height {
            push_rows(&rows, columns.clone(), rows[0].line, boards)?;
            rows.clear();
        }
    }
    match rows.last() {
        None => Ok(all_rows.cursor),
        Some(last) => {
            let shape = (height, columns.len());
            fail(last.end(), SyntaxErrorKind::MissingRow { row: rows.len() + 1, shape })
        }
    }
}
