//! The boards found so far, within the limits.

use super::error::{Parsed, fault};
use super::{Entry, MAX_BOARDS};
use crate::board::{Board, Tile};
use crate::runtime::{Lease, Limits, Run};

pub(super) struct Found {
    pub(super) entries: Vec<Entry>,
    /// Only the system's limits apply, so that too many boards are an error and not an abort.
    lease: Lease,
}

impl Found {
    pub(super) fn new() -> Self {
        Self { entries: Vec::new(), lease: Run::start(&Limits::new()).lease() }
    }

    /// Adds a board that starts at `place`, if there is room.
    pub(super) fn push<'t>(&mut self, board: Board, line: usize, place: &'t str) -> Parsed<'t, ()> {
        if board.sum() > Tile::MAX.value() {
            return fault(place, "the tiles of a board add up to at most 2^50");
        }
        // The list doubles as it grows, and each board is an allocation of its own.
        let bytes = 3 * size_of::<Entry>() + board.tiles().len() + 24;
        let cause = if self.entries.len() == MAX_BOARDS {
            format!("more than {MAX_BOARDS} boards")
        } else if self.lease.grow(bytes).is_err() {
            format!("there is no memory for more than {} boards", self.entries.len())
        } else {
            self.entries.push(Entry { board, line, posted_answer: None });
            return Ok(());
        };
        fault(place, cause + "; split the input into several files")
    }
}
