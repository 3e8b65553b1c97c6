//! The errors that prevent a check from giving a verdict.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use crate::runtime::Stop;

/// The largest move limit that a check accepts. Simulating the bugs takes too long above 12 moves.
pub(super) const MAX_MOVES: u32 = 12;

/// An error that prevents a check from giving a verdict, or a test suite from being generated.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// The program could not be started, or waiting for the program failed.
    #[error("cannot run {program:?}: {source}")]
    Run {
        /// The name or path of the program.
        program: OsString,
        /// The error that the operating system reported.
        source: io::Error,
    },
    /// The source file could not be read or compiled.
    #[error("cannot build {}: {why}", .path.display())]
    Build {
        /// The path of the source file.
        path: PathBuf,
        /// The reason, such as a missing compiler or the compiler's error messages.
        why: String,
    },
    /// The move limit is greater than [`Check::MAX_MOVES`](super::Check::MAX_MOVES).
    #[error("the move limit of a check or a test suite must be a number from 0 to {MAX_MOVES}")]
    TooManyMoves,
    /// A board in [`Check::cases`](super::Check::cases) breaks the judge's rules for input. The
    /// value is the index of that board, counted from 0.
    #[error("case {} is not a board that the judge could give", .0 + 1)]
    UnfairCase(usize),
    /// The check was stopped before any failure was found.
    #[error("{stopped} after {runs} runs, with no failure so far")]
    Stopped {
        /// The limit or the cancellation that stopped the check.
        stopped: Stop,
        /// The number of boards that had been tried.
        runs: usize,
    },
}
