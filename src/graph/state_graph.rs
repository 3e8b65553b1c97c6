//! A view of the puzzle with its boards, as a petgraph graph.

use petgraph::graph::DiGraph;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Move, Tile, Transform};
use crate::space::Summary;

/// States joined by moves. Node indices count up by depth, then by first path; edge indices by
/// source, then by move. It has no cycle unless it was made with [`Edges::All`](super::Edges::All).
pub type Dag = DiGraph<Node, Edge>;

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
    pub(super) summary: Summary,
    pub(super) dag: Dag,
}

/// A state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Node {
    /// The number of moves made.
    pub depth: u32,
    /// The board as the first path to this state reaches it.
    pub board: Board,
    /// The largest tile on the board.
    pub max_tile: Tile,
    /// The largest tile that the board can reach in the moves that are left.
    pub best_tile: Tile,
    /// Whether the optimal path goes through this state.
    pub on_path: bool,
    /// How many of its moves lead to states that the view leaves out.
    pub omitted_moves: u8,
}

/// A move from one state to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edge {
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
}
