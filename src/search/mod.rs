//! Searching: the layered explorer, and the counter and the solver that are built on it.

mod explorer;
mod options;
mod run;
mod solver;
mod stats;

pub(crate) use explorer::{Edge, Explorer};
pub use options::{Dedup, Depth, ParseDepthError, Search, Symmetry};
pub(crate) use run::{Lease, Run, completion};
pub use run::{Progress, Stop};
pub use solver::{Solution, Unproven};
pub use stats::{LayerStats, Stats};
