//! Views: choosing which nodes of a large graph are written or drawn.
//!
//! Read `layered.rs` first, and then `view.rs`.
//!
//! - A *layered graph* has its nodes in layers, and numbers them layer by layer. The puzzle's
//!   [`Space`](crate::Space), a stored [`StateGraph`] and the real game's graph all implement
//!   [`LayeredGraph`].
//! - A [`View`](crate::View) is a rule that says which nodes to keep. `view.rs` holds the rules for
//!   every kind of graph.
//! - A [`Subgraph`] is the result of a view: the kept nodes, numbered again from 0, and the edges
//!   among them. A [`Selection`] is the public form of a subgraph of the puzzle.
//! - The *optimal path* of the puzzle is the first shortest path to the largest tile. In the real
//!   game, it is the likeliest game of a player who always makes the best move.
//! - The *first path* to a state is the shortest path to it that comes first when the moves are
//!   ordered U, D, L, R.

mod auto_view;
mod first_edges;
mod layered;
mod move_targets;
mod puzzle;
mod selection;
mod state_graph;
mod stored;
mod subgraph;
mod view;

pub(crate) use first_edges::FirstEdges;
pub(crate) use layered::{
    Action, BoardReader, LayeredGraph, NodeFacts, Optimality, Transition, Transitions,
};
pub(crate) use move_targets::MoveTarget;
pub use selection::Selection;
pub use state_graph::{Dag, Edge, Node, StateGraph};
pub use subgraph::Edges;
pub(crate) use subgraph::{Subgraph, SubgraphEdge};
pub(crate) use view::{GrowingGraph, ViewRequest, grow_for};
