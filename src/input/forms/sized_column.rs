//! A size N, and then the N x N cells with one cell on each line.
//!
//! ```text
//! 2
//! 4
//! 0
//! 8
//! 8
//! ```

use super::{BoardStart, Form, FormFit, sized};
use crate::input::board_list::BoardList;
use crate::input::cell::Cells;
use crate::input::fault::Parsed;

pub(super) const FORM: Form =
    Form { meaning: "the size of a {} board with one cell on each line", is_decisive: false, read };

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    // If the previous board was written in another way, these numbers are probably not a board. They
    // are more likely the expected answers for the boards above.
    let follows_other_form = start.previous.is_some_and(|previous| previous.form != FORM.meaning);
    if follows_other_form || boards.options.cells == Cells::Hex {
        return Ok(FormFit::No);
    }
    let &[size_word] = &start.first_row.cells[..] else { return Ok(FormFit::No) };
    let Some(side @ 2..) = sized::side(size_word) else { return Ok(FormFit::No) };
    let mut cursor = start.after_first_row;
    let mut words = Vec::new();
    while words.len() < side * side {
        match cursor.next_row()? {
            Some(row) if row.cells.len() == 1 => words.push(row.cells[0]),
            _ => return Ok(FormFit::No),
        }
    }
    // The text may be a plain column of cells, whose first cell only looks like a size. So if the user
    // gave a size and another row directly follows this board, that row must repeat `size_word`, as the
    // size line of the next board would.
    let mut ahead = cursor;
    if boards.options.size.is_some()
        && ahead.next_row()?.is_some_and(|row| row.cells != [size_word])
    {
        return Ok(FormFit::No);
    }
    boards.push(&words, side, start.first_row.line)?;
    Ok(FormFit::Yes(cursor))
}
