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
//! Text passes through these steps, each in linear time:
//!
//! 1. Bytes are decoded (`decode`), and lines parted from their comments (`lines`).
//! 2. The frame is stripped: bars, rules and brackets around rows, and the numbers of a table's rows
//!    and columns (`frame`).
//! 3. The cells are read (`cell`, `row`, `literal`), and other lines found to be answers or titles
//!    (`prose`). The `scanner` does this a few lines ahead.
//! 4. The shape is settled (`assemble`): by a size line (`sized`), by a size that was given
//!    (`given_size`), or by the rows themselves (`unsized_board`).

mod assemble;
mod cell;
mod decode;
mod error;
mod found;
mod frame;
mod given_size;
mod lines;
mod literal;
mod options;
mod prose;
mod row;
mod saved_game;
mod scanner;
mod sized;
mod unsized_board;

use std::fmt;
use std::io::Read;

use serde::{Deserialize, Serialize};

use crate::board::Board;
#[cfg(feature = "check")]
pub(crate) use decode::decode;
pub use error::{ReadError, SyntaxError, printable};
use lines::{Layer, Lines};
pub use options::{Cells, Reader};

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

/// A board that came from no text, and so has the line 0.
impl From<Board> for Entry {
    fn from(board: Board) -> Self {
        Self { board, line: 0, posted_answer: None }
    }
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
    Reader::new().read(source)
}

/// Reads every board from text.
///
/// # Errors
/// If there are more than [`MAX_BYTES`], there is no board, or any board is bad.
pub fn parse(text: &str) -> Result<Input, ReadError> {
    Reader::new().parse(text)
}

impl Reader {
    /// As [`read`].
    ///
    /// # Errors
    /// As [`read`], or if the size that was set is not that of a board.
    pub fn read(self, source: impl Read) -> Result<Input, ReadError> {
        // One read is then enough for any board of the judge's.
        let mut bytes = Vec::with_capacity(4096);
        source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        check_size(&bytes)?;
        bytes.shrink_to_fit();
        self.parse_decoded(&decode::decode(&bytes))
    }

    /// As [`parse`].
    ///
    /// # Errors
    /// As [`parse`], or if the size that was set is not that of a board.
    pub fn parse(self, text: &str) -> Result<Input, ReadError> {
        check_size(text.as_bytes())?;
        self.parse_decoded(text)
    }

    fn parse_decoded(self, text: &str) -> Result<Input, ReadError> {
        if self
            .size
            .is_some_and(|(rows, cols)| rows.min(cols) == 0 || rows.max(cols) > Board::MAX_SIDE)
        {
            return Err(ReadError::Size);
        }
        let text = decode::normalise(text);
        if let Some(entries) = saved_game::boards(&text) {
            return Ok(Input { entries, notes: Vec::new() });
        }
        // Comments are searched for boards only when there is none outside them.
        let layers = [Layer::Live, Layer::Commented].into_iter();
        for layer in layers.filter(|&layer| layer == Layer::Live || lines::may_have_comments(&text))
        {
            let input = assemble::boards(&Lines::new(&text, layer), self)
                .map_err(|fault| fault.locate(&text))?;
            if !input.entries.is_empty() {
                return Ok(input);
            }
        }
        Err(ReadError::NoBoard)
    }
}

fn check_size(bytes: &[u8]) -> Result<(), ReadError> {
    if bytes.len() as u64 > MAX_BYTES { Err(ReadError::TooLarge) } else { Ok(()) }
}
