//! The number of boards, and then boards that each have a size. Many contests write tests this way.
//!
//! ```text
//! 2
//! 2
//! 2 4
//! 4 8
//! 1
//! 16
//! ```
//!
//! This form reads the count and the first board. After the whole text has been read,
//! [`check_count`] compares the count with the number of boards.

use super::{BoardStart, Form, FormFit, sized, sized_line};
use crate::input::board_list::BoardList;
use crate::input::cell;
use crate::input::error_kind::SyntaxErrorKind;
use crate::input::fault::{Halt, Parsed, fail};
use crate::input::lines::LineKind;

pub(super) const FORM: Form =
    Form { meaning: "the number of boards, of which the first is {}", is_decisive: false, read };

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    let Some(word) = start.first_row.lone_word() else { return Ok(FormFit::No) };
    let Some(count @ 1..) = cell::value(word) else { return Ok(FormFit::No) };
    if !boards.has_none_before(start.first_row.line) {
        return Ok(FormFit::No);
    }
    let mut cursor = start.after_first_row;
    cursor.skip_blanks()?;
    let Some(first_case) = BoardStart::at(cursor, boards)? else { return Ok(FormFit::No) };
    // The first number is a board's size, and not a count of boards, if the next line is a row of that
    // many tiles. If the number is 1, this test looks for a row of two tiles instead.
    let next_cells = &first_case.first_row.cells;
    if next_cells.len() as u64 == count.max(2) && boards.check_cells(next_cells).is_ok() {
        return Ok(FormFit::No);
    }

    let first_board = boards.len();
    let is_one_line = first_case.first_row.words().len() > 2;
    let read_case = if is_one_line { sized_line::FORM.read } else { sized::FORM.read };
    let end = match read_case(&first_case, boards) {
        Ok(FormFit::Yes(end)) => end,
        Err(Halt::OutOfMemory) => return Err(Halt::OutOfMemory),
        // The text starts with two lines of one number each, such as `3` and `4`. These must be the
        // number of boards and the size of the first board. That board has a mistake, so its error is
        // reported.
        Err(fault) if count > 1 && first_case.first_row.lone_word().is_some() => return Err(fault),
        _ => return Ok(FormFit::No),
    };
    let mut rest = end;
    rest.skip_blanks()?;
    if matches!(rest.peek()?.kind, LineKind::End) && (boards.len() - first_board) as u64 != count {
        let found = boards.len() - first_board;
        return fail(word, SyntaxErrorKind::CaseCount { announced: count, found });
    }
    boards.announced_count = Some((count, word));
    Ok(FormFit::Yes(end))
}

/// Fails if the text started with a number of boards, and the list has another number of boards.
pub(super) fn check_count<'t>(boards: &BoardList<'t>) -> Parsed<'t, ()> {
    match boards.announced_count {
        Some((announced, place)) if announced != boards.len() as u64 => {
            fail(place, SyntaxErrorKind::CaseCount { announced, found: boards.len() })
        }
        _ => Ok(()),
    }
}
