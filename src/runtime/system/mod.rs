//! All that a search asks of the operating system: the clock, memory and threads.

mod atomic_file;
mod memory;
mod pages;
mod workers;

pub use atomic_file::{AtomicFile, ReadOnlyFolder};
pub use memory::MemoryBound;
pub(super) use memory::allowance;
pub(super) use pages::{HUGE_PAGE, Pages};
/// The standard clock, or in a browser the page's.
pub(crate) use web_time::Instant;
pub(crate) use workers::Work;
pub(super) use workers::Workers;
