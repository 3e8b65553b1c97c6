//! The list that collects the boards while a text is read. The list checks each cell and each
//! limit.

use super::cell::{self, Cells};
use super::entry::{Entry, Input, StoredOptions};
use super::error::shortened;
use super::error_kind::SyntaxErrorKind;
use super::fault::{Fault, Halt, Parsed, fail};
use super::reader::Reader;
use super::{MAX_BOARDS, Shape};
use crate::board::{Board, Tile};
use crate::runtime::{Lease, Stop};

/// The first few boards do not count against the memory limit, so that a short text is always read.
const FREE_BOARDS: usize = 4;
/// A text may give at most this many different answers for one board.
pub(super) const MOST_ANSWERS: usize = 8;

/// The boards that have been read so far, and the facts that the text states about all of them.
pub(super) struct BoardList<'t> {
    pub(super) options: Reader,
    entries: Vec<Entry>,
    /// The memory that the entries take, counted against the memory limit.
    lease: Lease,
    /// The number of boards that the first line announces, and the word that spells this number.
    pub(super) announced_count: Option<(u64, &'t str)>,
    /// The options of an exported graph, and the bracket that opens the graph.
    pub(super) stored: Option<(StoredOptions, &'t str)>,
}

impl<'t> BoardList<'t> {
    pub(super) fn new(options: Reader, lease: Lease) -> Self {
        Self { options, entries: Vec::new(), lease, announced_count: None, stored: None }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Returns whether no board in the list starts on a line before `line`.
    pub(super) fn has_none_before(&self, line: usize) -> bool {
        self.entries.first().is_none_or(|first| first.line >= line)
    }

    pub(super) fn board(&self, index: usize) -> &Board {
        &self.entries[index].board
    }

    pub(super) fn shape(&self, index: usize) -> Shape {
        (self.board(index).rows(), self.board(index).cols())
    }

    /// Adds the board whose cells are `words`, in reading order, with `cols` cells in each row.
    /// `line` is the line on which the board starts.
    pub(super) fn push(&mut self, words: &[&'t str], cols: usize, line: usize) -> Parsed<'t, ()> {
        if cols > Board::MAX_SIDE {
            return fail(words[Board::MAX_SIDE], SyntaxErrorKind::BoardTooLarge);
        }
        if let Some(word) = words.get(Board::MAX_SIDE * cols) {
            return fail(word, SyntaxErrorKind::BoardTooLarge);
        }
        let mut tiles = Vec::with_capacity(words.len());
        for (index, word) in words.iter().enumerate() {
            match self.tile(word) {
                Some(tile) => tiles.push(tile),
                None => return Err(self.bad_cell_in_board(words, cols, index).into()),
            }
        }
        self.push_board(Board::from_tiles(cols, tiles), words[0], line)
    }

    /// Adds `board`, which starts on `line`. An error about the whole board points at `place`.
    pub(super) fn push_board(
        &mut self,
        board: Board,
        place: &'t str,
        line: usize,
    ) -> Parsed<'t, ()> {
        self.check_shape((board.rows(), board.cols()), place)?;
        if board.sum() > Tile::MAX.value() {
            return fail(place, SyntaxErrorKind::SumTooLarge);
        }
        if self.len() == MAX_BOARDS {
            return fail(place, SyntaxErrorKind::TooManyBoards);
        }
        let entry = Entry { line, ..board.into() };
        if self.len() >= FREE_BOARDS && self.lease.grow(leased_bytes(&entry)).is_err() {
            return Err(Halt::OutOfMemory);
        }
        self.entries.push(entry);
        Ok(())
    }

    /// Removes all boards except the first `len`.
    pub(super) fn truncate(&mut self, len: usize) {
        let first_leased = len.max(FREE_BOARDS);
        if first_leased < self.entries.len() {
            self.lease.shrink(self.entries[first_leased..].iter().map(leased_bytes).sum());
        }
        self.entries.truncate(len);
    }

    /// Fails if the user gave a size and `shape` differs from that size.
    pub(super) fn check_shape(&self, shape: Shape, place: &'t str) -> Parsed<'t, ()> {
        match self.options.size {
            Some(wanted) if wanted != shape => {
                fail(place, SyntaxErrorKind::WrongShape { found: shape, wanted })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn tile(&self, word: &str) -> Option<Tile> {
        cell::tile(word, self.options.cells, self.options.largest_tile)
    }

    /// Fails at the first of `words` that is not a tile.
    pub(super) fn check_cells(&self, words: &[&'t str]) -> Parsed<'t, ()> {
        match words.iter().find(|word| self.tile(word).is_none()) {
            Some(word) => fail(word, self.bad_cell_kind()),
            None => Ok(()),
        }
    }

    /// Adds the board whose cells are `words`, which all stand on line `line`. Fails if the words are
    /// only dashes, because tables draw such a line under their header.
    pub(super) fn push_line(
        &mut self,
        words: &[&'t str],
        cols: usize,
        line: usize,
    ) -> Parsed<'t, ()> {
        if words.len() > 1 && words.iter().all(|word| word.starts_with('-')) {
            return fail(words[0], self.bad_cell_kind());
        }
        self.push(words, cols, line)
    }

    fn bad_cell_kind(&self) -> SyntaxErrorKind {
        match self.options.cells {
            Cells::Tiles => SyntaxErrorKind::BadCell,
            Cells::Exponents => SyntaxErrorKind::BadExponent,
            Cells::Hex => SyntaxErrorKind::BadHexDigit,
        }
    }

    /// Returns the fault for the bad cell `words[index]`. The fault carries all words of the board,
    /// so that a front end can show the board with the bad cell marked.
    fn bad_cell_in_board(&self, words: &[&'t str], cols: usize, index: usize) -> Fault<'t> {
        let rows = words.chunks(cols).map(|row| row.iter().map(|word| shortened(word)).collect());
        let board = Some((rows.collect(), (index / cols, index % cols)));
        Fault { place: words[index], kind: self.bad_cell_kind(), board }
    }

    /// Records that the text, at `place`, gives `answer` for the board at `index`.
    pub(super) fn add_answer(
        &mut self,
        index: usize,
        answer: u64,
        place: &'t str,
    ) -> Parsed<'t, ()> {
        let entry = &mut self.entries[index];
        let others: Box<[u64]> = entry.posted_answers().filter(|&other| other != answer).collect();
        if others.len() == MOST_ANSWERS {
            return fail(place, SyntaxErrorKind::TooManyAnswers);
        }
        entry.earlier_answers = others;
        entry.posted_answer = Some(answer);
        Ok(())
    }

    pub(super) fn into_input(self, stopped: Option<Stop>) -> Input {
        Input { entries: self.entries, stopped, stored: self.stored.map(|(options, _)| options) }
    }
}

/// Returns the bytes that `entry` counts against the memory limit. The list doubles its capacity
/// when it grows, so each entry also pays for one unused slot.
fn leased_bytes(entry: &Entry) -> usize {
    entry.memory_used() + size_of::<Entry>()
}
