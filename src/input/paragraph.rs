//! A paragraph is a run of rows with no blank line or title between them. The forms that have no
//! size line take their boards from a paragraph.
//!
//! A spreadsheet writes a blank cell both for "no tile" and for the padding around a table. One
//! rule tells them apart. If the paragraph writes some empty cell as `0` or `.`, then blank rows
//! and blank outer columns are padding. Otherwise every blank cell is a cell with no tile.
//!
//! ```text
//! 2,0,,    is a 2x2 board          2,,      is a 3x3 board
//! 4,8,,    with padding            4,8,     with six empty cells
//! ,,,                              ,,
//! ```

use std::ops::Range;

use super::Shape;
use super::board_list::BoardList;
use super::fault::Parsed;
use super::lines::LineCursor;
use super::row::TextRow;
use crate::board::Board;

/// The first rows of a paragraph, which is a run of rows with no blank line or title between them.
pub(super) struct Paragraph<'t> {
    /// At most 33 rows. That is one row more than a board can have.
    pub(super) rows: Vec<TextRow<'t>>,
    /// Whether some row writes out an empty cell as `0`, `.` or the like.
    pub(super) writes_zero: bool,
    start: LineCursor<'t>,
    /// The position after the last of `rows`.
    pub(super) end: LineCursor<'t>,
}

/// A rectangular part of a paragraph. Rows and columns are counted from 0.
#[derive(Clone, PartialEq)]
pub(super) struct Area {
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
}

impl Area {
    pub(super) fn shape(&self) -> Shape {
        (self.rows.len(), self.columns.len())
    }
}

impl<'t> Paragraph<'t> {
    /// Reads the paragraph that starts at `start`. The first line there must be a row. If the first
    /// rows are padding, the paragraph holds only those blank rows.
    pub(super) fn read(start: LineCursor<'t>) -> Parsed<'t, Self> {
        let mut rows = Vec::with_capacity(8);
        let mut cursor = start;
        let mut writes_zero = false;
        while rows.len() <= Board::MAX_SIDE {
            let mut ahead = cursor;
            let Some(row) = ahead.next_row()? else { break };
            if writes_zero && row.is_blank() {
                break;
            }
            writes_zero = writes_zero || row.writes_zero();
            rows.push(row);
            cursor = ahead;
        }
        let len = paragraph_len(&rows, writes_zero);
        if len < rows.len() {
            rows.truncate(len);
            cursor = start;
            for _ in 0..len {
                cursor.next_row()?;
            }
        }
        Ok(Self { rows, writes_zero, start, end: cursor })
    }

    /// Returns whether the paragraph has only rows such as `,,,`.
    pub(super) fn is_blank(&self) -> bool {
        self.rows.iter().all(TextRow::is_blank)
    }

    /// Returns whether the paragraph has more rows than one board can have.
    pub(super) fn is_long(&self) -> bool {
        self.rows.len() > Board::MAX_SIDE
    }

    pub(super) fn has_blank_cells(&self) -> bool {
        self.rows.iter().any(|row| row.cells.contains(&""))
    }

    /// Returns the rows and columns that hold the cells of the board. If the text writes some empty
    /// cell as `0`, blank outer rows and columns are left out. Otherwise they are empty cells.
    pub(super) fn area(&self) -> Area {
        if self.writes_zero && self.has_blank_cells() {
            return self.area_without_margins();
        }
        Area { rows: 0..self.rows.len(), columns: 0..self.rows[0].cells.len() }
    }

    /// Returns the part of the paragraph that is left without its blank outer rows and columns.
    pub(super) fn area_without_margins(&self) -> Area {
        let first = self.rows.iter().position(|row| !row.is_blank()).unwrap_or(0);
        let last = self.rows.iter().rposition(|row| !row.is_blank()).unwrap_or(0);
        Area { rows: first..last + 1, columns: filled_columns(&self.rows) }
    }

    /// Adds the board in `area` to `boards`.
    pub(super) fn push_board(&self, area: &Area, boards: &mut BoardList<'t>) -> Parsed<'t, ()> {
        let rows = &self.rows[area.rows.clone()];
        push_rows(rows, area.columns.clone(), rows[0].line, boards)
    }

    /// Returns a reader for all rows of the paragraph, including those after the first 33.
    pub(super) fn all_rows(&self) -> ParagraphRows<'_, 't> {
        ParagraphRows { cursor: self.start, paragraph: self }
    }
}

/// Reads the rows of a paragraph one at a time, so that a long paragraph is never held in memory.
pub(super) struct ParagraphRows<'p, 't> {
    /// The position after the last row that was returned.
    pub(super) cursor: LineCursor<'t>,
    paragraph: &'p Paragraph<'t>,
}

impl<'t> ParagraphRows<'_, 't> {
    /// Returns the next row, or `None` at the end of the paragraph.
    pub(super) fn next_row(&mut self) -> Parsed<'t, Option<TextRow<'t>>> {
        let mut ahead = self.cursor;
        let Some(row) = ahead.next_row()? else { return Ok(None) };
        if is_padding(&row, &self.paragraph.rows[0], self.paragraph.writes_zero) {
            return Ok(None);
        }
        self.cursor = ahead;
        Ok(Some(row))
    }
}

/// Returns whether `row` is padding, which is a row such as `,,,` that a spreadsheet added around a
/// board. `model` is a row of that board. Every blank row is padding, except when no empty cell is
/// written as 0 and the row has the separator and the length of `model`.
fn is_padding(row: &TextRow, model: &TextRow, writes_zero: bool) -> bool {
    let is_like_model = row.separator == model.separator && row.cells.len() == model.cells.len();
    row.is_blank() && (writes_zero || !is_like_model)
}

/// Returns how many of `rows` belong to the paragraph. A paragraph ends where padding begins. Padding at
/// the very start is a paragraph of its own, so that the board below it starts a new paragraph.
fn paragraph_len(rows: &[TextRow], writes_zero: bool) -> usize {
    let Some(first_filled) = rows.iter().position(|row| !row.is_blank()) else { return rows.len() };
    let is_outside = |row: &TextRow| is_padding(row, &rows[first_filled], writes_zero);
    match rows[..first_filled].iter().rposition(is_outside) {
        Some(last_padding) => last_padding + 1,
        None => rows.iter().position(is_outside).unwrap_or(rows.len()),
    }
}

/// Returns the range of columns that `rows` use. The columns at both ends that are padding in every row
/// are left out.
pub(super) fn filled_columns(rows: &[TextRow]) -> Range<usize> {
    let ranges = rows.iter().map(TextRow::filled_range).filter(|range| !range.is_empty());
    ranges.reduce(|all, row| all.start.min(row.start)..all.end.max(row.end)).unwrap_or(0..0)
}

/// Adds to `boards` the board that stands in `columns` of `rows` and starts on `line`. Fails if the
/// rows have different separators, or if a row has a word outside `columns`.
pub(super) fn push_rows<'t>(
    rows: &[TextRow<'t>],
    columns: Range<usize>,
    line: usize,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, ()> {
    let mut words = Vec::with_capacity(rows.len() * columns.len().min(Board::MAX_SIDE));
    for row in rows {
        match row.cells_in(columns.clone(), boards) {
            Ok(cells) => words.extend_from_slice(cells),
            Err(halt) => {
                // A bad cell in an earlier row comes first in the text, so report that cell first.
                boards.check_cells(&words)?;
                return Err(halt);
            }
        }
        row.check_separator(&rows[0])?;
        if columns.len() > Board::MAX_SIDE {
            break;
        }
    }
    boards.push(&words, columns.len(), line)
}
