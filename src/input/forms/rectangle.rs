//! A board of any shape that has no size line. A blank line or a title ends the board.
//!
//! ```text
//! 2 2 4 0
//! 0 8 8 2
//! ```
//!
//! A board that is not square is often a square that has lost a row or gained a column. Unless the
//! user gives the size, this form refuses a board whose surroundings suggest such an accident.

use super::{BoardStart, Form, FormFit};
use crate::input::board_list::BoardList;
use crate::input::cell::{self, Cells};
use crate::input::error_kind::{ShapeDoubt, SyntaxErrorKind};
use crate::input::fault::{Parsed, fail};
use crate::input::lines::{LineKind, offset_in};
use crate::input::paragraph::{Area, Paragraph};
use crate::input::row::{Separator, TextRow};
use crate::input::titles;

pub(super) const FORM: Form =
    Form { meaning: "the first row of one {} board", is_decisive: false, read };

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    let Some(paragraph) = &start.paragraph else { return Ok(FormFit::No) };
    let area = paragraph.area();
    let inner_area = paragraph.area_without_margins();
    if let Some(size) = boards.options.size {
        let area = if inner_area.shape() == size { inner_area } else { area };
        if !paragraph.is_long() {
            boards.check_shape(area.shape(), start.first_row.cells[0])?;
        } else if area.rows.end < paragraph.rows.len() || area.columns.len() != size.1 {
            return Ok(FormFit::No);
        }
        paragraph.push_board(&area, boards)?;
        return Ok(FormFit::Yes(paragraph.end));
    }

    // A spreadsheet writes a lone number as `16,,`. Such a line is a size or an answer, and not a board
    // with one row.
    let is_lone_number = paragraph.rows.len() == 1 && start.first_row.lone_word().is_some();
    let is_square = area.rows.len() == area.columns.len();
    let is_list_of_boards = start.has_hex_board_on_each_line(boards) && !is_square;
    if area.columns.len() < 2 || is_lone_number || is_list_of_boards {
        return Ok(FormFit::No);
    }
    paragraph.push_board(&area, boards)?;
    if inner_area != area {
        // The text never writes an empty cell as 0. Its blank outer rows and columns could therefore be
        // empty cells of the board, or unused cells of a spreadsheet. The user must give the size.
        return Ok(FormFit::NeedsSize(vec![area.shape(), inner_area.shape()]));
    }
    match find_doubt(start, paragraph, &area, boards.options.cells)? {
        Some((place, doubt)) => {
            fail(place, SyntaxErrorKind::UnclearShape { shape: area.shape(), doubt })
        }
        None => Ok(FormFit::Yes(paragraph.end)),
    }
}

/// Looks for a sign that the user does not mean the board in `area`. Returns the text that raises
/// the doubt, and the kind of doubt.
fn find_doubt<'t>(
    start: &BoardStart<'t>,
    paragraph: &Paragraph<'t>,
    area: &Area,
    cells: Cells,
) -> Parsed<'t, Option<(&'t str, ShapeDoubt)>> {
    let (height, width) = area.shape();
    let first_line = start.first_row.text;
    if has_row_numbers(paragraph, area) {
        return Ok(Some((first_line, ShapeDoubt::RowNumbers)));
    }
    if writes_empty_cells_in_two_ways(paragraph, area) {
        return Ok(Some((first_line, ShapeDoubt::BlankCellsAndZeros)));
    }
    if has_aligned_gaps(paragraph) {
        return Ok(Some((first_line, ShapeDoubt::AlignedGaps)));
    }
    let could_be_row = |title: &str| {
        titles::width_as_row(title, cells) == width || titles::contains_row(title, width, cells)
    };
    if start.title.is_some_and(could_be_row) {
        return Ok(Some((first_line, ShapeDoubt::NeighbouringLine)));
    }
    let below = paragraph.end.peek()?;
    let may_be_row = match below.kind {
        LineKind::Title => could_be_row(below.text),
        LineKind::Brackets => {
            below.text.trim_ascii_start().starts_with(titles::is_bracket)
                || could_be_row(below.text)
        }
        _ => false,
    };
    if may_be_row {
        return Ok(Some((below.text, ShapeDoubt::NeighbouringLine)));
    }

    // A single row may have been separated from the board above or below by a stray blank line.
    if height == 1 && start.previous.is_some_and(|previous| previous.shape.1 == width) {
        return Ok(Some((first_line, ShapeDoubt::SeparateRow)));
    }
    let mut cursor = paragraph.end;
    cursor.skip_blanks()?;
    if let Some(next) = cursor.next_row()?
        && next.words().len() == width
        && (height == 1 || cursor.next_row()?.is_none())
    {
        return Ok(Some((next.text, ShapeDoubt::SeparateRow)));
    }
    Ok(None)
}

