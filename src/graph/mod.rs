//! The explored states as a petgraph DAG.

mod build;
mod node_link;
mod selection;
mod view;

use petgraph::graph::{DiGraph, NodeIndex};
use serde::{Deserialize, Serialize};

use crate::board::{Board, Move, MovePath, Replay, Tile, Transform};
use crate::search::{Dedup, Depth, Stop, Symmetry, completion};
pub(crate) use node_link::Streamed;
pub use view::View;

/// States joined by moves. Node indices count up by depth, then by first path; edge indices by
/// source, then by move.
pub type Dag = DiGraph<State, Transition>;

/// The graph of a board's states, with the optimal path marked.
///
/// It serialises in the node-link form that networkx and d3 load.
///
/// ```
/// use slidegraph::{Board, Search, petgraph};
///
/// let graph = Search::new().moves(2).graph(&Board::new([[2, 2], [4, 0]])?);
/// assert_eq!(graph.summary().path.to_string(), "LU");
/// assert!(!petgraph::algo::is_cyclic_directed(graph.dag()));
/// # Ok::<(), slidegraph::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct StateGraph {
    summary: Summary,
    dag: Dag,
}

/// What a [`StateGraph`] is a graph of, and what was found.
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
    pub path_nodes: Vec<NodeIndex>,
}

/// A node of the graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    /// The number of moves made.
    pub depth: u32,
    /// The board as the first path to this state reaches it.
    pub board: Board,
    /// The largest tile on the board.
    pub max_tile: Tile,
    /// The largest tile in this state or any descendant in the whole graph.
    pub best_tile: Tile,
    /// Whether the optimal path goes through this state.
    pub on_path: bool,
    /// How many of its moves lead to states that the view leaves out.
    pub omitted_moves: u8,
}

/// An edge of the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Transition {
    /// The move made on the source's board.
    #[serde(rename = "move")]
    pub direction: Move,
    /// What turns the board after that move into the target's board.
    pub transform: Transform,
    /// Whether this is a move of the optimal path.
    pub on_path: bool,
}

impl StateGraph {
    /// What the graph is of, and what was found.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The nodes and edges, for petgraph's algorithms.
    pub fn dag(&self) -> &Dag {
        &self.dag
    }

    /// The nodes and edges, to keep or change.
    pub fn into_dag(self) -> Dag {
        self.dag
    }

    /// Whether a view has left states out.
    pub fn is_trimmed(&self) -> bool {
        self.dag.node_count() < self.summary.total_states
    }

    /// The optimal path, played from the start.
    pub(crate) fn replay(&self) -> Replay {
        Replay::new(self.dag[NodeIndex::new(0)].board.clone(), self.summary.path.clone())
    }
}
