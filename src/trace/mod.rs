//! The plain depth-first search that a student would write, recorded call by call.
//!
//! The rest of the library searches layer by layer and is built for speed. This search is built to be
//! read and to be watched. A [`Tracer`] switches each of its techniques on or off, and a [`Trace`]
//! holds every call that the search made. A trace can be [exported](crate::export::Export) like any
//! other graph.
//!
//! ```
//! use slidegraph::Board;
//! use slidegraph::trace::{CallOutcome, Tracer};
//!
//! let trace = Tracer::new().moves(2).trace(&Board::new([[2, 2], [4, 0]])?);
//! assert_eq!((trace.summary().calls, trace.summary().max_tile.value()), (7, 8));
//! assert_eq!(trace.call(4).unwrap().outcome, CallOutcome::Hit { same_as: 3 });
//! # Ok::<(), slidegraph::BoardError>(())
//! ```
//!
//! - A *call* is one run of the recursive function, on one board. Calls are numbered from 0 in the
//!   order in which they are made.
//! - The *transposition table* is a hash map of the states that have been searched. It is also known
//!   as a visited set. A call whose state is already in the table is a *hit*.
//! - A *bound* is a tile that a board cannot exceed in the moves that are left. A call whose bound is
//!   no larger than the best tile found so far is *cut*.

// Read `search.rs` first. It holds the whole algorithm.

mod calls;
mod compare;
mod recorder;
mod search;
mod tracer;

pub use calls::{Call, CallOutcome, Trace, TraceSummary};
pub use compare::{Comparison, Technique};
pub use tracer::{Prune, Tracer};
