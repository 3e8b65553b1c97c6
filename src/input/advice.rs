//! Finds the options with which a refused text can be read.
//!
//! A message must never advise an option that does not help. This file therefore guesses options
//! from the error, reads the text again with each guess, and keeps only the guesses that succeed.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Shape;
use super::cell::{self, Cells};
use super::entry::Input;
use super::error::{ReadError, SyntaxError};
use super::error_kind::{SyntaxErrorKind, shape_name};
use super::lines::nth_line;
use super::reader::Reader;
use super::row::{Separator, TextRow};

/// To find options that help with an error, the reader reads the text again at most this many
/// times.
const MOST_TRIES: usize = 24;
/// An error lists at most this many sets of options.
const MOST_READINGS: usize = 4;
/// No 4x4 game makes a tile above 2^17, so a larger number is unlikely to be an exponent.
const LARGEST_LIKELY_EXPONENT: u64 = 17;

/// Options to add to a [`Reader`] so that it can read a text that it refused.
///
/// The options serialise as an object of strings, such as `{"size":"4x4","cells":"hex"}`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadingOptions {
    /// The rows and the columns for [`Reader::size`].
    pub size: Option<Shape>,
    /// The value for [`Reader::cells`].
    pub cells: Option<Cells>,
    /// The first and the last column for [`Reader::columns`].
    pub columns: Option<(usize, usize)>,
}

impl ReadingOptions {
    /// Returns the name and the value of each option that is set, such as `("size", "4x4")`.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let mut settings = Vec::new();
        if let Some(shape) = self.size {
            settings.push(("size", shape_name(shape)));
        }
        if let Some(cells) = self.cells {
            settings.push(("cells", format!("{cells:?}").to_lowercase()));
        }
        if let Some((first, last)) = self.columns {
            settings.push(("columns", format!("{first}-{last}")));
        }
        settings
    }

    /// Returns `reader` with these options set.
    pub fn apply(&self, mut reader: Reader) -> Reader {
        reader.size = self.size.or(reader.size);
        reader.cells = self.cells.unwrap_or(reader.cells);
        reader.columns = self.columns.or(reader.columns);
        reader
    }
}

/// Writes the options as `size to 4x4 and cells to hex`.
impl fmt::Display for ReadingOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings = self.settings().into_iter();
        let phrases: Vec<_> = settings.map(|(name, value)| format!("{name} to {value}")).collect();
        f.write_str(&phrases.join(" and "))
    }
}

impl Serialize for ReadingOptions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.settings())
    }
}

/// Returns the smallest sets of options with which `parse` can read `text`. `error` is the error
/// that `parse` gave for `reader`.
///
/// The search is breadth-first. It tries single options first. If a try fails with another error,
/// that error suggests a second option for the next round.
pub(super) fn working_options(
    reader: Reader,
    error: &SyntaxError,
    text: &str,
    parse: impl Fn(Reader) -> Result<Input, ReadError>,
) -> Vec<ReadingOptions> {
    let mut tried = Vec::new();
    let mut working = Vec::new();
    let mut round = guesses(reader, ReadingOptions::default(), error, text);
    while working.is_empty() && !round.is_empty() {
        let mut next_round = Vec::new();
        for options in round {
            if tried.len() == MOST_TRIES || working.len() == MOST_READINGS {
                return working;
            }
            if tried.contains(&options) {
                continue;
            }
            tried.push(options);
            match parse(options.apply(reader)) {
                Ok(_) => working.push(options),
                Err(ReadError::Syntax(error)) => {
                    next_round.extend(guesses(reader, options, &error, text));
                }
                Err(_) => {}
            }
        }
        round = next_round;
    }
    working
}

/// Returns sets of options that may avoid `error`. `added` holds the options that were guessed in
/// earlier rounds. Each returned set has those options and one more.
fn guesses(
    reader: Reader,
    added: ReadingOptions,
    error: &SyntaxError,
    text: &str,
) -> Vec<ReadingOptions> {
    let reader = added.apply(reader);
    let mut guesses = Vec::new();
    if added.size.is_none() {
        for size in likely_sizes(&error.kind) {
            guesses.push(ReadingOptions { size: Some(size), ..added });
        }
    }
    if reader.cells == Cells::Tiles {
        for cells in likely_cells(error) {
            guesses.push(ReadingOptions { cells: Some(cells), ..added });
        }
    }
    if reader.columns.is_none() {
        for columns in likely_columns(reader, nth_line(text, error.line)) {
            guesses.push(ReadingOptions { columns: Some(columns), ..added });
        }
    }
    guesses
}

fn likely_sizes(kind: &SyntaxErrorKind) -> Vec<Shape> {
    match kind {
        SyntaxErrorKind::Ambiguous { choices } => {
            choices.iter().map(|choice| choice.shape).collect()
        }
        SyntaxErrorKind::UnclearShape { shape, .. } => vec![*shape],
        SyntaxErrorKind::WrongShape { found, .. } => vec![*found],
        SyntaxErrorKind::LostZeros => vec![(4, 4)],
        _ => Vec::new(),
    }
}

fn likely_cells(error: &SyntaxError) -> Vec<Cells> {
    let mut kinds = Vec::new();
    let word = error.token.trim_end_matches('…');
    let value = cell::value(word);
    if error.kind == SyntaxErrorKind::BadCell
        && value.is_some_and(|value| value <= LARGEST_LIKELY_EXPONENT)
    {
        kinds.push(Cells::Exponents);
    }
    let is_bad_number = matches!(error.kind, SyntaxErrorKind::BadCell | SyntaxErrorKind::BadSide);
    if is_bad_number && word.len() > 2 && cell::hex_digits(word).is_some() {
        kinds.push(Cells::Hex);
    }
    kinds
}

/// Treats `line` as a line of a table, and returns each range of columns that could hold a board.
fn likely_columns(reader: Reader, line: &str) -> Vec<(usize, usize)> {
    /// A line with more columns than this is assumed not to come from the log of a game.
    const MOST_COLUMNS: usize = 2048;
    let row = TextRow::split(line, 0);
    let count = match reader.size {
        Some((rows, cols)) => rows * cols,
        // Without a size, a long line of numbers and spaces is more likely a row of a large board.
        None if row.separator == Separator::Space => return Vec::new(),
        None if row.cells.len() >= 16 => 16,
        None => 9,
    };
    if row.cells.len() > MOST_COLUMNS || row.cells.len() <= count {
        return Vec::new();
    }
    let mut ranges = Vec::new();
    for (index, words) in row.cells.windows(count).enumerate() {
        if words.iter().all(|word| could_be_tile_or_exponent(word, reader)) {
            ranges.push((index + 1, index + count));
        }
    }
    ranges
}

fn could_be_tile_or_exponent(word: &str, reader: Reader) -> bool {
    cell::tile(word, reader.cells, reader.largest_tile).is_some()
        || cell::value(word).is_some_and(|value| value <= LARGEST_LIKELY_EXPONENT)
}
