//! The settings of a check.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::MAX_MOVES;
use super::language::Language;
use crate::board::Board;
use crate::runtime::{Limits, limit_methods};

/// The settings of a check. Its threads are the copies of the program that run at once.
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    pub(super) submission: Submission,
    pub(super) args: Vec<OsString>,
    pub(super) moves: u32,
    pub(super) runs: Option<usize>,
    pub(super) timeout: Option<Duration>,
    pub(super) seed: u64,
    pub(super) cases: Vec<Board>,
    pub(super) limits: Limits,
}

/// What is checked.
#[derive(Clone, Debug)]
pub(super) enum Submission {
    Program(OsString),
    Source(PathBuf),
}

impl Check {
    /// The most moves for which the faulty rules can be played out in reasonable time.
    pub const MAX_MOVES: u32 = MAX_MOVES;

    /// A check of `program` at five moves. It is run without a shell, once for each board.
    pub fn new(program: impl Into<OsString>) -> Self {
        Self {
            submission: Submission::Program(program.into()),
            args: Vec::new(),
            moves: 5,
            runs: None,
            timeout: None,
            seed: 0,
            cases: Vec::new(),
            limits: Limits::default(),
        }
    }

    /// A check of a source file, which is built as the judge builds it and runs in an empty folder.
    pub fn of_source(path: impl Into<PathBuf>) -> Self {
        Self { submission: Submission::Source(path.into()), ..Self::new("") }
    }

    /// Whether the extension of `path` is that of C, C++, Python, Java, Kotlin, Rust, Go or
    /// JavaScript.
    pub fn is_source(path: &Path) -> bool {
        Language::of(path).is_some()
    }

    /// Adds arguments for the program.
    pub fn args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Sets the number of moves that the program is meant to allow.
    pub fn moves(self, moves: u32) -> Self {
        Self { moves, ..self }
    }

    /// Sets how many boards to try besides the [`cases`](Self::cases). The default is 600, or 200
    /// for Java, Kotlin, Python and JavaScript. Explaining a failure takes more runs.
    pub fn runs(self, runs: usize) -> Self {
        Self { runs: Some(runs), ..self }
    }

    /// Sets which boards are tried.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how long one run may take. The default is 4 s more than the judge allows.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Adds boards to try before any other. They must [obey the judge](crate::generate::obeys_judge).
    pub fn cases(mut self, cases: impl IntoIterator<Item = Board>) -> Self {
        self.cases.extend(cases);
        self
    }

    limit_methods!();
}
