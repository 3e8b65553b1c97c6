//! Boards as hexadecimal numbers, with one digit for the exponent of each cell. Programs that keep
//! a 4x4 board in 64 bits print boards this way. Such a number is called a *code* here.
//!
//! ```text
//! 0x0000001201352467 0x7572336750625514
//! ```
//!
//! Printing a number drops its leading zeros. A `0x` code with fewer than 16 digits therefore needs
//! the user's size, and the form restores the zeros.

use super::{BoardStart, Form, FormFit};
use crate::input::board_list::BoardList;
use crate::input::cell::{self, Cells};
use crate::input::error_kind::SyntaxErrorKind;
use crate::input::fault::{Parsed, fail};
use crate::input::lines::LineCursor;

pub(super) const FORM: Form = Form { meaning: "the code of a {} board", is_decisive: true, read };

/// A 4x4 board in 64 bits has this many digits.
const DIGITS_IN_64_BITS: usize = 16;

fn read<'t>(start: &BoardStart<'t>, boards: &mut BoardList<'t>) -> Parsed<'t, FormFit<'t>> {
    if !starts_with_code(start.first_row.words(), boards) {
        return Ok(FormFit::No);
    }
    if let Some(end) = read_code_for_each_row(start, boards)? {
        return Ok(FormFit::Yes(end));
    }
    let mut cursor = start.cursor;
    loop {
        let mut ahead = cursor;
        match ahead.next_row()? {
            Some(row) if starts_with_code(row.words(), boards) => {
                push_codes(row.words(), row.line, boards)?;
            }
            _ => return Ok(FormFit::Yes(cursor)),
        }
        cursor = ahead;
    }
}

/// Returns whether the user asked for hexadecimal cells, and the first of `words` is a code.
pub(super) fn starts_with_code(words: &[&str], boards: &BoardList) -> bool {
    boards.options.cells == Cells::Hex && words.first().is_some_and(|word| cell::is_hex_code(word))
}

/// Adds one board for each of `codes`, which stand on line `line`.
pub(super) fn push_codes<'t>(
    codes: &[&'t str],
    line: usize,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, ()> {
    for code in codes {
        let mut digits = digits_of(code)?;
        let has_prefix = digits.len() < code.len();
        let (height, width) = match boards.options.size {
            Some(size) => size,
            None if has_prefix && digits.len() < DIGITS_IN_64_BITS => {
                return fail(code, SyntaxErrorKind::LostZeros);
            }
            None => (digits.len().isqrt(), digits.len().isqrt()),
        };
        let expected = height * width;
        // A code that starts with 0 was printed with a fixed width, so it has lost no zeros.
        let may_have_lost_zeros = has_prefix && (digits[0] != "0" || digits.len() == 1);
        if may_have_lost_zeros && digits.len() < expected {
            let zero_of_prefix = &code[..1];
            digits.splice(0..0, std::iter::repeat_n(zero_of_prefix, expected - digits.len()));
        }
        if digits.len() != expected {
            return fail(code, SyntaxErrorKind::RowLength { found: digits.len(), expected });
        }
        boards.push(&digits, width, line)?;
    }
    Ok(())
}

/// Reads a board in which each row is a short number of its own, such as `0x0012`. The user must
/// have given the size. Returns the position after the board, or `None` if the text is not like that.
fn read_code_for_each_row<'t>(
    start: &BoardStart<'t>,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, Option<LineCursor<'t>>> {
    let Some((height @ 2.., width)) = boards.options.size else { return Ok(None) };
    let mut cursor = start.cursor;
    let mut digits = Vec::new();
    while digits.len() < height * width {
        let Some(row) = cursor.next_row()? else { return Ok(None) };
        for code in row.words() {
            if cell::hex_digits(code).map(str::len) != Some(width) {
                return Ok(None);
            }
            digits.extend(digits_of(code)?);
        }
    }
    if digits.len() != height * width {
        return Ok(None);
    }
    boards.push(&digits, width, start.first_row.line)?;
    Ok(Some(cursor))
}

/// Returns each digit of `code` as a word of its own, without the `0x` prefix.
fn digits_of(code: &str) -> Parsed<'_, Vec<&str>> {
    /// The largest board has this many cells.
    const MOST_DIGITS: usize = 32 * 32;
    match cell::hex_digits(code) {
        Some(digits) if digits.len() > MOST_DIGITS => fail(code, SyntaxErrorKind::BoardTooLarge),
        Some(digits) => Ok((0..digits.len()).map(|index| &digits[index..=index]).collect()),
        None => fail(code, SyntaxErrorKind::BadHexDigit),
    }
}
