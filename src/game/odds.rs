//! The value of a position, and of each of its moves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::settings::Goal;
use super::terms::Terms;
use crate::board::{Board, Move, MovePath};
use crate::runtime::{Stop, completion};
use crate::space::Depth;

/// What the best play is worth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Odds {
    /// What it makes the most of.
    pub goal: Goal,
    /// How far the values look ahead. If the work was stopped, this is as far as it got.
    pub moves: Depth,
    /// Why the work ended early, if it did.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The value of the start. There is none if a whole game was stopped.
    pub value: Option<f64>,
    /// The first of the best moves from a position, if any is allowed.
    pub best: Option<Move>,
    /// All of them.
    #[serde(default)]
    pub best_moves: MovePath,
    /// The value of each move from a position; `None` if it is not allowed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub options: BTreeMap<Move, Option<f64>>,
    /// With a table: whether it was finished already and held the answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from_table: Option<bool>,
    /// Whether a finished table lacked the start, which was then solved in memory.
    #[serde(skip)]
    pub is_outside_table: bool,
    /// Why no move is to be recommended from a position, if none is.
    #[serde(skip)]
    pub indifference: Option<Indifference>,
    /// The position's locked tiles on an otherwise empty board, if it has any.
    #[serde(skip)]
    pub locked: Option<Board>,
    /// The moves that are not allowed because they would change a locked cell.
    #[serde(skip)]
    pub forbidden_moves: Vec<Move>,
}

/// Why no move is better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Indifference {
    /// No move is allowed.
    NoMove,
    /// The position has its goal already.
    Met,
    /// No play reaches the goal, or scores, in the moves that there are.
    OutOfReach,
    /// Every move that is allowed is worth the same.
    Tie,
}

/// A position's value, and that of each move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// Under the best play.
    pub value: f64,
    /// In the order of [`Move::ALL`]; `None` if the move is not allowed.
    pub options: [Option<f64>; 4],
    /// Whether the position has the goal tile.
    pub is_won: bool,
}

impl Rating {
    /// The moves that no other is better than.
    pub fn best_moves(self) -> impl Iterator<Item = Move> {
        /// Moves that are equally good may differ in their last bits, by the order of their sums.
        const TOLERANCE: f64 = 1e-12;
        let top = self.options.into_iter().flatten().fold(0.0, f64::max);
        let is_best = move |value: f64| top - value <= TOLERANCE * top;
        Move::ALL
            .into_iter()
            .filter(move |&direction| self.options[direction as usize].is_some_and(is_best))
    }

    fn indifference(self) -> Option<Indifference> {
        let allowed = self.options.iter().flatten().count();
        if self.is_won {
            Some(Indifference::Met)
        } else if allowed == 0 {
            Some(Indifference::NoMove)
        } else if self.value == 0.0 {
            Some(Indifference::OutOfReach)
        } else {
            (allowed > 1 && self.best_moves().count() == allowed).then_some(Indifference::Tie)
        }
    }
}

impl Odds {
    /// Odds with no value yet.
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
    pub(super) fn with_locks(self, rules: Terms, position: &Board) -> Self {
        if rules.locked.sum() == 0 {
            return self;
        }
        let forbidden =
            Move::ALL.into_iter().filter(|&direction| rules.is_forbidden(position, direction));
        Self { forbidden_moves: forbidden.collect(), locked: Some(rules.locked), ..self }
    }

    pub(super) fn rated(self, rating: Rating) -> Self {
        Self {
            value: Some(rating.value),
            best: rating.best_moves().next(),
            best_moves: rating.best_moves().collect(),
            options: Move::ALL.into_iter().zip(rating.options).collect(),
            indifference: rating.indifference(),
            ..self
        }
    }
}
