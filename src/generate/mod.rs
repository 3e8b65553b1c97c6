//! Makes random boards from a seed, and searches for boards with special properties.
//!
//! [`Generator`] makes the random boards. A seed gives the same boards on every platform and in every
//! release, so the order in which `generator.rs` draws its random numbers must never change.
//!
//! [`Demand`] searches for a board whose optimal path is long, and [`most_states`] for a board that
//! has many states. Both use the hill climb in `climb.rs`.

mod climb;
mod generator;
mod most_states;
mod needs_moves;
mod studies;

pub(crate) use generator::check_size;
pub use generator::{Family, Generator, obeys_judge};
#[cfg(feature = "check")]
pub(crate) use generator::{JUDGE_EXPONENTS, JUDGE_SIDE};
pub use most_states::{RichBoard, most_states};
pub use needs_moves::{Demand, DemandError};
pub(crate) use studies::study_each;
