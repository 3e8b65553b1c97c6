//! How deep to search, and what counts as a state.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How many moves a search may make. It serialises as a number, or `null` for [`Depth::All`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Depth {
    /// At most this many.
    Moves(u32),
    /// Until no new board appears. This implies [`Dedup::Global`].
    All,
}

/// Text that is not a [`Depth`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number of moves from 0 to {}, or `all`", Depth::MAX_PARSED)]
#[non_exhaustive]
pub struct ParseDepthError;

impl Depth {
    /// The most moves that text may ask for.
    pub const MAX_PARSED: u32 = 10_000;

    /// The moves that remain after `made`. No search comes near the number that stands for all.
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

/// Displays as `1 move`, `5 moves` or `any number of moves`.
impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(1) => f.write_str("1 move"),
            Self::Moves(moves) => write!(f, "{moves} moves"),
            Self::All => f.write_str("any number of moves"),
        }
    }
}

/// Which boards count as one state.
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

/// Whether a board that recurs at a later depth counts again.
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
