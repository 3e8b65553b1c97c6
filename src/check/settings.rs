//! [`Check`], the builder that holds the settings of a check. `investigation.rs` runs the check.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::MAX_MOVES;
use super::language::Language;
use crate::board::Board;
use crate::runtime::{Limits, limit_methods};

/// A test of one program. Create a check with [`new`](Self::new) or
/// [`of_source`](Self::of_source), change its settings, and then call [`run`](Self::run).
///
/// The number of threads is also the number of copies of the program that run at the same time.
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

/// The solution to check: either a program that is ready to run, or a source file to build first.
#[derive(Clone, Debug)]
pub(super) enum Submission {
    Program(OsString),
    Source(PathBuf),
}

impl Check {
    /// The largest move limit that a check accepts. Simulating the bugs takes too long above 12 moves.
    pub const MAX_MOVES: u32 = MAX_MOVES;

    /// Creates a check of the executable `program`, with a limit of five moves. The check starts the
    /// program once for each board, without a shell.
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

    /// Creates a check of a source file. The check builds the file as the judge does, and starts
    /// each run in an empty temporary folder.
    pub fn of_source(path: impl Into<PathBuf>) -> Self {
        Self { submission: Submission::Source(path.into()), ..Self::new("") }
    }

    /// Whether the extension of `path` is that of C, C++, Python, Java, Kotlin, Rust, Go or
    /// JavaScript.
    pub fn is_source(path: &Path) -> bool {
        Language::of(path).is_some()
    }

    /// Adds command-line arguments that the program gets in every run.
    pub fn args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Sets the move limit for which the right answers are computed. The default is 5.
    pub fn moves(self, moves: u32) -> Self {
        Self { moves, ..self }
    }

    /// Sets how many boards to try besides the [`cases`](Self::cases). The default is 600, or 200
    /// for Java, Kotlin, Python and JavaScript. Explaining a failure takes more runs.
    pub fn runs(self, runs: usize) -> Self {
        Self { runs: Some(runs), ..self }
    }

    /// Sets the random seed from which the boards are generated. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the time after which one run of the program is killed. The default is the judge's time
    /// limit plus 4 seconds.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Adds boards to try before the generated boards. Each board must follow
    /// [the judge's rules for input](crate::generate::obeys_judge).
    pub fn cases(mut self, cases: impl IntoIterator<Item = Board>) -> Self {
        self.cases.extend(cases);
        self
    }

    limit_methods!();
}
