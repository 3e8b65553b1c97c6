//! Gives all long work its threads, its memory and its time, and reports its progress.
//!
//! Read `limits.rs` first, and then `run.rs`. The folder uses these terms:
//!
//! - [`Limits`] is what the user allows: threads, memory, time, and a flag that cancels the work.
//! - A [`Run`] is one piece of work under those limits. It has a running clock and a memory *budget*.
//! - A [`Lease`] is a number of bytes that count against the budget until the lease is dropped.
//! - A [`Block`] is a large array that holds a lease for its own size.
//! - A [`Workspace`] is scratch memory for one thread, which is reused from one job to the next.
//! - A *job* is a piece of work that one thread does. [`Work`] estimates how long some jobs take.
//! - A *batch* is a list of many input boards that are given to one call.
//! - A [`Stop`] says which limit ended the work early.
//!
//! Everything that calls the operating system is in `system/`.

mod batch;
mod block;
mod budget;
mod limits;
mod progress;
mod run;
mod sizes;
mod stop;
mod system;
mod workspace;

pub use batch::TimeFor;
pub(crate) use block::Block;
pub(crate) use budget::Lease;
pub use limits::Limits;
pub(crate) use limits::limit_methods;
pub use progress::{Place, Progress, Stage};
pub(crate) use run::{Run, pieces};
pub use sizes::{ParseSizeError, parse_memory, parse_shape};
pub use stop::Stop;
pub(crate) use stop::completion;
#[cfg(feature = "check")]
pub(crate) use system::Instant;
pub(crate) use system::Work;
pub use system::{AtomicFile, MemoryBound, ReadOnlyFolder};
pub(crate) use workspace::Workspace;
