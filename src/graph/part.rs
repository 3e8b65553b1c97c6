//! Some of a graph's nodes, numbered anew, with the edges among them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::layered::{Facts, Layered, Link, Step};
use super::view::{self, Wanted};
use crate::board::{Board, MovePath, Transform};
use crate::space::{NodeId, View};

/// Which moves get an edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edges {
    /// Those that lead to the next depth, so that the graph is a DAG
    #[default]
    Forward,
    /// Also those that return to a state of the same or a lesser depth
    All,
}

/// It holds no boards, so it can be written however large it is.
#[derive(Clone)]
pub(crate) struct Part<'g> {
    pub(crate) graph: &'g dyn Layered,
    pub(crate) view: View,
    pub(crate) edges: Edges,
    /// The graph's nodes that are kept, in order, unless that is all of them.
    kept: Option<Vec<NodeId>>,
}

/// An edge between kept nodes, which are given by their new numbers.
#[derive(Clone, Copy)]
pub(crate) struct KeptEdge {
    pub(crate) source: usize,
    pub(crate) target: usize,
    pub(crate) step: Step,
    pub(crate) transform: Transform,
}

impl<'g> Part<'g> {
    pub(crate) fn new(graph: &'g dyn Layered, wanted: Wanted) -> Self {
        let kept = view::choose(graph, wanted).map(|kept| kept.ones().map(NodeId::new).collect());
        Self { graph, view: wanted.view(), edges: Edges::default(), kept }
    }

    /// Adds the nodes that `path` passes as it is played from the start. Moves that change nothing
    /// are passed over, and it is followed only as far as the graph goes.
    pub(crate) fn keep(&mut self, path: &MovePath) {
        let Some(kept) = &mut self.kept else { return };
        let mut node = NodeId::new(0);
        let mut to_shown = Transform::Identity;
        for &direction in path.iter() {
            let is_played = |link: &Link| link.step.direction() == Some(to_shown.turn(direction));
            if let Some(Link { target: Some(target), transform, .. }) =
                self.graph.links(node).into_iter().find(is_played)
            {
                node = target;
                to_shown = to_shown.then(transform);
                kept.push(node);
            }
        }
        kept.sort();
        kept.dedup();
    }

    pub(crate) fn node_count(&self) -> usize {
        self.kept.as_ref().map_or(self.graph.node_count(), Vec::len)
    }

    /// The graph's own number for a kept node.
    #[inline]
    pub(crate) fn original(&self, id: usize) -> NodeId {
        self.kept.as_ref().map_or(NodeId::new(id), |kept| kept[id])
    }

    /// The new number of one of the graph's nodes, if it is kept.
    #[inline]
    pub(crate) fn number_of(&self, node: NodeId) -> Option<usize> {
        self.kept.as_ref().map_or(Some(node.index()), |kept| kept.binary_search(&node).ok())
    }

    /// The steps of one of the graph's nodes that get an edge if their targets are kept.
    #[inline]
    fn links(&self, node: NodeId) -> impl Iterator<Item = Link> {
        let layer = self.graph.layer(node);
        // Nodes are numbered by layer, so only an edge to a lesser number or a near one can return.
        let goes_on = move |target: NodeId| target > node && self.graph.layer(target) > layer;
        let links = self.graph.links(node).into_iter();
        links.filter(move |link| self.edges == Edges::All || link.target.is_none_or(goes_on))
    }

    /// The facts of a kept node. A whole graph leaves nothing out, so that is not looked for.
    pub(crate) fn facts(&self, id: usize) -> Facts {
        let node = self.original(id);
        let mut facts = self.graph.facts(node);
        if self.kept.is_some() {
            let is_omitted =
                |link: &Link| link.target.and_then(|target| self.number_of(target)).is_none();
            facts.omitted =
                facts.omitted.saturating_add(self.links(node).filter(is_omitted).count() as u8);
        }
        facts
    }

    pub(crate) fn boards(&self, ids: Range<usize>) -> impl Iterator<Item = Board> {
        let mut read = self.graph.board_reader();
        ids.map(move |id| read(self.original(id)))
    }

    /// The board of the first node.
    pub(crate) fn start(&self) -> Board {
        self.graph.board_reader()(self.original(0))
    }

    /// The edges from these kept nodes, in order.
    pub(crate) fn edges_from(&self, ids: Range<usize>) -> impl Iterator<Item = KeptEdge> {
        let mut read = self.graph.board_reader();
        let links = ids.flat_map(|id| self.links(self.original(id)).map(move |link| (id, link)));
        links.filter_map(move |(source, link)| {
            let node = link.target?;
            let target = self.number_of(node)?;
            Some(KeptEdge {
                source,
                target,
                step: link.step,
                transform: first_fit(link.transform, || read(node)),
            })
        })
    }

    /// The kept nodes of each layer that has any.
    pub(crate) fn layers(&self) -> Vec<Range<usize>> {
        let layer = |id| self.graph.layer(self.original(id));
        let layer_from = |first: usize| {
            let end = (first..self.node_count()).find(|&id| layer(id) != layer(first));
            (first < self.node_count()).then(|| first..end.unwrap_or(self.node_count()))
        };
        std::iter::successors(layer_from(0), |layer| layer_from(layer.end)).collect()
    }

    /// The kept nodes of the best path.
    pub(crate) fn best_path(&self) -> Vec<usize> {
        self.graph.best_path().iter().filter_map(|&node| self.number_of(node)).collect()
    }
}

/// The first transform that does what `found` does, given a way to get the board that it makes. If
/// that board is symmetric, which one was found depends on the threads.
pub(super) fn first_fit(found: Transform, board: impl FnOnce() -> Board) -> Transform {
    if found == Transform::Identity {
        return found;
    }
    let target = board();
    target.transformed(found.inverse()).transform_to(&target).unwrap_or(found)
}
