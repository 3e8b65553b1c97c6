//! Explanations for two surprising results: an expected answer that is wrong, and a board on which
//! no move makes a larger tile.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::solution::solve_to;
use crate::board::{Board, Tile};
use crate::space::{Depth, Search};

/// Describes an expected answer that was posted with a board, but is wrong. It displays as a
/// sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Dispute {
    /// The wrong answer that was posted.
    pub posted: u64,
    /// The move limit of the search.
    pub moves: Depth,
    /// The correct answer for that move limit.
    pub answer: Tile,
    /// The move limits for which the posted answer would be correct, if there are any. Only limits
    /// of up to 11 moves are tried.
    pub right_for: Option<RangeInclusive<u32>>,
}

/// The reason why no path within the move limit makes a larger tile than the start board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Standstill {
    /// No move changes the board.
    Stuck,
    /// Moves change the board, but no number of moves makes a larger tile.
    Final,
    /// A higher move limit may make a larger tile. The value is the number of moves needed, if a
    /// quick search found it.
    OutOfMoves(Option<u32>),
}

/// Implements [`Search::dispute`].
pub(crate) fn dispute(
    search: &Search,
    board: &Board,
    posted: u64,
    answer: Tile,
) -> Option<Dispute> {
    if posted == answer.value() {
        return None;
    }
    let right_for =
        Tile::new(posted).ok().and_then(|posted| move_limits_that_give(search, board, posted));
    Some(Dispute { posted, moves: search.moves, answer, right_for })
}

/// Returns the range of move limits for which the largest tile that `board` can reach is exactly
/// `tile`. Returns `None` if there is no such limit, or if the search is stopped.
fn move_limits_that_give(
    search: &Search,
    board: &Board,
    tile: Tile,
) -> Option<RangeInclusive<u32>> {
    /// The highest move limit that is tried. The two judge problems allow 5 and 10 moves, and 11
    /// also covers a program that makes one move too many.
    const MOST_MOVES: u32 = 11;
    let search = search.clone().moves(MOST_MOVES);
    let to_tile = solve_to(&search, board, tile);
    if to_tile.stopped.is_some() || to_tile.replay.max_tile() != tile {
        return None;
    }
    let to_next_tile = solve_to(&search, board, tile.doubled());
    if to_next_tile.stopped.is_some() {
        return None;
    }
    let highest_limit = if to_next_tile.reached == Some(true) {
        to_next_tile.replay.path().len() as u32 - 1
    } else {
        MOST_MOVES
    };
    Some(to_tile.replay.path().len() as u32..=highest_limit)
}

/// Implements [`Search::standstill`].
pub(crate) fn standstill(search: &Search, board: &Board) -> Standstill {
    /// The most bytes that `deeper_search` may use. That search only adds a remark to the answer, so it
    /// must be cheap. It is limited by memory and not by time, so that every machine gives the same
    /// remark.
    const MEMORY: u64 = 256 << 10;
    if board.is_stuck() {
        return Standstill::Stuck;
    }
    if search.moves == Depth::All {
        return Standstill::Final;
    }
    let doubled = board.max_tile().doubled();
    let deeper_search = Search::new().moves(Depth::All).threads(1).memory(MEMORY);
    let solution = solve_to(&deeper_search, board, doubled);
    if solution.upper_bound < doubled {
        Standstill::Final
    } else if solution.reached == Some(true) {
        Standstill::OutOfMoves(Some(solution.replay.path().len() as u32))
    } else {
        Standstill::OutOfMoves(None)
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
