//! The result that describes the value of a start and recommends a move.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::goal::Goal;
use super::rating::Rating;
use super::rules::Rules;
use crate::board::{Board, Move, MovePath};
use crate::runtime::{Stop, completion};
use crate::space::Depth;

/// The value of a start if the player always makes the best move, and the value of each first move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Odds {
    /// The quantity that the values measure, and that the best play maximises.
    pub goal: Goal,
    /// How many moves the values look ahead. If the work was stopped, this may be fewer moves than
    /// the caller asked for.
    pub moves: Depth,
    /// The reason why the work ended early, or `None` if the work finished.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The value of the start. It is `None` if the work was stopped before any value was known.
    pub value: Option<f64>,
    /// The first move in `best_moves`. It is `None` for a new game, and if no move is allowed.
    pub best: Option<Move>,
    /// Every move that has the highest value, in the order up, down, left, right.
    #[serde(default)]
    pub best_moves: MovePath,
    /// The value of each move, or `None` for a move that is not allowed. The map is empty for a new
    /// game.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<Move, Option<f64>>,
    /// Whether the answer was looked up in a table that was finished before this call. It is `None`
    /// if the game has no table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_table: Option<bool>,
    /// True if the table does not hold the start board. That board was then solved in memory.
    #[serde(skip)]
    pub is_outside_table: bool,
    /// The reason why no move is better than the others, or `None` if a move can be recommended.
    #[serde(skip)]
    pub indifference: Option<Indifference>,
    /// The position's locked tiles on an otherwise empty board, if the position has locked tiles.
    #[serde(skip)]
    pub locked: Option<Board>,
    /// The moves that are not allowed because they would change a locked cell.
    #[serde(skip)]
    pub forbidden_moves: Vec<Move>,
}

/// The reason why no move from a position is better than the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Indifference {
    /// No move is allowed.
    NoMove,
    /// The position already has the goal tile.
    Met,
    /// Every move has the value 0: no sequence of the remaining moves reaches the goal or scores.
    OutOfReach,
    /// Several moves are allowed, and they all have the same value.
    Tie,
}

impl Indifference {
    /// Returns the reason why no move in `rating` is better than the others, if there is a reason.
    fn of(rating: Rating) -> Option<Self> {
        let allowed_moves = rating.options.iter().flatten().count();
        if rating.is_won {
            Some(Self::Met)
        } else if allowed_moves == 0 {
            Some(Self::NoMove)
        } else if rating.value == 0.0 {
            Some(Self::OutOfReach)
        } else if allowed_moves > 1 && rating.best_moves().count() == allowed_moves {
            Some(Self::Tie)
        } else {
            None
        }
    }
}

impl Odds {
    /// Returns odds that have no value and no moves yet.
    pub(super) fn unknown(goal: Goal, moves: Depth, stopped: Option<Stop>) -> Self {
        Self {
            goal,
            moves,
            stopped,
            value: None,
            best: None,
            best_moves: MovePath::default(),
            options: BTreeMap::new(),
            from_table: None,
            is_outside_table: false,
            indifference: None,
            locked: None,
            forbidden_moves: Vec::new(),
        }
    }

    /// Adds the locked tiles of `position`, and the moves that those tiles forbid. The `rules` must
    /// have their locked tiles where `position` has them.
    pub(super) fn with_locks(self, rules: Rules, position: &Board) -> Self {
        if !rules.has_locks() {
            return self;
        }
        let forbidden =
            Move::ALL.into_iter().filter(|&direction| rules.is_forbidden(position, direction));
        Self { forbidden_moves: forbidden.collect(), locked: Some(rules.locked), ..self }
    }

    /// Fills in the value and the moves from `rating`.
    pub(super) fn rated(self, rating: Rating) -> Self {
        Self {
            value: Some(rating.value),
            best: rating.best_moves().next(),
            best_moves: rating.best_moves().collect(),
            options: Move::ALL.into_iter().zip(rating.options).collect(),
            indifference: Indifference::of(rating),
            ..self
        }
    }
}
