//! Why a check could not be made.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use crate::runtime::Stop;

/// The most moves for which the faulty rules can be played out in reasonable time.
pub(super) const MAX_MOVES: u32 = 12;

/// Why a check could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The program could not be started or waited for.
    #[error("cannot run {program:?}: {source}")]
    Run {
        /// The program's name.
        program: OsString,
        /// What the system said.
        source: io::Error,
    },
    /// The source could not be built.
    #[error("cannot build {}: {why}", .path.display())]
    Build {
        /// The source.
        path: PathBuf,
        /// What is missing, or what the compiler said.
        why: String,
    },
    /// More moves were asked for than [`Check::MAX_MOVES`](super::Check::MAX_MOVES).
    #[error("a check or a suite takes 0 to {MAX_MOVES} moves")]
    TooManyMoves,
    /// One of the given cases is not a board that the judge could give. This is its index.
    #[error("case {} is not a board that the judge could give", .0 + 1)]
    UnfairCase(usize),
    /// The check was stopped before any failure was found.
    #[error("{stopped} after {runs} runs, none of them wrong")]
    Stopped {
        /// What stopped it.
        stopped: Stop,
        /// How many boards had been tried.
        runs: usize,
    },
}
