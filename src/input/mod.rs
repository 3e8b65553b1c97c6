//! Reading boards as people paste them.
//!
//! ```
//! let input = slidegraph::input::parse("Example 1\n2\n2 2\n4 0\n=> 8\n\na = [[2, 4, 8]]")?;
//! assert_eq!(input.entries[0].board.to_string(), "2 2\n4 0");
//! assert_eq!(input.entries[0].posted_answer, Some(8));
//! assert_eq!(input.entries[1].line, 7);
//! # Ok::<(), slidegraph::input::ReadError>(())
//! ```
//!
//! Text passes through four stages, each in linear time: bytes are decoded; lines are parted from
//! their comments; each line is classified as a row, a literal, an answer or prose; and rows are
//! grouped into boards.

mod assemble;
mod cell;
mod decode;
mod error;
mod lines;
mod literal;
mod prose;
mod row;
mod scanner;
mod sized;
mod unsized_board;

use std::fmt;
use std::io::Read;

use serde::{Deserialize, Serialize};

use crate::board::Board;
pub use error::{ReadError, SyntaxError};
use lines::{Layer, Lines};

/// The most bytes that an input may have: 64 MiB.
pub const MAX_BYTES: u64 = 64 << 20;
/// The most boards that an input may have.
pub const MAX_BOARDS: usize = 1_000_000;

/// Everything that was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// The boards, in order. There is at least one.
    pub entries: Vec<Entry>,
    /// Places that could have been read another way. Show these to the user.
    pub notes: Vec<Note>,
}

/// One board of an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The board.
    pub board: Board,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The answer that the text gives after it, right or wrong.
    pub posted_answer: Option<u64>,
}

/// Which of two possible readings was taken, and how to ask for the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// The line, from 1.
    pub line: usize,
    /// What was decided.
    pub message: String,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// Reads every board from bytes in UTF-8, UTF-16 or CP949.
///
/// # Errors
/// If reading fails, there are more than [`MAX_BYTES`], there is no board, or any board is bad.
pub fn read(source: impl Read) -> Result<Input, ReadError> {
    // One read is then enough for any board of the judge's.
    let mut bytes = Vec::with_capacity(4096);
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(&bytes)?;
    parse_decoded(&decode::decode(&bytes))
}

/// Reads every board from text.
///
/// # Errors
/// If there are more than [`MAX_BYTES`], there is no board, or any board is bad.
pub fn parse(text: &str) -> Result<Input, ReadError> {
    check_size(text.as_bytes())?;
    parse_decoded(text)
}

fn check_size(bytes: &[u8]) -> Result<(), ReadError> {
    if bytes.len() as u64 > MAX_BYTES { Err(ReadError::TooLarge) } else { Ok(()) }
}

fn parse_decoded(text: &str) -> Result<Input, ReadError> {
    let text = decode::normalise(text);
    // Comments are searched for boards only when there is none outside them.
    for layer in [Layer::Live, Layer::Commented] {
        let input =
            assemble::boards(Lines::new(&text, layer)).map_err(|fault| fault.locate(&text))?;
        if !input.entries.is_empty() {
            return Ok(input);
        }
    }
    Err(ReadError::NoBoard)
}
