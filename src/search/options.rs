//! What to search for, and within what limits.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[cfg(doc)]
use super::run::Stop;
use super::run::{Progress, Workers};
use crate::kernel::Backend;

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

type Observer = dyn Fn(&Progress) + Send + Sync;

/// The settings of a search, and the place to start one: [`max_tile`](Self::max_tile),
/// [`solve`](Self::solve), [`stats`](Self::stats) or [`graph`](Self::graph).
///
/// One `Search` serves any number of boards, and keeps its threads between them. Limits apply to
/// each board separately.
///
/// ```
/// use slidegraph::{Board, Search, Symmetry};
///
/// let board = Board::new([[2, 2], [4, 0]])?;
/// let stats = Search::new().moves(2).symmetry(Symmetry::None).stats(&board);
/// assert_eq!(stats.max_tile.value(), 8);
/// # Ok::<(), slidegraph::BoardError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Search {
    pub(crate) moves: Depth,
    pub(crate) symmetry: Symmetry,
    dedup: Dedup,
    pub(super) backend: Backend,
    pub(crate) workers: Arc<Workers>,
    pub(super) memory: Option<u64>,
    pub(super) time_limit: Option<Duration>,
    cancel: Option<Arc<AtomicBool>>,
    pub(super) observer: Option<Arc<Observer>>,
}

impl Search {
    /// Five moves, [`Symmetry::Full`], [`Dedup::Depth`], every core, three quarters of the free
    /// memory and no time limit.
    pub fn new() -> Self {
        Self {
            moves: Depth::Moves(5),
            symmetry: Symmetry::default(),
            dedup: Dedup::default(),
            backend: Backend::default(),
            workers: Arc::new(Workers::new(0)),
            memory: None,
            time_limit: None,
            cancel: None,
            observer: None,
        }
    }

    /// Sets how deep to go: a number of moves, or [`Depth::All`].
    pub fn moves(self, moves: impl Into<Depth>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// Sets which boards are one state. Solutions do not depend on it.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Sets whether a board counts again at a later depth. Solutions do not depend on it.
    pub fn dedup(self, dedup: Dedup) -> Self {
        Self { dedup, ..self }
    }

    /// Chooses the kernel.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Sets the number of threads; 0 means one for each core. Small searches start none, and
    /// results never depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { workers: Arc::new(Workers::new(threads)), ..self }
    }

    /// Stops with [`Stop::Memory`] rather than use more than this many bytes.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Stops with [`Stop::Time`] after this long.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Stops with [`Stop::Cancelled`] soon after anything sets `flag`.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Calls `observer`, on the thread that started the search, after each batch of work: at least
    /// once a depth, and many times a second in a long search.
    pub fn on_progress(self, observer: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub(crate) fn effective_dedup(&self) -> Dedup {
        if self.moves == Depth::All { Dedup::Global } else { self.dedup }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("moves", &self.moves)
            .field("symmetry", &self.symmetry)
            .field("dedup", &self.dedup)
            .field("backend", &self.backend)
            .field("memory", &self.memory)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}
