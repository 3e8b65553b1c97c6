//! The known mistakes, each as one or more sets of faulty rules that can be played out.

mod searches;
mod simulated_bug;
mod slides;
mod wording;

pub(super) use searches::max_tile_without;
pub(super) use simulated_bug::SimulatedBug;
