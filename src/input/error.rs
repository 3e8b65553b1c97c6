//! Saying where a text is wrong.

use std::{fmt, io};

use unicode_width::UnicodeWidthStr;

use super::source::split_line;
use crate::remedy::Remedy;
use crate::runtime::Stop;

/// The most bytes that an input may have: 64 MiB.
pub const MAX_BYTES: u64 = 64 << 20;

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
    /// The size given to a reader is not that of a board.
    #[error("a board has 1 to 32 rows and 1 to 32 columns")]
    Size,
    /// Not even one board fits the memory.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// Something in the text is wrong.
    #[error(transparent)]
    Syntax(Box<SyntaxError>),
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
    /// The option that may settle it.
    pub remedy: Option<Remedy>,
    /// The line, and below it a mark under the place.
    pub excerpt: String,
}

impl std::error::Error for SyntaxError {}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)?;
        if let Some(remedy) = &self.remedy {
            write!(f, "; {remedy}")?;
        }
        write!(f, "\n{}", self.excerpt)
    }
}

/// A mistake whose line and column have not been worked out yet.
#[derive(Debug)]
pub(super) struct Fault<'t> {
    /// A slice of the text being read.
    pub(super) place: &'t str,
    pub(super) message: String,
    pub(super) remedy: Option<Remedy>,
}

pub(super) type Parsed<'t, T> = Result<T, Fault<'t>>;

/// So many characters on each side of a place fit a terminal's line.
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

impl<'t> Fault<'t> {
    pub(super) fn at(place: &'t str, message: impl Into<String>) -> Self {
        Self { place, message: message.into(), remedy: None }
    }

    pub(super) fn locate(self, text: &str) -> ReadError {
        let offset_of = |slice: &str| slice.as_ptr().addr() - text.as_ptr().addr();
        let mut number = 1;
        let (mut line, mut rest) = split_line(text);
        while offset_of(line) + line.len() < offset_of(self.place) {
            number += 1;
            (line, rest) = split_line(rest);
        }
        let (before, from_place) = line.split_at(offset_of(self.place) - offset_of(line));
        let (place, after) = from_place.split_at(self.place.len());
        let column = before.chars().count() + 1;

        let backwards = |text: &str| text.chars().rev().take(MOST_SHOWN + 1).collect::<String>();
        let [before, place, after] =
            [backwards(&shown(&backwards(before))), shown(place), shown(after)];
        let margin = " ".repeat(number.to_string().len());
        let mark = " ".repeat(before.width()) + &"^".repeat(place.width().max(1));
        let excerpt = format!("  {number} | {before}{place}{after}\n  {margin} | {mark}");
        let Self { message, remedy, .. } = self;
        ReadError::Syntax(Box::new(SyntaxError { line: number, column, message, remedy, excerpt }))
    }
}
