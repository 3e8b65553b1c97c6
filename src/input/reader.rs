//! Taking one board after another, wherever exactly one reading fits.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::cell::{self, Cells};
use super::choice::only_reading;
use super::error::{Fault, MAX_BYTES, Parsed, ReadError};
use super::line::{Content, Line, Prose};
use super::lines::{Layer, Lines};
use super::readings::{Ahead, Layout, Reading};
use super::rectangle::Options;
use super::source::normalise;
use crate::board::{Board, Tile};
use crate::runtime::{Lease, Limits, Run, Stop};

/// The most boards that an input may have.
pub const MAX_BOARDS: usize = 1_000_000;
/// The lines that readings may need: two boards of 32 x 32 with a cell on each, and their sizes.
const LOOKAHEAD: usize = 2 * 1024 + 8;

/// Everything that was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// The boards, in order. There is at least one.
    pub entries: Vec<Entry>,
    /// Why the rest of the text was not read, if it was not.
    pub stopped: Option<Stop>,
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

impl Entry {
    /// The bytes that it takes, with what the allocator adds.
    pub fn memory_used(&self) -> usize {
        size_of::<Self>() + self.board.tiles().len().next_multiple_of(16) + 16
    }
}

/// A board that came from no text, and so has the line 0.
impl From<Board> for Entry {
    fn from(board: Board) -> Self {
        Self { board, line: 0, posted_answer: None }
    }
}

/// A way to read boards, for text that could be read in more than one.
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
    options: Options,
    memory: Option<u64>,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// Takes numbers for tiles, and each board's size from the text.
    pub fn new() -> Self {
        let options = Options { size: None, cells: Cells::Tiles, largest: Tile::MAX_START };
        Self { options, memory: None }
    }

    /// Keeps only the readings whose boards have this shape. Cells with no size line are then
    /// taken so many at a time.
    pub fn size(mut self, rows: usize, cols: usize) -> Self {
        self.options.size = Some((rows, cols));
        self
    }

    /// Also takes the tiles above 2^40 that merging can make, for a board that is not a start.
    pub fn merged_tiles(mut self) -> Self {
        self.options.largest = Tile::MAX;
        self
    }

    /// Sets what the numbers stand for.
    pub fn cells(mut self, cells: Cells) -> Self {
        self.options.cells = cells;
        self
    }

    /// Stops after the boards that fit this many bytes.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Reads every board from bytes in UTF-8, or in UTF-16 with a byte-order mark. A title in
    /// another encoding is still only a title.
    ///
    /// # Errors
    /// If reading fails, or as [`parse`](Self::parse).
    pub fn read(self, mut source: impl Read) -> Result<Input, ReadError> {
        /// The bytes, their text and its plain form are all held, and each can be three times the last.
        const HELD_PER_BYTE: usize = 5;
        const STRETCH: usize = 16 << 10;
        let run = self.run();
        let mut bytes = Vec::with_capacity(STRETCH);
        let mut is_cut = false;
        while !is_cut && source.by_ref().take(STRETCH as u64).read_to_end(&mut bytes)? == STRETCH {
            if bytes.len() as u64 > MAX_BYTES {
                return Err(ReadError::TooLarge);
            }
            is_cut = !run.has_room_for(HELD_PER_BYTE * bytes.len());
        }
        self.parse_within(&encoding_rs::UTF_8.decode(&bytes).0, is_cut, &run)
    }

    /// Reads every board from text.
    ///
    /// # Errors
    /// If there are more than [`MAX_BYTES`], there is no board, any board is bad, or the size that
    /// was set is not that of a board.
    pub fn parse(self, text: &str) -> Result<Input, ReadError> {
        self.parse_within(text, false, &self.run())
    }

    fn run(self) -> Run {
        let mut limits = Limits::default();
        limits.memory = self.memory;
        Run::start(&limits)
    }

    fn parse_within(self, text: &str, is_cut: bool, run: &Run) -> Result<Input, ReadError> {
        let sides = self.options.size.map_or([1, 1], <[usize; 2]>::from);
        if !sides.iter().all(|side| (1..=Board::MAX_SIDE).contains(side)) {
            return Err(ReadError::Size);
        }
        if text.len() as u64 > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        let text = normalise(text);
        let mut lease = run.lease();
        // A short text is granted under any limit, so that a limit is the search's to report.
        if text.len() > LOOKAHEAD {
            lease.grow(text.len())?;
        }
        let read = |layer| Pass::new(&text, layer, self.options, run).read(is_cut);
        let (mut input, has_comments) = read(Layer::Live).map_err(|fault| fault.locate(&text))?;
        if has_comments && input.stopped.is_none() {
            match read(Layer::Comments) {
                commented if input.entries.is_empty() => {
                    input = commented.map_err(|fault| fault.locate(&text))?.0;
                }
                Ok((commented, _)) => refuse_both(&input, &commented, &text)?,
                // Comments may say anything.
                Err(_) => {}
            }
        }
        match (input.entries.is_empty(), input.stopped) {
            (true, Some(stop)) => Err(stop.into()),
            (true, None) => Err(ReadError::NoBoard),
            (false, _) => Ok(input),
        }
    }
}

