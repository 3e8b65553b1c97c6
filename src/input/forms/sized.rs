//! A size line, and then the board. The size is `N` for a square, or `rows columns`.
//!
//! ```text
//! 2 3
//! 2 0 4
//! 0 8 8
//! ```
//!
//! Blank lines may stand between the rows. The board may also be one line with all its cells, or a
//! nested list.

use super::{BoardStart, Form, FormFit, literal};
use crate::board::Board;
use crate::input::Shape;
use crate::input::board_list::BoardList;
use crate::input::cell::{self, Cells};
use crate::input::error_kind::SyntaxErrorKind;
use crate::input::fault::{Parsed, fail};
use crate::input::lines::{LineCursor, LineKind};
use crate::input::paragraph::{Paragraph, filled_columns, push_rows};
use crate::input::row::TextRow;

pub(super) const FORM: Form = Form { meaning: "the size of a {} board", is_decisive: false, read };

/// Returns the number in `word`, if a board can have that many rows or columns.
pub(super) fn side(word: &str) -> Option<usize> {
    let side = usize::try_from(cell::value(word)?).ok()?;
    (1..=Board::MAX_SIDE).contains(&side).then_some(side)
}

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    if !start.first_row.is_blank() {
        return read_below(&start.first_row, start.after_first_row, boards);
    }
    // A spreadsheet may have blank rows above the size line.
    let mut cursor = start.cursor;
    cursor.skip_blanks()?;
    match cursor.next_row()? {
        Some(size_line) => read_below(&size_line, cursor, boards),
        None => Ok(FormFit::No),
    }
}

/// Reads the board under `size_line`. `cursor` is the position after that line.
fn read_below<'t>(
    size_line: &TextRow<'t>,
    mut cursor: LineCursor<'t>,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, FormFit<'t>> {
    if boards.options.cells == Cells::Hex {
        return Ok(FormFit::No);
    }
    let shape = match (shape_in(size_line), size_line.lone_word()) {
        (Some(shape), _) => shape,
        (None, Some(word)) if cell::value(word).is_some() => {
            return fail(word, SyntaxErrorKind::BadSide);
        }
        (None, _) => return Ok(FormFit::No),
    };
    let (height, width) = shape;
    let mut rows: Vec<TextRow> = Vec::with_capacity(height);
    let mut writes_zero = None;
    while rows.len() < height {
        let before = cursor;
        let line = cursor.next_line()?;
        let missing_row = SyntaxErrorKind::MissingRow { row: rows.len() + 1, shape };
        let row = match line.kind {
            LineKind::Row(row) => row,
            LineKind::Blank | LineKind::Rule => continue,
            LineKind::Brackets if rows.is_empty() => {
                return read_nested_list(before, shape, boards);
            }
            LineKind::End => {
                check_partial_board(size_line, &rows, width, boards)?;
                return fail(rows.last().unwrap_or(size_line).end(), missing_row);
            }
            LineKind::Title | LineKind::Brackets | LineKind::Answer(_) => {
                check_partial_board(size_line, &rows, width, boards)?;
                return fail(line.text, missing_row);
            }
        };
        if row.is_blank() {
            // If the board writes its empty cells as 0, a row such as `,,,` is not one of its rows.
            // A spreadsheet added that row, so the row is skipped.
            if writes_zero.is_none() {
                writes_zero = Some(board_writes_zero(&rows, cursor)?);
            }
            if writes_zero == Some(true) || row.cells.len() < width {
                continue;
            }
        }
        if rows.is_empty() {
            if height > 1 && row.words().len() == height * width {
                check_no_extra_row(cursor, shape)?;
                boards.push(row.words(), width, size_line.line)?;
                return Ok(FormFit::Yes(cursor));
            }
            // If the line `2 4` stands above the line `8 8`, the first line cannot be a size,
            // because it promises 4 columns. Both lines are then rows of a board with two columns.
            if size_line.words().len() == 2 && row.cells.len() == 2 && width != 2 {
                return Ok(FormFit::No);
            }
        }
        rows.push(row);
    }
    let first_column = first_column(size_line, &rows, width);
    push_rows(&rows, first_column..first_column + width, size_line.line, boards)?;
    check_no_extra_row(cursor, shape)?;
    Ok(FormFit::Yes(cursor))
}

/// Returns the shape that `row` states, if the row is `N` or `rows columns`.
fn shape_in(row: &TextRow) -> Option<Shape> {
    match *row.words() {
        [word] => side(word).map(|side| (side, side)),
        [rows, cols] => Some((side(rows)?, side(cols)?)),
        _ => None,
    }
}

/// Returns the column in which the board starts. A spreadsheet may have blank columns to the left
/// of the board. The size line then stands in the board's first column.
fn first_column(size_line: &TextRow, rows: &[TextRow], width: usize) -> usize {
    let filled = filled_columns(rows);
    if filled.len() == width {
        return filled.start;
    }
    let size_column = size_line.filled_range().start;
    let has_room = rows.iter().all(|row| row.cells.len() >= size_column + width);
    if has_room { size_column } else { 0 }
}

/// Returns whether the board writes an empty cell as 0, in `rows` or in the rows after `cursor`.
fn board_writes_zero<'t>(rows: &[TextRow], mut cursor: LineCursor<'t>) -> Parsed<'t, bool> {
    if rows.iter().any(TextRow::writes_zero) {
        return Ok(true);
    }
    cursor.skip_blanks()?;
    Ok(Paragraph::read(cursor)?.writes_zero)
}

/// Checks the `rows` of a board that lacks its last rows. A mistake in these rows comes earlier in
/// the text than the missing row, so that mistake is reported first.
fn check_partial_board<'t>(
    size_line: &TextRow<'t>,
    rows: &[TextRow<'t>],
    width: usize,
    boards: &BoardList<'t>,
) -> Parsed<'t, ()> {
    let first_column = first_column(size_line, rows, width);
    for row in rows {
        boards.check_cells(row.cells_in(first_column..first_column + width, boards)?)?;
    }
    Ok(())
}

/// Reads the nested list at `cursor`, which must have the `shape` that the size line states.
fn read_nested_list<'t>(
    cursor: LineCursor<'t>,
    shape: Shape,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, FormFit<'t>> {
    let first_board = boards.len();
    let place = cursor.peek()?.text;
    let end = literal::read(cursor, boards)?;
    if boards.len() != first_board + 1 || boards.shape(first_board) != shape {
        return fail(place, SyntaxErrorKind::MissingRow { row: 1, shape });
    }
    Ok(FormFit::Yes(end))
}

/// Fails if the line at `cursor`, directly under a complete board of `shape`, is one more row. A
/// size or a bare answer may stand there.
fn check_no_extra_row(mut cursor: LineCursor<'_>, shape: Shape) -> Parsed<'_, ()> {
    let Some(row) = cursor.next_row()? else { return Ok(()) };
    let words = row.words();
    let may_follow = match (words.len(), shape_in(&row)) {
        (0 | 1, _) => true,
        (_, Some((height, width))) => {
            cursor.skip_blanks()?;
            let is_first_row =
                |next: TextRow| next.cells.len() >= width && next.words().len() <= height * width;
            cursor.next_row()?.is_some_and(is_first_row)
        }
        // Accept a line that looks like a whole next board: a size, followed by enough cells.
        (count, None) => count != shape.1 && side(words[0]).is_some_and(|side| count > side * side),
    };
    if may_follow { Ok(()) } else { fail(words[0], SyntaxErrorKind::ExtraRow { shape }) }
}
