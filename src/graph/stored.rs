//! Reading a [`StateGraph`] back from its JSON.

use petgraph::Direction::Incoming;
use petgraph::graph::NodeIndex;
use petgraph::visit::IntoNodeReferences;
use serde::{Deserialize, Deserializer};

use super::state_graph::{Dag, Edge, Node, StateGraph};
use crate::board::{Board, MovePath, Tile};
use crate::schema::SCHEMA;
use crate::space::{Dedup, Summary};

#[derive(Deserialize)]
struct NodeLink {
    graph: StoredSummary,
    nodes: Vec<StoredNode>,
    edges: Vec<StoredEdge>,
}

#[derive(Deserialize)]
struct StoredSummary {
    schema: u32,
    #[serde(flatten)]
    summary: Summary,
    /// The start board. A file has this key only when its nodes hold paths in place of boards.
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

/// Builds the graph from the parsed JSON. Views and pictures rely on the order of the nodes and on
/// the edges being real moves, so a file that breaks those rules is refused.
fn assemble(stored: NodeLink) -> Result<StateGraph, String> {
    let StoredSummary { schema, summary, start } = stored.graph;
    if schema != SCHEMA {
        return Err(format!("schema {schema} is not known to this version of slidegraph"));
    }
    let mut dag = Dag::new();
    add_nodes(&mut dag, stored.nodes, &summary, start.as_ref())?;
    add_edges(&mut dag, stored.edges, &summary)?;
    if !holds_optimal_path(&dag, &summary) {
        return Err("`path_nodes` does not follow `path`".into());
    }
    Ok(StateGraph { summary, dag })
}

fn add_nodes(
    dag: &mut Dag,
    nodes: Vec<StoredNode>,
    summary: &Summary,
    start: Option<&Board>,
) -> Result<(), String> {
    // The first node has depth 0. Each later node has the previous node's depth, or one more.
    let mut allowed_depths = 0..=0;
    for StoredNode { id, depth, board, path, max_tile, best_tile, on_path, omitted_moves } in nodes
    {
        let board = match (board, path, start) {
            (Some(board), _, _) => board,
            (None, Some(path), Some(start)) => {
                path.iter().fold(start.clone(), |board, &direction| board.slide(direction))
            }
            _ => return Err(format!("node {} has no board", id.index())),
        };
        let is_valid = id.index() == dag.node_count()
            && allowed_depths.contains(&depth)
            && (depth as usize) < summary.states_per_depth.len()
            && (board.rows(), board.cols()) == (summary.rows, summary.cols);
        if !is_valid {
            return Err(format!("node {} is out of order or has the wrong shape", id.index()));
        }
        allowed_depths = depth..=depth.saturating_add(1);
        dag.add_node(Node { depth, board, max_tile, best_tile, on_path, omitted_moves });
    }
    Ok(())
}

fn add_edges(dag: &mut Dag, edges: Vec<StoredEdge>, summary: &Summary) -> Result<(), String> {
    for StoredEdge { source, target, mut edge } in edges {
        let previous = dag.raw_edges().last().map(|edge| (edge.source(), edge.weight.direction));
        let is_in_order = previous < Some((source, edge.direction));
        let ends = dag.node_weight(source).zip(dag.node_weight(target));
        if !is_in_order || !ends.is_some_and(|(from, to)| is_move(from, edge, to, summary.dedup)) {
            return Err(format!(
                "the edge from {} to {} is out of order or not a move",
                source.index(),
                target.index()
            ));
        }
        // `already_found` is always computed from the edges, because a file of schema 1 may lack it.
        edge.already_found = target.index() == 0 || dag.first_edge(target, Incoming).is_some();
        dag.add_edge(source, target, edge);
    }
    Ok(())
}

/// Returns true if `edge` really turns the state `from` into the state `to`.
fn is_move(from: &Node, edge: Edge, to: &Node, dedup: Dedup) -> bool {
    let is_returning_move = dedup == Dedup::Global && to.depth <= from.depth;
    (to.depth == from.depth + 1 || is_returning_move)
        && to.board == from.board.slide(edge.direction).transformed(edge.transform)
}

/// Returns true if the summary's `path`, its `path_nodes` and the nodes' `on_path` marks all
/// describe the same path from node 0.
fn holds_optimal_path(dag: &Dag, summary: &Summary) -> bool {
    let marked = dag.node_references().filter(|(_, state)| state.on_path).map(|(id, _)| id);
    let mut steps = summary.path_nodes.windows(2).zip(summary.path.iter());
    summary.path_nodes.first() == Some(&NodeIndex::new(0))
        && summary.path_nodes.len() == summary.path.len() + 1
        && marked.eq(summary.path_nodes.iter().copied())
        && steps.all(|(pair, &direction)| {
            dag.edges_connecting(pair[0], pair[1]).any(|edge| edge.weight().direction == direction)
        })
}
