//! The public [`Reader`], which turns bytes into text and text into boards within a memory limit.

use std::borrow::Cow;
use std::io::Read;
use std::ops::RangeInclusive;

use super::board_list::BoardList;
use super::cell::{self, Cells};
use super::entry::Input;
use super::error::ReadError;
use super::error_kind::SyntaxErrorKind;
use super::fault::Fault;
use super::lines::{LineCursor, nth_line};
use super::{MAX_BYTES, Shape, advice, characters, comments, scan};
use crate::board::{Board, Tile};
use crate::runtime::{Lease, Limits, Run, Stop};

/// A text of at most this many bytes does not count against the memory limit. Even under a very
/// small limit, a command can then read its board and show partial results.
const SHORT_TEXT_BYTES: usize = 8 << 10;

/// Reads boards from text. Its options settle a text that could be read in more than one way.
///
/// ```
/// use slidegraph::input::{Cells, Reader};
///
/// let input = Reader::new().size(2, 2).cells(Cells::Exponents).parse("1 0 2 3  0 0 1 1")?;
/// assert_eq!(input.entries[0].board.to_string(), "2 0\n4 8");
/// # Ok::<(), slidegraph::input::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Reader {
    pub(super) size: Option<Shape>,
    pub(super) cells: Cells,
    /// The range of table columns that hold the board's cells, as `(first, last)`, counted from 1.
    pub(super) columns: Option<(usize, usize)>,
    pub(super) largest_tile: Tile,
    memory: Option<u64>,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// Makes a reader that takes the numbers as tile values, and each board's size from the text.
    pub fn new() -> Self {
        Self {
            size: None,
            cells: Cells::Tiles,
            columns: None,
            largest_tile: Tile::MAX_START,
            memory: None,
        }
    }

    /// Accepts only boards of this shape. Cells that have no size line are then divided into boards
    /// of this shape.
    pub fn size(self, rows: usize, cols: usize) -> Self {
        Self { size: Some((rows, cols)), ..self }
    }

    /// Reads the text as a table with one board on each line, and takes the cells from these
    /// columns. Columns are counted from 1. The boards are square unless [`size`](Self::size) is set.
    ///
    /// ```
    /// let log = "step,a,b,c,d,move\n1,2,2,4,0,left";
    /// let input = slidegraph::input::Reader::new().columns(2..=5).parse(log)?;
    /// assert_eq!(input.entries[0].board.to_string(), "2 2\n4 0");
    /// # Ok::<(), slidegraph::input::ReadError>(())
    /// ```
    pub fn columns(self, columns: RangeInclusive<usize>) -> Self {
        Self { columns: Some(columns.into_inner()), ..self }
    }

    /// Also accepts tiles above 2^40. A start board cannot hold such tiles, but merges can make them.
    pub fn merged_tiles(self) -> Self {
        Self { largest_tile: Tile::MAX, ..self }
    }

    /// Sets what the numbers in the text stand for.
    pub fn cells(self, cells: Cells) -> Self {
        Self { cells, ..self }
    }

    /// Limits the memory for the text and its boards, in bytes. At the limit, the reader returns
    /// the boards that it has read, and sets [`Input::stopped`].
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Reads the text of a single cell, such as `16`, `1k` or `.`. Returns `None` if the text is
    /// not a tile. An empty text is an empty cell.
    pub fn tile(self, word: &str) -> Option<Tile> {
        cell::tile(characters::normalise(word).trim(), self.cells, self.largest_tile)
    }

    /// Reads every board from bytes in UTF-8, or in UTF-16 with a byte-order mark. Titles in
    /// another encoding do no harm, because the reader skips titles.
    ///
    /// # Errors
    /// Fails if `source` cannot be read, and for the same reasons as [`parse`](Self::parse).
    pub fn read(self, source: impl Read) -> Result<Input, ReadError> {
        let run = self.start_run();
        let (bytes, is_cut) = read_bytes(source, &run)?;
        let mut text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        drop(bytes);
        text.shrink_to_fit();
        self.parse_with_advice(&text, is_cut, &run)
    }

    /// Reads every board from text.
    ///
    /// # Errors
    /// Fails if `text` has more than [`MAX_BYTES`], has no board, or has a bad board. Also fails if
    /// the reader's size or columns cannot describe a board.
    pub fn parse(self, text: &str) -> Result<Input, ReadError> {
        if text.len() as u64 > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        self.parse_with_advice(text, false, &self.start_run())
    }

    fn start_run(self) -> Run {
        let mut limits = Limits::default();
        limits.memory = self.memory;
        Run::start(&limits)
    }

    /// Reads the boards in `text`. After a syntax error, adds to the error the options with which
    /// the text can be read. `is_cut` means that the end of the text did not fit in memory.
    fn parse_with_advice(self, text: &str, is_cut: bool, run: &Run) -> Result<Input, ReadError> {
        let _original_lease = lease_for_copy(text, run)?;
        let _plain_lease =
            if characters::is_plain(text) { run.lease() } else { lease_for_copy(text, run)? };
        let text = characters::normalise(text);
        let parse = |reader: Self| reader.parse_plain_text(&text, is_cut, run);
        match parse(self) {
            Err(ReadError::Syntax(mut error)) => {
                let readings = advice::working_options(self, &error, &text, parse);
                error.set_readings(readings);
                Err(ReadError::Syntax(error))
            }
            result => result,
        }
    }

    /// Reads the boards outside the comments of `text`. If there are none, reads the boards inside
    /// the comments.
    fn parse_plain_text(self, text: &str, is_cut: bool, run: &Run) -> Result<Input, ReadError> {
        self.check_options()?;
        if let Some(offset) = text.find('\0') {
            let fault = Fault::new(&text[offset..=offset], SyntaxErrorKind::NulCharacter);
            return Err(fault.locate(text, text));
        }
        let found = comments::survey(text);
        let _copy_lease = if found.has_any { lease_for_copy(text, run)? } else { run.lease() };
        let outside = if found.has_any { comments::outside(text).into() } else { Cow::from(text) };
        let mut input = self.parse_part(&outside, text, is_cut, run)?;
        drop(outside);

        if found.has_digits && input.stopped.is_none() {
            let commented = self.parse_part(&comments::inside(text), text, is_cut, run);
            if input.entries.is_empty() {
                input = commented?;
            } else if let Ok(commented) = commented {
                // An error inside the comments is ignored here, because comments may hold any text.
                refuse_board_in_comment(&input, &commented, text)?;
            }
        }
        match input.stopped {
            _ if !input.entries.is_empty() => Ok(input),
            Some(stop) => Err(stop.into()),
            None => Err(ReadError::NoBoard),
        }
    }

    /// Reads the boards in `part`, which is a copy of `whole` in which either the comments or all
    /// other text became spaces. An error quotes its line from `whole`.
    fn parse_part(
        self,
        part: &str,
        whole: &str,
        is_cut: bool,
        run: &Run,
    ) -> Result<Input, ReadError> {
        let cursor = LineCursor::new(part, self.cells, is_cut);
        scan::read_all(cursor, BoardList::new(self, run.lease()))
            .map_err(|fault| fault.locate(part, whole))
    }

    fn check_options(self) -> Result<(), ReadError> {
        let is_side = |side| (1..=Board::MAX_SIDE).contains(&side);
        if self.size.is_some_and(|(rows, cols)| !is_side(rows) || !is_side(cols)) {
            return Err(ReadError::Size);
        }
        if self.columns.is_some() && self.shape_of_columns().is_none() {
            return Err(ReadError::Columns);
        }
        Ok(())
    }

    /// Returns the shape of the board that the chosen table columns hold. Returns `None` if no
    /// columns are chosen, or if their number does not fit a board.
    pub(super) fn shape_of_columns(self) -> Option<Shape> {
        let (first, last) = self.columns?;
        if first == 0 || last < first {
            return None;
        }
        let count = last - first + 1;
        let (rows, cols) = self.size.unwrap_or((count.isqrt(), count.isqrt()));
        (rows * cols == count && rows <= Board::MAX_SIDE).then_some((rows, cols))
    }
}

