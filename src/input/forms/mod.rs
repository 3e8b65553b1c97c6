//! The forms in which a board can be written. Each form has its own file, which starts with the
//! form's grammar and an example.
//!
//! | The text is | Forms |
//! | --- | --- |
//! | read as a whole | `judge`, `table` |
//! | in brackets | `graph`, `literal`, `saved_game` |
//! | rows with a size | `sized`, `sized_column`, `sized_line`, `case_count` |
//! | rows under a header | `numbered_rows`, `numbered_columns` |
//! | rows of one board | `square`, `rectangle`, `spaced_square`, `tall_grid` |
//! | rows of several boards | `stacked`, `flat`, `column`, `hex_codes` |
//!
//! To add a form that is made of rows, write a file that defines a [`Form`], and add that form to
//! [`ROW_FORMS`]. The new form need not know the other forms. If two forms fit the same text,
//! [`choose`] refuses the text.

mod case_count;
mod column;
mod flat;
mod graph;
mod hex_codes;
mod judge;
mod literal;
mod numbered_columns;
mod numbered_rows;
mod rectangle;
mod saved_game;
mod sized;
mod sized_column;
mod sized_line;
mod spaced_square;
mod square;
mod stacked;
mod table;
mod tall_grid;

use super::Shape;
use super::board_list::BoardList;
use super::cell::{self, Cells};
use super::error_kind::{PossibleReading, SyntaxErrorKind, shape_name};
use super::fault::{Fault, Halt, Parsed, fail};
use super::lines::LineCursor;
use super::paragraph::Paragraph;
use super::row::TextRow;

/// The forms (ways to write a board) whose first line is a row of numbers. The forms are tried in
/// this order. Those with `is_decisive` set come first, because they end the search.
const ROW_FORMS: &[Form] = &[
    numbered_rows::FORM,
    tall_grid::FORM,
    hex_codes::FORM,
    square::FORM,
    sized::FORM,
    sized_column::FORM,
    case_count::FORM,
    numbered_columns::FORM,
    rectangle::FORM,
    spaced_square::FORM,
    sized_line::FORM,
    stacked::FORM,
    flat::FORM,
    column::FORM,
];

/// The ways in which boards may be written under the header line of a table.
const TABLE_BODY_FORMS: &[Form] =
    &[hex_codes::FORM, square::FORM, rectangle::FORM, stacked::FORM, flat::FORM];

/// One way to write boards as rows of cells.
struct Form {
    /// What the first line of the board means if it is written in this way, such as "the size of a {}
    /// board". Error messages use this text, and replace `{}` with the board's shape.
    meaning: &'static str,
    /// Whether this form takes priority. If such a form reads a board or finds a mistake, the forms
    /// after it in the list are not tried.
    is_decisive: bool,
    /// The function that tries to read boards in this way, and adds them to the list. It returns an
    /// error if the lines look as if they were written in this way, but have a mistake.
    read: for<'t> fn(&BoardStart<'t>, &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>>,
}

/// The result of trying to read some lines in one form, which is one way to write a board.
enum FormFit<'t> {
    /// The lines do not resemble the form.
    No,
    /// The form has read at least one board. The cursor is the position after its last line.
    Yes(LineCursor<'t>),
    /// The lines fit the form with each of these shapes, but nothing in the text confirms the
    /// shape. The user must give a size.
    NeedsSize(Vec<Shape>),
}

/// A place in the text where a board could start, with the context that the forms need.
pub(super) struct BoardStart<'t> {
    first_row: TextRow<'t>,
    /// The position before the first row.
    cursor: LineCursor<'t>,
    /// The position after the first row.
    after_first_row: LineCursor<'t>,
    /// The title on the line above the first row.
    title: Option<&'t str>,
    previous: Option<PreviousBoard>,
    /// The rows from here to the next blank line or title. The field is `None` in two places where a
    /// board must begin with a size line: directly under another board, and at a line with only one
    /// number. The second case does not apply if the user asked for boards of one column.
    pub(super) paragraph: Option<Paragraph<'t>>,
}

/// The board before a [`BoardStart`], when no title stands between the two.
#[derive(Clone, Copy)]
pub(super) struct PreviousBoard {
    pub(super) shape: Shape,
    /// The way in which the board was written. The value is the description in [`Form::meaning`], which
    /// serves as the name of that way.
    pub(super) form: &'static str,
    /// True if the board ends directly above the `BoardStart`, with no blank line, horizontal rule or
    /// padding between them.
    pub(super) is_adjacent: bool,
}

impl<'t> BoardStart<'t> {
    pub(super) fn new(
        first_row: TextRow<'t>,
        cursor: LineCursor<'t>,
        after_first_row: LineCursor<'t>,
        title: Option<&'t str>,
        previous: Option<PreviousBoard>,
        boards: &BoardList<'t>,
    ) -> Parsed<'t, Self> {
        let mut start =
            Self { first_row, cursor, after_first_row, title, previous, paragraph: None };
        let wants_one_column = matches!(boards.options.size, Some((_, 1)));
        let is_wide_enough = start.first_row.cells.len() > 1 || wants_one_column;
        if is_wide_enough && !start.touches_previous_board() {
            start.paragraph = Some(Paragraph::read(cursor)?);
        }
        Ok(start)
    }

    /// Returns a `BoardStart` for the row at `cursor`, with no title and no previous board. Returns
    /// `None` if the line at `cursor` is not a row, or has only blank cells.
    fn at(cursor: LineCursor<'t>, boards: &BoardList<'t>) -> Parsed<'t, Option<Self>> {
        let mut after_first_row = cursor;
        match after_first_row.next_row()? {
            Some(row) if !row.is_blank() => {
                Self::new(row, cursor, after_first_row, None, None, boards).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Returns whether each line here is a whole board in hexadecimal digits. Without a size from
    /// the user, a line of 9, 16, 25... such digits is a square board.
    fn has_hex_board_on_each_line(&self, boards: &BoardList) -> bool {
        boards.options.cells == Cells::Hex
            && boards.options.size.is_none()
            && cell::side_of_flat_board(self.first_row.words().len()).is_some()
    }

    fn touches_previous_board(&self) -> bool {
        self.previous.is_some_and(|previous| previous.is_adjacent)
    }
}

/// Tries to read the whole text as one table (if the user chose columns), or as one board in the
/// format of the online judge. Returns whether the text was read.
pub(super) fn read_whole_text<'t>(
    cursor: LineCursor<'t>,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, bool> {
    if boards.options.columns.is_some() {
        table::read(cursor, boards)?;
        return Ok(true);
    }
    Ok(judge::read(cursor, boards))
}

