//! Parts of a graph.

use std::fmt;

use petgraph::graph::NodeIndex;
use serde::{Deserialize, Serialize};

use super::{Dag, StateGraph, selection};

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
    /// How many states [`View::Auto`] keeps at most, unless the optimal path alone has more.
    pub const AUTO_NODES: usize = 30;
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl StateGraph {
    /// The part of the graph that `view` keeps. Nodes keep their order and are numbered anew.
    #[must_use]
    pub fn view(self, view: View) -> Self {
        let keep = match view {
            View::Full => return self,
            View::Auto => return self.auto_view(View::AUTO_NODES),
            View::Optimal => self.on_shortest_paths(),
            View::Path => self.dag.node_weights().map(|state| state.on_path).collect(),
        };
        self.retain(view, &keep)
    }

    /// [`View::Auto`], with another limit than [`View::AUTO_NODES`].
    #[must_use]
    pub fn auto_view(self, max_nodes: usize) -> Self {
        let keep = selection::most_telling(&self, max_nodes);
        self.retain(View::Auto, &keep)
    }

    /// By node: whether it lies on a shortest path to the largest tile.
    pub(super) fn on_shortest_paths(&self) -> Vec<bool> {
        let goal = (self.summary.path.len(), self.summary.max_tile);
        let mut keep: Vec<_> = self
            .dag
            .node_weights()
            .map(|state| (state.depth as usize, state.max_tile) == goal)
            .collect();
        for edge in self.dag.raw_edges().iter().rev() {
            keep[edge.source().index()] |= keep[edge.target().index()];
        }
        keep
    }

    fn retain(self, view: View, keep: &[bool]) -> Self {
        // Boards are moved, not copied, so that trimming a large graph takes little memory.
        let (nodes, edges) = self.dag.into_nodes_edges();
        let mut dag = Dag::new();
        let renumbered: Vec<Option<NodeIndex>> = nodes
            .into_iter()
            .zip(keep)
            .map(|(node, &keep)| keep.then(|| dag.add_node(node.weight)))
            .collect();
        for edge in edges {
            match (renumbered[edge.source().index()], renumbered[edge.target().index()]) {
                (Some(source), Some(target)) => _ = dag.add_edge(source, target, edge.weight),
                (Some(source), None) => {
                    dag[source].omitted_moves = dag[source].omitted_moves.saturating_add(1)
                }
                (None, _) => {}
            }
        }
        let path_nodes =
            self.summary.path_nodes.iter().filter_map(|node| renumbered[node.index()]).collect();
        Self { summary: super::Summary { view, path_nodes, ..self.summary }, dag }
    }
}