/// Reads `source` to its end, or until more bytes would not fit the memory limit. The returned flag
/// is true if the memory limit ended the reading.
fn read_bytes(mut source: impl Read, run: &Run) -> Result<(Vec<u8>, bool), ReadError> {
    const CHUNK_BYTES: usize = 16 << 10;
    /// Each byte of an ASCII text needs this much memory: the byte, its copy without comments, and
    /// some room for the boards.
    const MEMORY_PER_ASCII_BYTE: usize = 3;
    /// Each byte of any other text needs this much memory. Decoding can turn one byte into three,
    /// and the decoded text is copied once more to replace look-alike characters.
    const MEMORY_PER_OTHER_BYTE: usize = 7;
    let mut bytes = Vec::with_capacity(CHUNK_BYTES);
    let mut memory_per_byte = MEMORY_PER_ASCII_BYTE;
    loop {
        let count = source.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        let chunk_start = bytes.len() - count;
        if !bytes[chunk_start..].is_ascii() {
            memory_per_byte = MEMORY_PER_OTHER_BYTE;
        }
        if chunk_start > 0 && !run.has_room_for(memory_per_byte * bytes.len()) {
            bytes.truncate(chunk_start);
            bytes.shrink_to_fit();
            return Ok((bytes, true));
        }
        if count < CHUNK_BYTES {
            return Ok((bytes, false));
        }
    }
}

/// Counts one copy of `text` against the memory limit.
fn lease_for_copy(text: &str, run: &Run) -> Result<Lease, Stop> {
    if text.len() <= SHORT_TEXT_BYTES { Ok(run.lease()) } else { run.lease_of(text.len()) }
}

/// Fails if the comments hold a board although there is also a board outside them. The reader
/// cannot know which board the user means. A single row in a comment does not count as a board.
fn refuse_board_in_comment(outside: &Input, inside: &Input, text: &str) -> Result<(), ReadError> {
    let Some(entry) = inside.entries.iter().find(|entry| entry.board.rows() > 1) else {
        return Ok(());
    };
    let kind = SyntaxErrorKind::BoardInComment { other_line: outside.entries[0].line };
    Err(Fault::new(nth_line(text, entry.line), kind).locate(text, text))
}
