//! A petgraph graph of the puzzle's states, with a board stored in each node.

use petgraph::graph::DiGraph;
use serde::{Deserialize, Serialize};

use crate::board::{Board, Move, Tile, Transform};
use crate::space::Summary;

/// A petgraph graph whose nodes are states and whose edges are moves.
///
/// Nodes are numbered by depth, and within a depth by the first path that reaches them. Edges are
/// numbered by source, and then by move. The graph has no cycle unless it was made with
/// [`Edges::All`](super::Edges::All). The *first* path is the shortest, with ties broken by the move
/// order U, D, L, R.
pub type Dag = DiGraph<Node, Edge>;

/// The graph of a board's states, with the optimal path marked.
///
/// The graph serialises as node-link JSON, which networkx and d3 can load.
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

/// One state in a [`StateGraph`]: a board, and what the search found out about that board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Node {
    /// The number of moves from the start to this state.
    pub depth: u32,
    /// The board as the first path to this state reaches it. The *first* path is the shortest, with
    /// ties broken by the move order U, D, L, R.
    pub board: Board,
    /// The largest tile on the board.
    pub max_tile: Tile,
    /// The largest tile that the board can reach in the moves that are left.
    pub best_tile: Tile,
    /// Whether the optimal path goes through this state.
    pub on_path: bool,
    /// How many moves from this state lead to states that the view leaves out.
    pub omitted_moves: u8,
}

/// A move from one state to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edge {
    /// The move made on the source's board.
    #[serde(rename = "move")]
    pub direction: Move,
    /// The rotation or reflection that turns the board after the move into the target's board.
    pub transform: Transform,
    /// Whether this edge is part of the optimal path.
    pub on_path: bool,
    /// Whether the target is the start, or is also the target of an earlier edge of this graph. A
    /// search that makes this move finds the target in its transposition table.
    #[serde(default)]
    pub already_found: bool,
}

impl StateGraph {
    /// Returns the settings and the results of the search that made this graph.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Borrows the nodes and edges as a graph on which petgraph's algorithms can run.
    pub fn dag(&self) -> &Dag {
        &self.dag
    }

    /// Converts this graph into a plain petgraph graph, which the caller may change.
    pub fn into_dag(self) -> Dag {
        self.dag
    }

    /// Returns true if a view has left some states out of this graph.
    pub fn is_trimmed(&self) -> bool {
        self.dag.node_count() < self.summary.total_states
    }
}
