//! The settings that say how deep a search goes, and which boards count as one state.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The limit on the number of moves in a search. It serialises as a number, or as `null` for
/// [`Depth::All`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Depth {
    /// A path may have at most this number of moves.
    Moves(u32),
    /// The search continues until it finds no new board. This implies [`Dedup::Global`].
    All,
}

/// The error for text that is not a valid [`Depth`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number of moves from 0 to {}, or `all`", Depth::MAX_PARSED)]
#[non_exhaustive]
pub struct ParseDepthError;

impl Depth {
    /// The largest number of moves that is accepted when a depth is parsed from text.
    pub const MAX_PARSED: u32 = 10_000;

    /// Returns how many moves are left after `made` moves. For [`Depth::All`] the result is always
    /// `u32::MAX`, which is far deeper than any search can go.
    pub(crate) fn left_after(self, made: u32) -> u32 {
        match self {
            Self::Moves(moves) => moves.saturating_sub(made),
            Self::All => u32::MAX,
        }
    }
}

impl From<u32> for Depth {
    fn from(moves: u32) -> Self {
        Self::Moves(moves)
    }
}

impl FromStr for Depth {
    type Err = ParseDepthError;

    fn from_str(text: &str) -> Result<Self, ParseDepthError> {
        match text.parse() {
            Ok(moves @ ..=Self::MAX_PARSED) => Ok(Self::Moves(moves)),
            _ if text.eq_ignore_ascii_case("all") => Ok(Self::All),
            _ => Err(ParseDepthError),
        }
    }
}

/// A depth displays as `1 move`, `5 moves` or `any number of moves`.
impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(1) => f.write_str("1 move"),
            Self::Moves(moves) => write!(f, "{moves} moves"),
            Self::All => f.write_str("any number of moves"),
        }
    }
}

/// Decides whether a board's rotations and reflections count as the same state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Symmetry {
    /// A board, its rotations and its mirror images are one state
    #[default]
    Full,
    /// Only equal boards are one state
    None,
}

/// Decides which paths lead to the same state when they reach the same board (deduplication).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Dedup {
    /// A board is a state at each depth at which it occurs
    #[default]
    Depth,
    /// A board is a state only at its least depth
    Global,
    /// Each path is a state of its own: the tree that a brute force searches
    None,
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Dedup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
