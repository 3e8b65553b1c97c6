//! A table with a header and with a number before each row, as pandas and R write it.
//!
//! ```text
//! ,a,b          0  1
//! 0,2,4      0  2  4
//! 1,0,8      1  0  8
//! ```
//!
//! The header has names or the numbers 0, 1, 2, and it is blank above the row numbers. That blank
//! corner identifies the form. The row numbers must count up from 0 or from 1.

use super::{BoardStart, Form, FormFit, TABLE_BODY_FORMS, choose};
use crate::input::board_list::BoardList;
use crate::input::cell;
use crate::input::fault::Parsed;
use crate::input::lines::LineCursor;
use crate::input::row::{Separator, TextRow};

pub(super) const FORM: Form =
    Form { meaning: "the header of a {} board with numbered rows", is_decisive: true, read };

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    // The table's header can be in two places. If it has names, as in `,a,b`, the reader took it for a
    // title. If it has numbers, as in `,0,1`, the reader took it for the first row. Both are tried.
    let mut body = None;
    if let Some(title) = start.title {
        body = numbered_body(&TextRow::split(title, 0), start.cursor)?;
    }
    if body.is_none() && start.first_row.is_column_numbers() {
        body = numbered_body(&start.first_row, start.after_first_row)?;
    }
    let Some(body) = body else { return Ok(FormFit::No) };
    let Some(body_start) = BoardStart::at(body, boards)? else { return Ok(FormFit::No) };
    let (_, end) = choose(TABLE_BODY_FORMS, &body_start, boards)?;
    Ok(FormFit::Yes(end))
}

/// Checks whether `header` is blank above the first column, as `,a,b` is. That column then holds
/// row numbers. If so, returns a copy of `cursor` that removes the number from each row.
fn numbered_body<'t>(
    header: &TextRow<'t>,
    cursor: LineCursor<'t>,
) -> Parsed<'t, Option<LineCursor<'t>>> {
    let names = header.written_range();
    if names.len() < 2 || header.cells[names.clone()].contains(&"") {
        return Ok(None);
    }
    let mut ahead = cursor;
    let Some(row) = ahead.next_row()? else { return Ok(None) };
    let Some(&row_label) = row.cells.first() else { return Ok(None) };
    let has_blank_corner = if header.separator == Separator::Space {
        // Spaces cannot mark a blank cell. The header has a blank first cell if it is indented
        // further than the row, and has one word fewer.
        indentation(header.text) > indentation(row.text)
            && row.cells.len() == names.len() + 1
            && matches!(row_label, "0" | "1")
    } else {
        names.start == 1 && !row_label.is_empty()
    };
    if !has_blank_corner || row.separator != header.separator {
        return Ok(None);
    }
    let first_number = if cell::value(row_label) == Some(1) { 1 } else { 0 };
    Ok(Some(cursor.with_row_numbers(first_number, names.len())))
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_ascii_start().len()
}
