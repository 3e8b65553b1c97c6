//! Tests a solution of the puzzle, finds a small board on which it fails, and explains the failure.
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
//!
//! On Unix, a check raises the stack limit of the calling process to the judge's 512 MB. The
//! program under test inherits that limit.
//!
//! # Terms
//! - The *judge* is the online judge that set the puzzle as problems BOJ 12100 and BOJ 12094.
//! - The *program* is the user's solution. A *run* starts the program once, on one board.
//! - *Shrinking* replaces a failing board with simpler boards on which the program also fails.
//! - A *simulated bug* is a wrong solution that the library can compute itself.
//! - A *distinguishing board* for a simulated bug is a board on which that bug gives a wrong answer.
//! - A [`Mistake`] is the name under which the report shows a simulated bug that fits the program.
//! - A [`Clue`] is a board that resembles the failing board, but on which the program is right.
//! - A [`Hint`] is a problem outside the rules of the game, such as extra output or slowness.
//!
//! # Source files
//! Read `investigation.rs` first. It calls these steps in order:
//!
//! 1. `build.rs` compiles the source file with the commands in `language.rs`.
//! 2. `find.rs` tries the boards that `plan.rs` chooses. `runner.rs` runs the program on them.
//! 3. `hints.rs` looks for a problem with the program's input or output.
//! 4. `diagnosis.rs` compares the program's answers with the simulated bugs in `bugs/`.
//! 5. `shrink.rs` supplies simpler boards, and `clues.rs` looks for clues.
//!
//! The result is the [`Report`] of `report.rs`, which `text/` puts into words. `suite.rs` uses the
//! same simulated bugs to generate test cases for a judge.

mod bugs;
mod build;
mod child;
mod clues;
mod coverage;
mod diagnosis;
mod encoding;
mod error;
mod find;
mod hints;
mod input_file;
mod investigation;
mod java;
mod language;
mod mistake;
mod plan;
mod program;
mod report;
mod runner;
mod settings;
mod shrink;
mod stack_trace;
mod suite;
mod text;

pub use error::CheckError;
pub use mistake::{Explanation, LineExample, Mistake};
pub use report::{Clue, ClueKind, Failure, Hint, Miss, Report, SourceLine, Tried, Usage, Verdict};
pub use settings::Check;
pub use suite::Case;
pub use text::{Lang, Panel, Passage};
