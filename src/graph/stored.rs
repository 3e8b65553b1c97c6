//! Reading a [`StateGraph`] back from its JSON.

use petgraph::graph::NodeIndex;
use petgraph::visit::IntoNodeReferences;
use serde::{Deserialize, Deserializer};

use super::state_graph::{Dag, Edge, Node, StateGraph};
use crate::board::{Board, MovePath, Tile};
use crate::schema::SCHEMA;
use crate::space::{Dedup, Summary};

#[derive(Deserialize)]
struct NodeLink {
    graph: Versioned,
    nodes: Vec<StoredNode>,
    edges: Vec<StoredEdge>,
}

#[derive(Deserialize)]
struct Versioned {
    schema: u32,
    #[serde(flatten)]
    summary: Summary,
    /// Present where nodes have paths in place of boards.
    #[serde(default)]
    start: Option<Board>,
}

#[derive(Deserialize)]
struct StoredNode {
    id: NodeIndex,
    depth: u32,
    board: Option<Board>,
    path: Option<MovePath>,
    max_tile: Tile,
    best_tile: Tile,
    on_path: bool,
    omitted_moves: u8,
}

#[derive(Deserialize)]
struct StoredEdge {
    source: NodeIndex,
    target: NodeIndex,
    #[serde(flatten)]
    edge: Edge,
}

impl<'de> Deserialize<'de> for StateGraph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        assemble(NodeLink::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// Builds the graph, refusing anything that views and pictures could not rely on.
fn assemble(stored: NodeLink) -> Result<StateGraph, String> {
    let Versioned { schema, summary, start } = stored.graph;
    if schema != SCHEMA {
        return Err(format!("schema {schema} is not known to this version of slidegraph"));
    }
    let mut dag = Dag::new();
    let mut depths = 0..=0;
    for StoredNode { id, depth, board, path, max_tile, best_tile, on_path, omitted_moves } in
        stored.nodes
    {
        let replayed =
            || Some(path?.iter().fold(start.clone()?, |board, &direction| board.slide(direction)));
        let board =
            board.or_else(replayed).ok_or_else(|| format!("node {} has no board", id.index()))?;
        let state = Node { depth, board, max_tile, best_tile, on_path, omitted_moves };
        let shape = (state.board.rows(), state.board.cols());
        let fits = depths.contains(&state.depth)
            && (depth as usize) < summary.states_per_depth.len()
            && shape == (summary.rows, summary.cols);
        depths = state.depth..=state.depth.saturating_add(1);
        if dag.add_node(state) != id || !fits {
            return Err(format!("node {} is out of order or has the wrong shape", id.index()));
        }
    }
    for StoredEdge { source, target, edge } in stored.edges {
        let follows = |(from, to): (&Node, &Node)| {
            let board = from.board.slide(edge.direction).transformed(edge.transform);
            let returns = summary.dedup == Dedup::Global && to.depth <= from.depth;
            (to.depth == from.depth + 1 || returns) && to.board == board
        };
        let last = dag.raw_edges().last().map(|edge| (edge.source(), edge.weight.direction));
        let in_order = last < Some((source, edge.direction));
        if !in_order || !dag.node_weight(source).zip(dag.node_weight(target)).is_some_and(follows) {
            return Err(format!(
                "the edge from {} to {} is out of order or not a move",
                source.index(),
                target.index()
            ));
        }
        dag.add_edge(source, target, edge);
    }
    let marked = dag.node_references().filter(|(_, state)| state.on_path).map(|(id, _)| id);
    let steps = summary.path_nodes.windows(2).zip(summary.path.iter());
    let is_path = summary.path_nodes.first() == Some(&NodeIndex::new(0))
        && summary.path_nodes.len() == summary.path.len() + 1
        && marked.eq(summary.path_nodes.iter().copied())
        && steps.into_iter().all(|(pair, &direction)| {
            dag.edges_connecting(pair[0], pair[1]).any(|edge| edge.weight().direction == direction)
        });
    if is_path {
        Ok(StateGraph { summary, dag })
    } else {
        Err("`path_nodes` does not follow `path`".into())
    }
}
