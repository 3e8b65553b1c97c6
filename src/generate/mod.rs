//! Seeded boards that obey the judge's rules.
//!
//! A seed gives the same boards on every platform and in every release, so the order in which this
//! module draws its random numbers must never change.

mod demanding;
mod generator;

pub use demanding::{Demand, DemandError};
pub use generator::{Family, Generator, obeys_judge};
#[cfg(feature = "check")]
pub(crate) use generator::{JUDGE_EXPONENTS, JUDGE_SIDE};
