//! The result of reading a text: its boards, and what the text says about them.

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::runtime::Stop;
use crate::space::{Dedup, Depth, Symmetry};

/// Everything that was read from one text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// The boards, in the order of the text. A reader returns at least one board.
    pub entries: Vec<Entry>,
    /// The limit that ended the reading early, or `None` if the whole text was read.
    pub stopped: Option<Stop>,
    /// The search options in the text, if the text is a graph that was exported as JSON.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stored: Option<StoredOptions>,
}

/// The search options with which an exported graph was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StoredOptions {
    /// The most moves that the search made.
    pub moves: Depth,
    /// Whether the rotations and reflections of a board were one state.
    pub symmetry: Symmetry,
    /// Whether the search merged equal boards within each depth, across all depths, or not at all.
    pub dedup: Dedup,
}

/// One board of an input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The board.
    pub board: Board,
    /// The line of the text on which the board starts, counted from 1.
    pub line: usize,
    /// The answer that the text gives after the board. The answer may be wrong. If the text gives
    /// several answers, this field holds the last, and [`Entry::posted_answers`] returns them all.
    pub posted_answer: Option<u64>,
    /// The other answers that the text gives for the board, before `posted_answer`.
    #[serde(default, skip_serializing_if = "<[u64]>::is_empty")]
    pub(super) earlier_answers: Box<[u64]>,
}

impl Entry {
    /// Returns each distinct answer that the text gives for the board. A forum post often gives
    /// two: the right answer, and the output of the poster's program.
    pub fn posted_answers(&self) -> impl Iterator<Item = u64> + '_ {
        self.earlier_answers.iter().copied().chain(self.posted_answer)
    }

    /// Returns the bytes of memory that the entry takes, including the allocator's overhead.
    pub fn memory_used(&self) -> usize {
        size_of::<Self>() + self.board.tiles().len().next_multiple_of(16) + 16
    }
}

/// Makes an entry for a board that did not come from a text. The entry's line is 0.
impl From<Board> for Entry {
    fn from(board: Board) -> Self {
        Self { board, line: 0, posted_answer: None, earlier_answers: Box::default() }
    }
}

impl AsRef<Board> for Entry {
    fn as_ref(&self) -> &Board {
        &self.board
    }
}
