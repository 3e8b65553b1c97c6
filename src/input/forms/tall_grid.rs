//! A drawn grid whose cells are several lines high, as many terminal games print it.
//!
//! ```text
//! +-----+-----+
//! |     |     |
//! |  2  |  4  |
//! |     |     |
//! +-----+-----+
//! |     |     |
//! |     |  8  |
//! |     |     |
//! +-----+-----+
//! ```
//!
//! The lines between two horizontal rules (`+-----+`) are a *band*. Each band is one row of the board,
//! so only one line of a band may have numbers in it.
//!
//! A Markdown table and a board with only an outer frame each have one band of several lines, in which
//! every line is a row. To leave those texts to other forms, this form reads a grid only if at least
//! two bands have several lines.

use super::{BoardStart, Form, FormFit, rectangle};
use crate::board::Board;
use crate::input::board_list::BoardList;
use crate::input::error_kind::{ShapeDoubt, SyntaxErrorKind};
use crate::input::fault::{Parsed, fail};
use crate::input::lines::LineCursor;
use crate::input::paragraph::{filled_columns, push_rows};
use crate::input::row::{Separator, TextRow};

pub(super) const FORM: Form =
    Form { meaning: "the first line of a drawn {} grid", is_decisive: true, read };

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    if start.paragraph.is_none() || start.first_row.separator != Separator::Bar {
        return Ok(FormFit::No);
    }
    let mut end = start.cursor;
    let mut rows = Vec::new();
    let mut tall_bands = 0;
    while rows.len() <= Board::MAX_SIDE {
        match read_band(&mut end)? {
            Band::End => break,
            Band::SeveralRows => return Ok(FormFit::No),
            Band::OneRow { row, height } => {
                rows.push(row);
                tall_bands += usize::from(height > 1);
            }
        }
    }
    if tall_bands == 0 || !rows.iter().any(TextRow::has_words) {
        return Ok(FormFit::No);
    }
    let width = rows[0].cells.len().max(filled_columns(&rows).end);

    // If most tiles of a row are mistyped, that row looks like a title, and `rows` then holds only a
    // part of the grid. So the text is refused if the line before or after `rows` looks like one more
    // row: it has bars and the same width.
    let is_grid_line = |line: &&str| {
        line.contains('|') && rectangle::is_as_wide_as_row(Some(line), width, boards.options.cells)
    };
    let below = Some(end.peek()?.text).filter(is_grid_line);
    // With only one tall band, the text may be a Markdown table, which another form will read. The line
    // before `rows` would be that table's header, so it is no reason to refuse the text.
    let above = start.title.filter(is_grid_line).filter(|_| tall_bands > 1);
    if let Some(line) = above.or(below)
        && boards.options.size.is_none()
    {
        let (shape, doubt) = ((rows.len(), width), ShapeDoubt::NeighbouringLine);
        return fail(line, SyntaxErrorKind::UnclearShape { shape, doubt });
    }
    if tall_bands < 2 {
        return Ok(FormFit::No);
    }
    push_rows(&rows, 0..width, start.first_row.line, boards)?;
    Ok(FormFit::Yes(end))
}

/// What stands between two rules of a grid.
enum Band<'t> {
    /// The grid has no more bands.
    End,
    /// The band has `height` lines. `row` is its only line with words, or else its first line.
    OneRow { row: TextRow<'t>, height: usize },
    /// Several lines of the band have words.
    SeveralRows,
}

/// Reads the band at `cursor`, and advances past it.
fn read_band<'t>(cursor: &mut LineCursor<'t>) -> Parsed<'t, Band<'t>> {
    let mut ahead = *cursor;
    let Some(mut row) = next_grid_line(&mut ahead)? else { return Ok(Band::End) };
    *cursor = ahead;
    let first_line = row.line;
    let mut height = 1;
    // The cursor skips the rules inside a grid, so a rule shows as a gap in the line numbers.
    while let Some(next) = next_grid_line(&mut ahead)?
        && next.line == first_line + height
    {
        if next.has_words() {
            if row.has_words() {
                return Ok(Band::SeveralRows);
            }
            row = next;
        }
        height += 1;
        *cursor = ahead;
    }
    Ok(Band::OneRow { row, height })
}

fn next_grid_line<'t>(cursor: &mut LineCursor<'t>) -> Parsed<'t, Option<TextRow<'t>>> {
    Ok(cursor.next_row()?.filter(|row| row.separator == Separator::Bar))
}
