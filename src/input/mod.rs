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
//! There is one rule: wherever a board could begin, list the readings that fit, and take the only
//! one. If none fits, or several do, that is an error.
//!
//! The text is parted from its comments (`source`) and split once into `tokens`. Those become
//! `lines`: rows of cells, whole boards in `brackets`, and `prose`. `readings` lists what the next
//! lines could be, `choice` takes the only one, and the `reader` goes on from there.

mod brackets;
mod cell;
mod choice;
mod error;
mod line;
mod lines;
mod prose;
mod reader;
mod readings;
mod rectangle;
mod source;
mod tokens;

use std::io::Read;

pub use cell::Cells;
pub use error::{MAX_BYTES, ReadError, SyntaxError, printable};
pub use reader::{Entry, Input, MAX_BOARDS, Reader};

/// Reads every board from bytes in UTF-8, or in UTF-16 with a byte-order mark.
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
