//! Layered graphs, and views of them.
//!
//! The puzzle's [`Space`](crate::Space), a stored [`StateGraph`] and the real game's graph are all
//! [`Layered`]. A view of any of them is a [`Part`], and that is what the exports write.

mod auto_view;
mod layered;
mod part;
mod prospects;
mod puzzle;
mod selection;
mod state_graph;
mod stored;
mod view;

pub(crate) use layered::{BoardReader, Facts, Layered, Link, Links, Outlook, Step};
pub use part::Edges;
pub(crate) use part::Part;
pub(crate) use prospects::Prospect;
pub use selection::Selection;
pub use state_graph::{Dag, Edge, Node, StateGraph};
pub(crate) use view::Wanted;
