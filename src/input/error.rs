//! The errors that a [`Reader`](super::Reader) returns.

use std::{fmt, io};

use serde::Serialize;

use super::MAX_BYTES;
use super::advice::ReadingOptions;
use super::error_kind::SyntaxErrorKind;
use crate::board::Position;
use crate::runtime::Stop;

/// A message quotes at most this many characters of a word, or of the text on each side of it.
pub(super) const MOST_QUOTED_CHARS: usize = 40;

/// The reason why no boards were read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input has more than [`MAX_BYTES`].
    #[error("the input is larger than {} MiB; split it into several files", MAX_BYTES >> 20)]
    TooLarge,
    /// Nothing in the text is a board.
    #[error(
        "no board in the input; expected a size and rows of tiles, or rows such as [[2,2],[4,0]]"
    )]
    NoBoard,
    /// The size that was given to the reader is not the size of a board.
    #[error("a board has 1 to 32 rows and 1 to 32 columns")]
    Size,
    /// The number of columns that were given to the reader is not the number of cells of a board.
    #[error(
        "the number of chosen columns must equal the number of cells of a board, which is square \
         unless its size is given"
    )]
    Columns,
    /// The memory limit is too small for the text and its first board.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The text has a mistake at a known place.
    #[error(transparent)]
    Syntax(Box<SyntaxError>),
}

/// A mistake at one place in the text.
///
/// The error displays as an English message, followed by the line with a mark under the mistake. A
/// program that words its own messages can serialise the error. The result is one flat object, in
/// which the key `kind` names the [`SyntaxErrorKind`].
///
/// ```
/// use slidegraph::input::{ReadError, SyntaxErrorKind, parse};
///
/// let Err(ReadError::Syntax(error)) = parse("2 4\n4 l6") else { panic!() };
/// assert_eq!(error.kind, SyntaxErrorKind::BadCell);
/// assert_eq!((error.line, error.column, error.token.as_str()), (2, 3, "l6"));
/// assert_eq!(error.cell, Some((1, 1)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SyntaxError {
    /// The kind of mistake, with the facts that a message about it needs.
    #[serde(flatten)]
    pub kind: SyntaxErrorKind,
    /// The line of the mistake, counted from 1.
    pub line: usize,
    /// The column of the mistake, counted in characters from 1.
    pub column: usize,
    /// The text that is wrong. A long text is shortened, and control characters are replaced.
    pub token: String,
    /// An English description of the mistake. The description names no option.
    pub message: String,
    /// Two lines for a terminal: the line of the mistake, and `^` marks under the wrong text.
    pub excerpt: String,
    /// The sets of options with which the text can be read. The reader has tried each set.
    pub readings: Vec<ReadingOptions>,
    /// The words of the board, row by row, if the mistake is a bad cell in a complete board.
    pub board_words: Option<Vec<Vec<String>>>,
    /// The position of the first bad cell in `board_words`.
    pub cell: Option<Position>,
}

impl SyntaxError {
    /// Stores `readings`, the sets of reader options (such as a size) that make the error go away. If
    /// there are none and the error is about an unclear shape, the message instead gains advice on how
    /// to state the shape in the text.
    pub(super) fn set_readings(&mut self, readings: Vec<ReadingOptions>) {
        if readings.is_empty() && self.kind.is_about_shape() {
            self.message += "; to state the shape, write each board in nested brackets, as in \
                             [[2,2],[4,0]]";
        }
        self.readings = readings;
    }
}

impl std::error::Error for SyntaxError {}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)?;
        if !self.readings.is_empty() {
            let choices: Vec<_> = self.readings.iter().map(ReadingOptions::to_string).collect();
            write!(f, "; set the option {}", choices.join(", or "))?;
        }
        write!(f, "\n{}", self.excerpt)
    }
}

/// Returns a copy of `text` that is safe to print in a terminal. Control characters, and characters
/// that reverse the direction of text, become `�`. Line breaks stay, and a tab becomes a space.
pub fn printable(text: &str) -> String {
    let harmless = |character: char| match character {
        '\n' => character,
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.replace("\r\n", "\n").chars().map(harmless).collect()
}

/// Returns the start of a user's `text`, made safe to print, for quoting in a message.
pub(super) fn shortened(text: &str) -> String {
    match text.char_indices().nth(MOST_QUOTED_CHARS) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}
