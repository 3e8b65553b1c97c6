//! Everything that the runtime asks of the operating system.
//!
//! `workers.rs` shares jobs among threads, and is the file to read first. `memory.rs` finds out how
//! much memory the process may use, `pages.rs` maps that memory, and `atomic_file.rs` replaces files.

mod atomic_file;
mod memory;
mod pages;
mod workers;

pub use atomic_file::{AtomicFile, ReadOnlyFolder};
pub use memory::MemoryBound;
pub(super) use memory::allowance;
pub(super) use pages::{HUGE_PAGE, Pages};
/// This is `std::time::Instant`, except in a browser, where it reads the page's clock.
pub(crate) use web_time::Instant;
pub(crate) use workers::Work;
pub(super) use workers::Workers;
