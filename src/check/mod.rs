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
//!
//! On Unix, a check raises this process's limit of stack to the judge's, for the program to inherit.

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