/// Returns whether `area` has two of these three: a 0, a sign such as `-`, and a blank cell. One of
/// the two is then probably no cell. For example, the `-` in `- 2 0 4` may mark an item of a list.
fn writes_empty_cells_in_two_ways(paragraph: &Paragraph, area: &Area) -> bool {
    let (mut has_zero, mut has_sign, mut has_blank) = (false, false, false);
    for word in paragraph.rows.iter().flat_map(|row| &row.cells[area.columns.clone()]) {
        if word.is_empty() {
            has_blank = true;
        } else if cell::is_empty_sign(word) {
            has_sign = true;
        } else if cell::value(word) == Some(0) {
            has_zero = true;
        }
    }
    (has_zero && has_sign) || (has_blank && (has_zero || has_sign))
}

/// Returns whether the rows look as if a program had printed cells of one fixed width, with only
/// spaces in the empty cells. The text below would otherwise be read as a 3x2 board.
///
/// ```text
///    2       4
///       16   2
///    2   2
/// ```
fn has_aligned_gaps(paragraph: &Paragraph) -> bool {
    /// No program is expected to print a cell with more characters than this.
    const WIDEST_CELL: usize = 16;
    let rows = &paragraph.rows;
    if paragraph.writes_zero || rows.iter().any(|row| row.separator != Separator::Space) {
        return false;
    }
    // A cell is at least as wide as the longest word. It is also at least 2 characters wide, for one
    // digit and a space.
    let word_lengths = rows.iter().flat_map(|row| &row.cells).map(|word| word.len());
    let narrowest_cell = word_lengths.fold(2, usize::max);
    [Alignment::Left, Alignment::Right].into_iter().any(|alignment| {
        let offsets: Vec<_> = rows.iter().map(|row| alignment.offsets_of_words(row)).collect();
        let fits_cells_of = |width: usize| {
            offsets.iter().flatten().all(|offset| offset % width == offsets[0][0] % width)
        };
        let rows_differ = offsets.iter().any(|row| *row != offsets[0]);
        rows_differ && (narrowest_cell..=WIDEST_CELL).any(fits_cells_of)
    })
}

/// Whether the numbers are written at the left edge or at the right edge of their cells.
#[derive(Clone, Copy)]
enum Alignment {
    Left,
    Right,
}

impl Alignment {
    /// Returns where each word of `row` starts (for `Left`) or ends (for `Right`) in its line.
    fn offsets_of_words(self, row: &TextRow) -> Vec<usize> {
        let offset = |word: &&str| match self {
            Self::Left => offset_in(row.text, word),
            Self::Right => offset_in(row.text, word) + word.len(),
        };
        row.cells.iter().map(offset).collect()
    }
}

/// Returns whether the first column of `area` counts 0, 1, 2 and so on, over at least three rows.
pub(super) fn has_row_numbers(paragraph: &Paragraph, area: &Area) -> bool {
    let first_words = paragraph.rows.iter().map(|row| row.cells.get(area.columns.start));
    let mut numbers = first_words.map(|word| cell::value(word?)).zip(0..);
    paragraph.rows.len() >= 3 && numbers.all(|(number, expected)| number == Some(expected))
}

/// Returns whether there is a `title` and that title has `width` words.
pub(super) fn is_as_wide_as_row(title: Option<&str>, width: usize, cells: Cells) -> bool {
    title.is_some_and(|title| titles::width_as_row(title, cells) == width)
}