/// Reads the boards in the brackets that open on the line at `cursor`. There may be no board.
/// Returns the position after the line on which the brackets close.
pub(super) fn read_brackets<'t>(
    cursor: LineCursor<'t>,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, LineCursor<'t>> {
    if graph::starts_here(cursor) {
        graph::read(cursor, boards)
    } else {
        literal::read(cursor, boards)
    }
}

/// Reads the boards at `start` with the only form that fits. Returns the `meaning` of that form, and
/// the position after the boards.
pub(super) fn read_rows<'t>(
    start: &BoardStart<'t>,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, (&'static str, LineCursor<'t>)> {
    choose(ROW_FORMS, start, boards)
}

/// Checks the statements that the text makes about all its boards, after the last board is read.
pub(super) fn check_totals<'t>(boards: &BoardList<'t>) -> Parsed<'t, ()> {
    case_count::check_count(boards)?;
    graph::check_is_alone(boards)
}

/// Tries each of `forms` at `start`, and keeps the boards of the only form that fits.
///
/// If several forms fit, the error lists them. If no form fits, the error comes from the form that
/// got furthest in the text, because the user most likely meant that form.
fn choose<'t>(
    forms: &[Form],
    start: &BoardStart<'t>,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, (&'static str, LineCursor<'t>)> {
    let boards_before = boards.len();
    let mut fits: Vec<(&'static str, Shape)> = Vec::new();
    let mut end_of_first_fit = None;
    let mut furthest_fault: Option<Box<Fault>> = None;
    for form in forms {
        let first_board = boards.len();
        match (form.read)(start, boards) {
            Ok(FormFit::Yes(end)) if form.is_decisive => return Ok((form.meaning, end)),
            Ok(FormFit::Yes(end)) => {
                fits.push((form.meaning, boards.shape(first_board)));
                end_of_first_fit.get_or_insert(end);
                continue;
            }
            Ok(FormFit::No) => {}
            Ok(FormFit::NeedsSize(shapes)) => {
                fits.extend(shapes.into_iter().map(|shape| (form.meaning, shape)));
            }
            Err(Halt::Fault(fault)) if form.is_decisive => {
                boards.truncate(boards_before);
                return Err(Halt::Fault(fault));
            }
            Err(Halt::Fault(fault)) => {
                let is_further = |other: &Fault| fault.place.as_ptr() > other.place.as_ptr();
                if furthest_fault.as_deref().is_none_or(is_further) {
                    furthest_fault = Some(fault);
                }
            }
            Err(Halt::OutOfMemory) => {
                // The memory is full, and the caller will return the boards that were read so far. If
                // an earlier form also fitted these lines, the lines are ambiguous, so the boards that
                // came from them are dropped.
                if !fits.is_empty() {
                    boards.truncate(boards_before);
                }
                return Err(Halt::OutOfMemory);
            }
        }
        boards.truncate(first_board);
    }

    if let (&[(meaning, _)], Some(end)) = (&fits[..], end_of_first_fit) {
        return Ok((meaning, end));
    }
    boards.truncate(boards_before);
    if !fits.is_empty() {
        return fail(start.first_row.text, ambiguity(&fits));
    }
    match furthest_fault {
        Some(fault) => Err(Halt::Fault(fault)),
        None => refuse_unknown_form(start, boards),
    }
}

/// Returns the error for a text that can be read in several ways. Each item of `fits` has a
/// description of one way, and the shape of the board that this way gives.
fn ambiguity(fits: &[(&str, Shape)]) -> SyntaxErrorKind {
    let describe = |&(meaning, shape): &(&str, Shape)| PossibleReading {
        meaning: meaning.replace("{}", &shape_name(shape)),
        shape,
    };
    SyntaxErrorKind::Ambiguous { choices: fits.iter().map(describe).collect() }
}

/// Returns the error for a row of numbers that does not start a board in any known form.
fn refuse_unknown_form<'t, T>(start: &BoardStart<'t>, boards: &BoardList<'t>) -> Parsed<'t, T> {
    boards.check_cells(&start.first_row.cells)?;
    let kind = match start.previous {
        Some(PreviousBoard { shape, is_adjacent: true, .. }) => SyntaxErrorKind::ExtraRow { shape },
        _ => SyntaxErrorKind::UnknownForm,
    };
    fail(start.first_row.text, kind)
}

/// Handles the `result` of reading boards with a guessed `shape`. If the guess worked, the user
/// must still confirm the shape by giving a size. A mistake in the boards is returned as it is.
fn needs_size<'t>(result: Parsed<'t, LineCursor<'t>>, shape: Shape) -> Parsed<'t, FormFit<'t>> {
    match result {
        Ok(_) | Err(Halt::OutOfMemory) => Ok(FormFit::NeedsSize(vec![shape])),
        Err(fault) => Err(fault),
    }
}
