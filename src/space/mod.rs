//! Exploring the states of a board, and keeping them as a [`Space`].
//!
//! The [`Explorer`] finds each distinct board once. The [`Walker`] follows its links to give the
//! states of each depth, for every [`Dedup`]. Counts are folds over that walk, and a space is the
//! walk written down.

mod best_tiles;
mod build;
mod children;
mod cursor;
mod edge;
mod expander;
mod explorer;
mod layers;
mod loader;
mod numbering;
mod options;
mod parents;
mod path_counts;
mod search;
mod small;
#[allow(clippy::module_inception, reason = "each file here is named for its type")]
mod space;
mod stored_grids;
mod summary;
mod table;
#[cfg(test)]
mod tests;
mod visit;
mod walker;

pub(crate) use build::Allowance;
pub(crate) use edge::StateId;
pub(crate) use expander::Growth;
pub(crate) use explorer::{Explorer, Keep};
pub(crate) use layers::Layers;
pub use options::{Dedup, Depth, ParseDepthError, Symmetry};
pub use path_counts::PathCount;
pub(crate) use path_counts::PathCounts;
pub(crate) use search::Context;
pub use search::Search;
pub(crate) use small::{Purpose, SmallWalk};
pub use space::Space;
pub use summary::{NodeId, Summary, View};
pub use visit::SpaceEdge;
pub(crate) use walker::Walker;
