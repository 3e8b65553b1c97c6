//! What is known of a graph as a whole.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::options::{Dedup, Depth, Symmetry};
use crate::board::{MovePath, Tile};
use crate::runtime::{Stop, completion};

/// A node's number. Nodes count up from 0, the start, by depth and then by first path.
pub type NodeId = petgraph::graph::NodeIndex;

/// What a graph of states is of, and what was found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The board's height.
    pub rows: usize,
    /// The board's width.
    pub cols: usize,
    /// The depth that was asked for.
    pub moves: Depth,
    /// Which boards are one state.
    pub symmetry: Symmetry,
    /// Whether a board is a state again at a later depth.
    pub dedup: Dedup,
    /// The view that chose the nodes.
    pub view: View,
    /// Why the search ended early, if it did. The graph is then that of its whole layers.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The states of the whole graph, whatever the view.
    pub total_states: usize,
    /// The same, by depth.
    pub states_per_depth: Vec<usize>,
    /// The largest tile in the whole graph.
    pub max_tile: Tile,
    /// The first path to that tile.
    pub path: MovePath,
    /// The nodes of that path, from the start.
    pub path_nodes: Vec<NodeId>,
}

impl Summary {
    /// The moves that the graph covers, which are fewer than were asked for if it was stopped.
    pub(crate) fn horizon(&self) -> Depth {
        match self.stopped {
            Some(_) => Depth::Moves(self.states_per_depth.len().saturating_sub(1) as u32),
            None => self.moves,
        }
    }
}

/// Which states of a graph to keep, with the edges among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum View {
    /// All where a picture stays readable, else the optimal path and the most telling states around it
    Auto,
    /// Those on any shortest path to the largest tile
    Optimal,
    /// Those on the optimal path
    Path,
    /// All of them
    Full,
}

impl View {
    /// How many nodes [`View::Auto`] keeps at most, unless the optimal path alone has more.
    pub const AUTO_NODES: usize = 30;
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
