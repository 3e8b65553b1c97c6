//! Saying where a text is wrong.

use std::{fmt, io};

use unicode_width::UnicodeWidthStr;

use super::MAX_BYTES;
use super::lines::split_line;

/// Why no boards were read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// There are more than [`MAX_BYTES`].
    #[error("the input is larger than {} MiB; split it into several files", MAX_BYTES >> 20)]
    TooLarge,
    /// Nothing in the text is a board.
    #[error(
        "no board in the input; expected a size and rows of tiles, or rows such as [[2,2],[4,0]]"
    )]
    NoBoard,
    /// The size given to a [`Reader`](super::Reader) is not that of a board.
    #[error("a board has 1 to 32 rows and 1 to 32 columns")]
    Size,
    /// Something in the text is wrong.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
}

/// A mistake at one place in the text. It displays with the line and a mark under the place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError {
    /// The line, from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
    /// What was found and what was expected.
    pub message: String,
    /// The text before the place, at it and after it.
    excerpt: [String; 3],
}

impl std::error::Error for SyntaxError {}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, message, excerpt: [before, place, after] } = self;
        let margin = line.to_string().len();
        writeln!(f, "line {line}, column {column}: {message}")?;
        writeln!(f, "  {line} | {before}{place}{after}")?;
        write!(
            f,
            "  {:margin$} | {}{}",
            "",
            " ".repeat(before.width()),
            "^".repeat(place.width().max(1))
        )
    }
}

/// A mistake whose line and column have not been worked out yet.
#[derive(Debug)]
pub(super) struct Fault<'t> {
    /// A slice of the text being read.
    place: &'t str,
    message: String,
}

pub(super) type Parsed<'t, T> = Result<T, Fault<'t>>;

pub(super) fn fault<'t, T>(place: &'t str, message: impl Into<String>) -> Parsed<'t, T> {
    Err(Fault { place, message: message.into() })
}

const MOST_SHOWN: usize = 40;

/// `text` with anything that could steer a terminal, or reorder what it shows, made visible. Line
/// breaks stay, and a tab becomes a space.
pub fn printable(text: &str) -> String {
    let harmless = |c: char| match c {
        '\n' => c,
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.replace("\r\n", "\n").chars().map(harmless).collect()
}

/// A user's text, cut short and made printable.
pub(super) fn shown(text: &str) -> String {
    match text.char_indices().nth(MOST_SHOWN) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

impl Fault<'_> {
    pub(super) fn locate(self, text: &str) -> SyntaxError {
        let offset_of = |slice: &str| slice.as_ptr().addr() - text.as_ptr().addr();
        let (mut number, (mut line, mut rest)) = (1, split_line(text));
        while offset_of(line) + line.len() < offset_of(self.place) {
            (number, (line, rest)) = (number + 1, split_line(rest));
        }
        let (before, from_place) = line.split_at(offset_of(self.place) - offset_of(line));
        let (place, after) = from_place.split_at(self.place.len());
        let backwards = |text: &str| text.chars().rev().take(MOST_SHOWN + 1).collect::<String>();
        let excerpt = [backwards(&shown(&backwards(before))), shown(place), shown(after)];
        SyntaxError {
            line: number,
            column: before.chars().count() + 1,
            message: self.message,
            excerpt,
        }
    }
}
