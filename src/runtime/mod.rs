//! What any search runs on and within: threads, memory, time and progress. This knows no game.

mod block;
mod budget;
mod limits;
mod observer;
mod pages;
mod run;
mod stop;
mod system;
mod workers;
mod workspace;

pub(crate) use block::Block;
pub(crate) use budget::Lease;
pub use limits::Limits;
pub(crate) use observer::Observer;
pub(crate) use run::{Run, pieces};
pub use stop::Stop;
pub(crate) use stop::completion;
pub use system::MemoryBound;
pub(crate) use workspace::Workspace;
