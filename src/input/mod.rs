//! Reads boards from text, in the forms in which people paste and save them.
//!
//! ```
//! let input = slidegraph::input::parse("Example 1\n2\n2 2\n4 0\n=> 8\n\na = [[2, 4, 8]]")?;
//! assert_eq!(input.entries[0].board.to_string(), "2 2\n4 0");
//! assert_eq!(input.entries[0].posted_answer, Some(8));
//! assert_eq!(input.entries[1].line, 7);
//! # Ok::<(), slidegraph::input::ReadError>(())
//! ```
//!
//! A *form* is one way to write a board, such as "a size line and then the rows". A form accepts
//! its part of the text completely or not at all. A board is read only if exactly one form fits.
//! If no form fits, or two forms fit, the result is an error that names the line.
//!
//! These terms are used throughout the folder:
//!
//! | Term | Meaning |
//! | --- | --- |
//! | shape | a board's number of rows and number of columns |
//! | word | a piece of text that stands for one cell, such as `16` or `.` |
//! | row | a line of text in which most words are numbers |
//! | title | a line of any other text, which the reader skips |
//! | paragraph | rows that follow each other with no blank line or title between them |
//! | posted answer | the largest tile that the text claims for a board, as in `=> 16` |
//!
//! Read `forms/mod.rs` first. That file lists the forms and explains how to add one. A text passes
//! through the other files in this order:
//!
//! 1. `reader.rs` decodes the bytes, and `characters.rs` replaces look-alike characters.
//! 2. `comments.rs` replaces the comments with spaces.
//! 3. `scan.rs` goes through the lines, which `lines.rs` classifies, and tries the forms.
//! 4. The forms add their boards to the list in `board_list.rs`.
//! 5. After an error, `advice.rs` looks for options with which the text can be read.

mod advice;
mod answers;
mod board_list;
mod cell;
mod characters;
mod comments;
mod entry;
mod error;
mod error_kind;
mod fault;
mod forms;
mod lines;
mod paragraph;
mod reader;
mod row;
mod scan;
mod titles;

use std::io::Read;

pub use advice::ReadingOptions;
pub use cell::Cells;
pub use entry::{Entry, Input, StoredOptions};
pub use error::{ReadError, SyntaxError, printable};
pub use error_kind::{PossibleReading, ShapeDoubt, SyntaxErrorKind};
pub use reader::Reader;

/// The most bytes that an input may have: 64 MiB.
pub const MAX_BYTES: u64 = 64 << 20;

/// The most boards that an input may have.
pub const MAX_BOARDS: usize = 1_000_000;

/// The most words in one line or one flat list. The limit leaves room for 100,000 boards of 4x4.
const MAX_WORDS: usize = 1 << 21;

/// A board's number of rows and number of columns.
type Shape = (usize, usize);

/// Reads every board from bytes in UTF-8, or in UTF-16 with a byte-order mark.
///
/// # Errors
/// Fails if `source` cannot be read, has more than [`MAX_BYTES`], has no board, or has a bad board.
pub fn read(source: impl Read) -> Result<Input, ReadError> {
    Reader::new().read(source)
}

/// Reads every board from text.
///
/// # Errors
/// Fails if `text` has more than [`MAX_BYTES`], has no board, or has a bad board.
pub fn parse(text: &str) -> Result<Input, ReadError> {
    Reader::new().parse(text)
}
