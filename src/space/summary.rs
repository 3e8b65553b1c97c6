//! The facts about a graph of states as a whole, and the views that select a part of the graph.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::options::{Dedup, Depth, Symmetry};
use crate::board::{MovePath, Tile};
use crate::runtime::{Stop, completion};

/// The number of a node. The start is node 0. Nodes are numbered by depth, and within one depth in the
/// order of the first paths that reach them. The *first* path is the shortest, with ties broken by the
/// move order U, D, L, R.
pub type NodeId = petgraph::graph::NodeIndex;

/// The settings with which a graph of states was made, and the results of its search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of rows of the board.
    pub rows: usize,
    /// The number of columns of the board.
    pub cols: usize,
    /// The move limit that was requested.
    pub moves: Depth,
    /// Whether a board's rotations and reflections count as one state.
    pub symmetry: Symmetry,
    /// Whether a board counts as another state when it occurs again.
    pub dedup: Dedup,
    /// The view that selected the nodes of this graph.
    pub view: View,
    /// The reason why the search ended early, or `None` if it finished. A stopped search keeps only
    /// the layers that it completed.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The number of states in the full graph, including those that the view leaves out.
    pub total_states: usize,
    /// The number of states at each depth of the full graph.
    pub states_per_depth: Vec<usize>,
    /// The largest tile in the full graph.
    pub max_tile: Tile,
    /// The optimal path: the shortest path to `max_tile`, with ties decided by `U < D < L < R`.
    pub path: MovePath,
    /// The nodes on the optimal path, beginning with the start.
    pub path_nodes: Vec<NodeId>,
}

impl Summary {
    /// Returns the number of moves that the graph covers. This is the requested move limit, or the
    /// depth of the last complete layer if the search was stopped.
    pub(crate) fn horizon(&self) -> Depth {
        match self.stopped {
            Some(_) => Depth::Moves(self.states_per_depth.len().saturating_sub(1) as u32),
            None => self.moves,
        }
    }
}

/// Selects which states of a graph to keep. The edges between the kept states are kept too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum View {
    /// Every state if the picture stays readable; otherwise the optimal path and the most
    /// informative states near it
    Auto,
    /// The states on any shortest path to the largest tile
    Optimal,
    /// The states on the optimal path
    Path,
    /// Every state
    Full,
}

impl View {
    /// The most nodes that [`View::Auto`] keeps. An optimal path that has more nodes is still kept
    /// in full.
    pub const AUTO_NODES: usize = 30;
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
