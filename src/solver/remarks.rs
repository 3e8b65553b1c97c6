//! What is worth saying beside an answer.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::board::{Board, Tile};
use crate::space::{Depth, Search};

/// A posted answer that is wrong. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Dispute {
    /// What was posted.
    pub posted: u64,
    /// The moves that were allowed.
    pub moves: Depth,
    /// The right answer for those.
    pub answer: Tile,
    /// The numbers of moves, up to 11, for which the posted answer is right.
    pub right_for: Option<RangeInclusive<u32>>,
}

/// Why no move improves on a start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standstill {
    /// No move changes the board.
    Stuck,
    /// No number of moves makes a larger tile.
    Final,
    /// More moves may make one. This many do, if that was quick to find.
    OutOfMoves(Option<u32>),
}

impl Search {
    /// Compares the answer that was `posted` for `board` with the right `answer`.
    pub fn dispute(&self, board: &Board, posted: u64, answer: Tile) -> Option<Dispute> {
        (posted != answer.value()).then(|| {
            let right_for = Tile::new(posted).ok().and_then(|posted| self.right_for(board, posted));
            Dispute { posted, moves: self.moves, answer, right_for }
        })
    }

    fn right_for(&self, board: &Board, posted: Tile) -> Option<RangeInclusive<u32>> {
        /// This covers both judges, and being off by one.
        const MOST_MOVES: u32 = 11;
        let search = self.clone().moves(MOST_MOVES);
        let first_path =
            |target| Some(search.solve_to(board, target)).filter(|path| path.stopped.is_none());
        let first = first_path(posted).filter(|path| path.replay.max_tile() == posted)?;
        let next = first_path(posted.doubled())?;
        let last = if next.reached == Some(true) {
            next.replay.path().len() as u32 - 1
        } else {
            MOST_MOVES
        };
        Some(first.replay.path().len() as u32..=last)
    }

    /// Why no path of this search improves on `board`, given that none does.
    pub fn standstill(&self, board: &Board) -> Standstill {
        /// Looking further is a courtesy, so it must cost little. A limit of memory, unlike one of
        /// time, ends it at the same place on every machine.
        const MEMORY: u64 = 256 << 10;
        if board.is_stuck() {
            return Standstill::Stuck;
        }
        if self.moves == Depth::All {
            return Standstill::Final;
        }
        let doubled = board.max_tile().doubled();
        let further =
            Self::new().moves(Depth::All).threads(1).memory(MEMORY).solve_to(board, doubled);
        if further.upper_bound < doubled {
            return Standstill::Final;
        }
        let is_reached = further.reached == Some(true);
        Standstill::OutOfMoves(is_reached.then(|| further.replay.path().len() as u32))
    }
}

impl fmt::Display for Dispute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { posted, moves, answer, right_for } = self;
        write!(f, "the posted answer {posted} is wrong for {moves}, where it is {answer}")?;
        match right_for.clone().map(RangeInclusive::into_inner) {
            Some((first, last)) if first == last => {
                write!(f, "; it is right for {}", Depth::Moves(first))
            }
            Some((first, last)) => write!(f, "; it is right for {first} to {last} moves"),
            None => Ok(()),
        }
    }
}
