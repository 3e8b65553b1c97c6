//! Folds over the layers that the walker passes: counts of states and of paths.

mod counter;
mod stats;
mod study;

pub use stats::{LayerDetail, LayerStats, Stats};
pub use study::Study;
