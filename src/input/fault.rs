//! The internal errors that occur while a board is read. They become a public [`ReadError`] at the
//! end.

use unicode_width::UnicodeWidthStr;

use super::error::{MOST_QUOTED_CHARS, ReadError, SyntaxError, shortened};
use super::error_kind::SyntaxErrorKind;
use super::lines::{offset_in, split_line};
use crate::board::Position;

/// A mistake in the text. The reader tries several ways to read each board, and discards most of
/// the mistakes that it meets. It therefore computes the line and the column only for the mistake
/// that it reports.
#[derive(Debug)]
pub(super) struct Fault<'t> {
    /// The characters that are wrong, as a slice of the text that is being read.
    pub(super) place: &'t str,
    pub(super) kind: SyntaxErrorKind,
    /// For a bad cell in a complete board: the words of each row, and the position of the bad cell.
    pub(super) board: Option<(Vec<Vec<String>>, Position)>,
}

/// The reason why reading a board stopped.
#[derive(Debug)]
pub(super) enum Halt<'t> {
    Fault(Box<Fault<'t>>),
    /// The next board, or the rest of the text, does not fit the memory limit.
    OutOfMemory,
}

pub(super) type Parsed<'t, T> = Result<T, Halt<'t>>;

/// Returns the error for a mistake at `place`, which must be a slice of the text being read.
pub(super) fn fail<T>(place: &str, kind: SyntaxErrorKind) -> Parsed<'_, T> {
    Err(Fault::new(place, kind).into())
}

impl<'t> From<Fault<'t>> for Halt<'t> {
    fn from(fault: Fault<'t>) -> Self {
        Self::Fault(Box::new(fault))
    }
}

impl<'t> Fault<'t> {
    pub(super) fn new(place: &'t str, kind: SyntaxErrorKind) -> Self {
        Self { place, kind, board: None }
    }

    /// Computes the line and the column of the fault, and returns the public error. `parsed_text`
    /// is the text that the forms read. `shown_text` is the same text with its comments.
    pub(super) fn locate(self, parsed_text: &str, shown_text: &str) -> ReadError {
        let offset = offset_in(parsed_text, self.place);
        let mut line_number = 1;
        let (mut line, mut rest) = split_line(shown_text);
        while offset_in(shown_text, line) + line.len() < offset {
            line_number += 1;
            (line, rest) = split_line(rest);
        }
        let start = offset.saturating_sub(offset_in(shown_text, line));
        let (before, from_place) = split_near(line, start);
        let (place, after) = split_near(from_place, self.place.len());
        let (board_words, cell) = self.board.unzip();
        let token = shortened(place);
        ReadError::Syntax(Box::new(SyntaxError {
            line: line_number,
            column: before.chars().count() + 1,
            message: self.kind.message(&token),
            excerpt: excerpt(line_number, before, &token, after),
            kind: self.kind,
            token,
            readings: Vec::new(),
            board_words,
            cell,
        }))
    }
}

/// Splits `text` at the last character boundary that is not after the byte offset `offset`.
fn split_near(text: &str, offset: usize) -> (&str, &str) {
    let mut offsets = (0..=offset.min(text.len())).rev();
    offsets.find_map(|offset| text.split_at_checked(offset)).unwrap_or(("", text))
}

/// Quotes a line of the text, and puts `^` marks under `token` on a second line.
fn excerpt(line_number: usize, before: &str, token: &str, after: &str) -> String {
    let before = match before.char_indices().rev().nth(MOST_QUOTED_CHARS - 1) {
        Some((start, _)) if start > 0 => format!("…{}", shortened(&before[start..])),
        _ => shortened(before),
    };
    let margin = " ".repeat(line_number.to_string().len());
    let marks = " ".repeat(before.width()) + &"^".repeat(token.width().max(1));
    format!("  {line_number} | {before}{token}{}\n  {margin} | {marks}", shortened(after))
}
