//! Finding a small board on which a program gives the wrong answer, and saying why.
//!
//! ```no_run
//! use slidegraph::check::Check;
//!
//! let report = Check::new("./a.out").moves(10).run()?;
//! if let Some(failure) = report.failure {
//!     println!("{}\nexpected {}, got {}", failure.board, failure.expected, failure.actual);
//! }
//! # Ok::<(), slidegraph::check::CheckError>(())
//! ```

mod build;
mod diagnosis;
mod investigation;
mod models;
mod plan;
mod program;
mod report;
mod shrink;
mod suite;
mod trials;

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{fmt, io};

use crate::board::Board;
use crate::generate::obeys_judge;
use crate::runtime::Stop;
use crate::space::Search;
pub use build::{Build, BuildError};
use program::Program;
pub use report::{
    CloseMistake, Explanation, Failure, Hint, LineExample, Mistake, Report, Stage, Tried, Verdict,
};
pub use suite::{Case, suite};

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
    /// More moves were asked for than [`Check::MAX_MOVES`].
    #[error("a check takes 0 to {} moves", Check::MAX_MOVES)]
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

type Observer = dyn Fn(Stage, usize) + Send + Sync;

/// The settings of a check.
#[derive(Clone)]
#[must_use]
pub struct Check {
    program: Program,
    moves: u32,
    runs: usize,
    seed: u64,
    cases: Vec<Board>,
    search: Search,
    observer: Option<Arc<Observer>>,
}

impl Check {
    /// The most moves for which the faulty rules can be played out in reasonable time.
    pub const MAX_MOVES: u32 = 12;
    /// How many boards are tried unless [`runs`](Self::runs) says otherwise.
    pub const DEFAULT_RUNS: usize = 600;
    /// How long one run may take unless [`timeout`](Self::timeout) says otherwise.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);

    /// A check of `program` at five moves. It is run without a shell, once for each board.
    pub fn new(program: impl Into<OsString>) -> Self {
        let program =
            Program { name: program.into(), args: Vec::new(), timeout: Self::DEFAULT_TIMEOUT };
        Self {
            program,
            moves: 5,
            runs: Self::DEFAULT_RUNS,
            seed: 0,
            cases: Vec::new(),
            search: Search::new(),
            observer: None,
        }
    }

    /// Adds arguments for the program.
    pub fn args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.program.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Sets the number of moves that the program is meant to allow.
    pub fn moves(self, moves: u32) -> Self {
        Self { moves, ..self }
    }

    /// Sets how many boards to try besides the [`cases`](Self::cases). Shrinking takes more runs.
    pub fn runs(self, runs: usize) -> Self {
        Self { runs, ..self }
    }

    /// Sets which boards are tried.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how long one run may take.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.program.timeout = timeout;
        self
    }

    /// Adds boards to try before any other. They must [obey the judge](obeys_judge).
    pub fn cases(mut self, cases: impl IntoIterator<Item = Board>) -> Self {
        self.cases.extend(cases);
        self
    }

    /// Sets how many copies of the program run at once; 0 means one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { search: self.search.threads(threads), ..self }
    }

    /// Ends the check, and the program, soon after anything sets `flag`.
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { search: self.search.cancel_on(flag), ..self }
    }

    /// Calls `observer` now and then with what is being done and the number of runs so far.
    pub fn on_progress(self, observer: impl Fn(Stage, usize) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Runs the check. For a program that always behaves the same, so does this.
    ///
    /// # Errors
    /// If the settings are impossible, the program cannot be run, or the check is cancelled before
    /// it has found anything.
    pub fn run(&self) -> Result<Report, CheckError> {
        if self.moves > Self::MAX_MOVES {
            return Err(CheckError::TooManyMoves);
        }
        if let Some(index) = self.cases.iter().position(|case| !obeys_judge(case)) {
            return Err(CheckError::UnfairCase(index));
        }
        investigation::run(self)
    }
}

impl fmt::Debug for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { program, moves, runs, seed, .. } = self;
        let mut fields = f.debug_struct("Check");
        fields
            .field("program", program)
            .field("moves", moves)
            .field("runs", runs)
            .field("seed", seed);
        fields.finish_non_exhaustive()
    }
}
