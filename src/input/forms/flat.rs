//! A whole board on each line, in reading order. With the size 2x2, these are two boards:
//!
//! ```text
//! 2,4,0,8
//! 2,0,0,2
//! ```
//!
//! A line may also hold several boards. The user must give the size, because each line could also
//! be a row of one wide board. Hexadecimal digits are the exception: a line of 9, 16, 25... digits
//! is a square board.

use super::{BoardStart, Form, FormFit, needs_size};
use crate::input::Shape;
use crate::input::board_list::BoardList;
use crate::input::cell;
use crate::input::fault::Parsed;
use crate::input::lines::LineCursor;
use crate::input::paragraph::Paragraph;

pub(super) const FORM: Form = Form { meaning: "a whole {} board", is_decisive: false, read };

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    let Some(paragraph) = &start.paragraph else { return Ok(FormFit::No) };
    let columns = paragraph.area().columns;
    if let Some((height, width)) = boards.options.size {
        let is_longer_than_row = columns.len() > width;
        let is_padded_row = paragraph.area_without_margins().columns.len() <= width
            && columns.len() != height * width;
        if !is_longer_than_row || is_padded_row {
            return Ok(FormFit::No);
        }
        return read_boards(paragraph, (height, width), boards).map(FormFit::Yes);
    }
    let Some(side) = cell::side_of_flat_board(columns.len()) else { return Ok(FormFit::No) };
    let result = read_boards(paragraph, (side, side), boards);
    if start.has_hex_board_on_each_line(boards) {
        result.map(FormFit::Yes)
    } else {
        needs_size(result, (side, side))
    }
}

/// Reads each row of the paragraph as one or more boards of the given shape.
fn read_boards<'t>(
    paragraph: &Paragraph<'t>,
    (height, width): Shape,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, LineCursor<'t>> {
    let cell_count = height * width;
    let first_column = paragraph.area().columns.start;
    let mut rows = paragraph.all_rows();
    while let Some(row) = rows.next_row()? {
        row.check_separator(&paragraph.rows[0])?;
        let filled = row.filled_range();
        let board_count = filled.end.saturating_sub(first_column).div_ceil(cell_count).max(1);
        let end = first_column + board_count * cell_count;
        if end > row.cells.len() || (filled.start < first_column && !filled.is_empty()) {
            return row.fail_with_length(cell_count);
        }
        for words in row.cells[first_column..end].chunks(cell_count) {
            boards.push_line(words, width, row.line)?;
        }
    }
    Ok(rows.cursor)
}