/// A board in a comment may be the one that is meant, or one that was put aside.
fn refuse_both(live: &Input, commented: &Input, text: &str) -> Result<(), ReadError> {
    let Some(entry) = commented.entries.iter().find(|entry| entry.board.rows() > 1) else {
        return Ok(());
    };
    let message = format!(
        "there is a board in this comment, and one outside comments on line {}; delete one, or take \
         this one out of its comment",
        live.entries[0].line
    );
    Err(Fault::at(text.lines().nth(entry.line - 1).unwrap_or(&text[..0]), message).locate(text))
}

/// One pass over a layer of the text.
struct Pass<'t> {
    lines: Lines<'t>,
    options: Options,
    entries: Vec<Entry>,
    lease: Lease,
    last: Option<Layout>,
    is_touching: bool,
    /// The line before, if it is a title, and whether the last title announced answers.
    title: Option<Prose>,
    is_under_heading: bool,
    /// Numbers that stood alone on their lines since the last board.
    answers: Vec<&'t str>,
    /// The number of cases that the text begins with, and where.
    count: Option<(u64, &'t str)>,
}

impl<'t> Pass<'t> {
    fn new(text: &'t str, layer: Layer, options: Options, run: &Run) -> Self {
        Self {
            lines: Lines::new(text, layer, options),
            options,
            entries: Vec::new(),
            lease: run.lease(),
            last: None,
            is_touching: false,
            title: None,
            is_under_heading: false,
            answers: Vec::new(),
            count: None,
        }
    }

