//! The quantity that the best play maximises.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Tile};

/// The quantity that the best play maximises. In JSON, a goal is `"score"`, `"survive"` or the
/// number on a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    /// The expected number of points that the player gains. Each merge scores the value of the tile
    /// that it makes.
    #[default]
    Score,
    /// The probability that the player can make the requested number of moves.
    Survive,
    /// The probability that the player gets a tile at least this large.
    #[serde(untagged)]
    Tile(Tile),
}

/// The error for a text that does not name a [`Goal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected `score`, `survive`, or a tile such as 512")]
#[non_exhaustive]
pub struct ParseGoalError;

impl FromStr for Goal {
    type Err = ParseGoalError;

    fn from_str(text: &str) -> Result<Self, ParseGoalError> {
        match text {
            "score" => Ok(Self::Score),
            "survive" => Ok(Self::Survive),
            _ => match text.parse().map(Tile::new) {
                Ok(Ok(tile)) if !tile.is_empty() => Ok(Self::Tile(tile)),
                _ => Err(ParseGoalError),
            },
        }
    }
}

impl Goal {
    /// Returns a lower bound on the number of moves that this goal needs from `board`, or `None`
    /// if the board has too few cells ever to make the goal tile. The bound is 0 for a goal that is
    /// not a tile.
    pub fn fewest_moves_from(self, board: &Board) -> Option<u64> {
        let Self::Tile(goal) = self else { return Some(0) };
        if board.sum() >= goal.value() {
            return Some(u64::from(board.max_tile() < goal));
        }
        // Check that the board has enough cells. A move adds at most 4 to the sum of the tiles, so the
        // game must pass through a sum that is 1 to 4 below the goal. For the goal 64, such a sum takes
        // at least four tiles, as in 32 + 16 + 8 + 4. On a board of only four cells, those tiles fill
        // the board and all differ, so the game ends there.
        let tiles_needed = goal.value().ilog2().saturating_sub(2) as usize;
        if tiles_needed >= board.tiles().len() {
            return None;
        }
        Some((goal.value() - board.sum()).div_ceil(4))
    }

    /// Formats a value of this goal for a person to read: as a score or as a percentage, with four
    /// decimals. A probability that is very close to 0 or 1 gets more digits, so that it is not
    /// shown as exactly 0% or 100%.
    pub fn format(self, value: f64) -> String {
        /// The smallest percentage that four decimals can show.
        const LAST_DECIMAL: f64 = 1e-4;
        /// A percentage that is closer than this to 100 differs from 100 only by rounding errors.
        const ROUNDING_ERROR: f64 = 1e-10;
        if self == Self::Score {
            return format!("{value:.4}");
        }
        let percent = 100.0 * value;
        let short_of_100 = 100.0 - percent;
        if percent > 0.0 && percent < LAST_DECIMAL {
            format!("{percent:.2e}%")
        } else if (ROUNDING_ERROR..LAST_DECIMAL).contains(&short_of_100) {
            let decimals = 1 + (-libm::log10(short_of_100)).ceil() as usize;
            format!("{percent:.decimals$}%")
        } else {
            format!("{percent:.4}%")
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
