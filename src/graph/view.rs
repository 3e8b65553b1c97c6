//! Taking a view of a space, or of a graph that was made from one.

use fixedbitset::FixedBitSet;
use petgraph::graph::EdgeReference;
use petgraph::visit::{
    DfsPostOrder, EdgeFiltered, EdgeRef, IntoNeighbors, NodeFiltered, Visitable, Walker,
};

use super::source::Source;
use super::telling::{self, Wanted};
use super::{Dag, Edges, Selection, StateGraph, Transition};
use crate::space::{NodeId, Space, View};

/// A graph of states that petgraph can traverse.
pub(super) trait Traversable:
    IntoNeighbors<NodeId = NodeId> + Visitable<Map = FixedBitSet>
{
}

impl<G: IntoNeighbors<NodeId = NodeId> + Visitable<Map = FixedBitSet>> Traversable for G {}

impl Space {
    /// The states that `view` keeps, with the edges among them.
    pub fn view(&self, view: View) -> Selection<'_> {
        select(self, self, view)
    }

    /// As [`View::Auto`], but with `max_nodes` states if there are so many, and in any case those
    /// of the optimal path.
    pub fn auto_view(&self, max_nodes: usize) -> Selection<'_> {
        Selection::new(self, View::Auto, telling::choose(self, self, Wanted::Exactly(max_nodes)))
    }
}

impl StateGraph {
    /// The part of the graph that `view` keeps. Nodes keep their order and are numbered anew.
    #[must_use]
    pub fn view(self, view: View) -> Self {
        match view {
            View::Full => self,
            _ => select(&self, &self.forward(), view).edges(Edges::All).to_graph(),
        }
    }

    /// As [`View::Auto`], but with `max_nodes` states if there are so many, and in any case those
    /// of the optimal path.
    #[must_use]
    pub fn auto_view(self, max_nodes: usize) -> Self {
        let kept = telling::choose(&self, &self.forward(), Wanted::Exactly(max_nodes));
        Selection::new(&self, View::Auto, kept).edges(Edges::All).to_graph()
    }

    /// The graph without its returning edges.
    fn forward(&self) -> EdgeFiltered<&Dag, impl Fn(EdgeReference<Transition>) -> bool> {
        EdgeFiltered(&self.dag, |edge: EdgeReference<Transition>| {
            self.dag[edge.target()].depth > self.dag[edge.source()].depth
        })
    }

    /// Everything that the graph has.
    pub(crate) fn whole(&self) -> Selection<'_> {
        Selection::new(self, self.summary.view, None).edges(Edges::All)
    }
}

/// `source` and `graph` are one graph, asked in two ways.
fn select(source: &dyn Source, graph: impl Traversable, view: View) -> Selection<'_> {
    let kept = match view {
        View::Full => None,
        View::Auto => telling::choose(source, graph, Wanted::Readable),
        View::Optimal => Some(on_shortest_paths(source, graph)),
        View::Path => Some(on_optimal_path(source, graph)),
    };
    Selection::new(source, view, kept)
}

pub(super) fn on_optimal_path(source: &dyn Source, graph: impl Traversable) -> FixedBitSet {
    let mut kept = graph.visit_map();
    kept.extend(source.summary().path_nodes.iter().map(|state| state.index()));
    kept
}

/// The states on any shortest path to the largest tile.
pub(super) fn on_shortest_paths(source: &dyn Source, graph: impl Traversable) -> FixedBitSet {
    let (length, tile) = (source.summary().path.len() as u32, source.summary().max_tile);
    let depth = |state| source.facts(state).depth;
    let in_reach = NodeFiltered::from_fn(graph, |state| {
        depth(state) <= length && source.facts(state).best_tile == tile
    });
    let mut kept = graph.visit_map();
    // A state comes after all that it leads to.
    for state in DfsPostOrder::new(&in_reach, NodeId::new(0)).iter(&in_reach) {
        let leads_on = graph.neighbors(state).any(|next| kept[next.index()]);
        kept.set(state.index(), leads_on || source.facts(state).max_tile == tile);
    }
    kept
}
