//! A table whose header numbers the columns from 0, as pandas writes it without the index.
//!
//! ```text
//! 0,1,2,3
//! 2,4,0,8
//! 2,2,0,0
//! ```

use super::{BoardStart, Form, FormFit, TABLE_BODY_FORMS, choose};
use crate::input::board_list::BoardList;
use crate::input::error_kind::SyntaxErrorKind;
use crate::input::fault::{Halt, Parsed};

pub(super) const FORM: Form =
    Form { meaning: "the header of a {} board", is_decisive: false, read };

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    let header = &start.first_row;
    if start.paragraph.is_none() || !header.is_column_numbers() {
        return Ok(FormFit::No);
    }
    let Some(body) = BoardStart::at(start.after_first_row, boards)? else { return Ok(FormFit::No) };
    if body.first_row.cells.len() != header.cells.len() {
        return Ok(FormFit::No);
    }
    match choose(TABLE_BODY_FORMS, &body, boards) {
        Ok((_, end)) => Ok(FormFit::Yes(end)),
        // The rows under the header `0,1,2,...` are valid, but they could be one board or several. Ask
        // the user for the size. If this code returned an error, the reader would go on to try other
        // ways of reading, and one of them might take the header for tiles.
        Err(Halt::Fault(fault)) => match &fault.kind {
            SyntaxErrorKind::Ambiguous { choices } => {
                Ok(FormFit::NeedsSize(choices.iter().map(|choice| choice.shape).collect()))
            }
            SyntaxErrorKind::UnclearShape { shape, .. } => Ok(FormFit::NeedsSize(vec![*shape])),
            _ => Err(Halt::Fault(fault)),
        },
        Err(Halt::OutOfMemory) => Err(Halt::OutOfMemory),
    }
}