    /// Also says whether there are comments that could hold a board. If the text `is_cut`, no board
    /// is taken whose reading could depend on what came after.
    fn read(mut self, is_cut: bool) -> Parsed<'t, (Input, bool)> {
        if !is_cut
            && let Some(entry) = as_the_judge_gives(self.lines.ahead(LOOKAHEAD)?, self.options)
        {
            return Ok((Input { entries: vec![entry], stopped: None }, self.lines.has_comments));
        }
        let mut stopped = None;
        while stopped.is_none() {
            let is_over = self.lines.ahead(LOOKAHEAD).map(<[_]>::is_empty);
            if is_cut && self.lines.has_ended {
                stopped = Some(Stop::Memory);
            } else if is_over? {
                self.give_answers()?;
                self.check_count()?;
                break;
            } else {
                let before = self.entries.len();
                self.step()?;
                // The list doubles as it grows.
                let bytes = self.entries[before..]
                    .iter()
                    .map(|entry| entry.memory_used() + size_of::<Entry>());
                stopped = self.lease.grow(bytes.sum()).err().filter(|_| before > 0);
            }
        }
        Ok((Input { entries: self.entries, stopped }, self.lines.has_comments))
    }

    /// Reads one line that is no board, or one reading.
    fn step(&mut self) -> Parsed<'t, ()> {
        let ahead = Ahead {
            lines: self.lines.ahead(LOOKAHEAD)?,
            options: self.options,
            last: self.last,
            is_touching: std::mem::take(&mut self.is_touching),
            title_width: self.title.take().map_or(0, |title| title.width),
        };
        let line = &ahead.lines[0];
        let place = line.place;
        match line.content {
            Content::Blank => {}
            Content::Prose(prose) => {
                self.title = Some(prose);
                self.is_under_heading = prose.heads_answers || !self.answers.is_empty();
            }
            Content::Answer(answer) => {
                if let Some(entry) = self.entries.last_mut() {
                    entry.posted_answer = Some(answer);
                }
            }
            Content::Row(_) | Content::Nested(_) => match only_reading(ahead) {
                // Under `Output`, the numbers 1 and 2 are two answers and not a board.
                Ok(reading)
                    if !(self.is_under_heading
                        && reading.size() == (1, 1)
                        && self.last.is_some()) =>
                {
                    return self.take(reading, place);
                }
                _ if line.is_blank() => {}
                outcome => match bare_answer(ahead).filter(|_| !self.entries.is_empty()) {
                    Some(word) => self.answers.push(word),
                    None => return self.take(outcome?, place),
                },
            },
        }
        self.lines.skip(1);
        Ok(())
    }

    fn take(&mut self, reading: Reading, place: &'t str) -> Parsed<'t, ()> {
        self.give_answers()?;
        if self.entries.len() + reading.boards.len() > MAX_BOARDS {
            let message =
                format!("more than {MAX_BOARDS} boards; split the input into several files");
            return Err(Fault::at(place, message));
        }
        if let Layout::Counted(count) = reading.layout {
            self.count = Some((count, place));
        }
        let boards = reading.boards.into_iter();
        self.entries.extend(boards.map(|(line, board)| Entry { board, line, posted_answer: None }));
        self.lines.skip(reading.len);
        self.last = Some(reading.layout);
        self.is_touching = reading.layout != Layout::Nested;
        self.is_under_heading = false;
        Ok(())
    }

    /// A run of bare numbers answers as many of the last boards. Without a heading, a number that
    /// cannot be its board's answer is more likely the size of a board that is missing.
    fn give_answers(&mut self) -> Parsed<'t, ()> {
        let mut entries = self.entries.iter_mut().rev();
        for word in self.answers.drain(..).rev() {
            let tile = cell::value(word).and_then(|value| Tile::new(value).ok());
            let fits =
                |entry: &&mut Entry| self.is_under_heading || tile >= Some(entry.board.max_tile());
            let message = "no board follows this number; if it is an answer, write `=>` before it";
            entries.next().filter(fits).ok_or_else(|| Fault::at(word, message))?.posted_answer =
                cell::value(word);
        }
        Ok(())
    }

    fn check_count(&self) -> Parsed<'t, ()> {
        match self.count {
            Some((count, place)) if count != self.entries.len() as u64 => Err(Fault::at(
                place,
                format!("this announces {count} boards, but {} follow", self.entries.len()),
            )),
            _ => Ok(()),
        }
    }
}

/// The board, if the whole text is a size and its tiles in any white space.
fn as_the_judge_gives(lines: &[Line], options: Options) -> Option<Entry> {
    let mut words: Vec<&str> = Vec::new();
    for line in lines.iter().filter(|line| !matches!(line.content, Content::Blank)) {
        let is_plain =
            line.place.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
        words.extend(line.row().filter(|_| is_plain)?.cells.iter().filter(|cell| !cell.is_empty()));
    }
    let (size, cells) =
        words.split_first().filter(|_| lines.len() < LOOKAHEAD && options.cells != Cells::Hex)?;
    let side = cell::value(size)
        .filter(|&side| side > 0 && side.checked_pow(2) == Some(cells.len() as u64))?;
    let line = lines.iter().find(|line| !line.is_blank())?.number;
    Some(Entry { board: options.board(cells, side as usize).ok()?, line, posted_answer: None })
}

/// The number on the next line, if it stands alone and no row follows that could be its board's.
fn bare_answer<'t>(ahead: Ahead<'_, 't>) -> Option<&'t str> {
    let next = ahead.lines.get(1).and_then(Line::filled_row);
    let is_alone = next.is_none_or(|row| row.filled.len() == 1);
    ahead.lines[0].lone_word().filter(|word| is_alone && cell::value(word).is_some())
}
