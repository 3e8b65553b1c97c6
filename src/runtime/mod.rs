//! What any search runs on and within: threads, memory, time and progress.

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
