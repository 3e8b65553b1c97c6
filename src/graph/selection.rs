//! Some of a graph's states, numbered anew, with the edges among them.

use std::fmt;
use std::ops::Range;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::source::{Facts, Source};
use super::{Dag, State, StateGraph, Transition};
use crate::board::{Board, Move, MovePath, Replay, Transform};
use crate::runtime::Limits;
use crate::space::{Link, NodeId, Summary, View};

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

/// A view of a [`Space`](crate::space::Space). It holds no boards, so it can be exported however
/// large it is. [`to_graph`](Self::to_graph) builds them.
#[derive(Clone)]
#[must_use]
pub struct Selection<'g> {
    pub(super) source: &'g dyn Source,
    view: View,
    edges: Edges,
    /// The states of the source that are kept, in order, unless that is all of them.
    kept: Option<Vec<NodeId>>,
}

impl<'g> Selection<'g> {
    pub(super) fn new(source: &'g dyn Source, view: View, kept: Option<FixedBitSet>) -> Self {
        let kept = kept.map(|kept| kept.ones().map(NodeId::new).collect());
        Self { source, view, edges: Edges::default(), kept }
    }

    /// Sets which moves get an edge.
    pub fn edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// Adds the states that `path` passes as it is played from the start. Moves that change nothing
    /// are passed over, and it is followed only as far as the graph goes.
    pub fn keep(mut self, path: &MovePath) -> Self {
        let Some(kept) = &mut self.kept else { return self };
        let (mut state, mut to_shown) = (NodeId::new(0), Transform::Identity);
        for &direction in path.iter() {
            if let Some(link) = self.source.links(state)[to_shown.turn(direction) as usize] {
                (state, to_shown) = (NodeId::new(link.target), to_shown.then(link.transform));
                kept.push(state);
            }
        }
        kept.sort();
        kept.dedup();
        self
    }

    /// How many states are kept.
    pub fn node_count(&self) -> usize {
        self.kept.as_ref().map_or(self.source.state_count(), Vec::len)
    }

    /// What the graph is of, and what was found.
    pub fn summary(&self) -> Summary {
        let whole = self.source.summary();
        let path_nodes =
            whole.path_nodes.iter().filter_map(|&state| self.number_of(state)).collect();
        Summary { view: self.view, path_nodes, ..whole.clone() }
    }

    /// The kept states with their boards, as a petgraph graph.
    pub fn to_graph(&self) -> StateGraph {
        let (mut dag, all) = (Dag::with_capacity(self.node_count(), 0), 0..self.node_count());
        for (id, board) in self.boards(all.clone()) {
            let (Facts { depth, max_tile, best_tile, omitted_moves }, on_path) = self.node(id);
            dag.add_node(State { depth, board, max_tile, best_tile, on_path, omitted_moves });
        }
        for (source, target, transition) in self.edges_from(all) {
            dag.add_edge(source, target, transition);
        }
        StateGraph { summary: self.summary(), dag }
    }

    #[inline]
    pub(super) fn original(&self, id: NodeId) -> NodeId {
        self.kept.as_ref().map_or(id, |kept| kept[id.index()])
    }

    #[inline]
    pub(super) fn number_of(&self, state: NodeId) -> Option<NodeId> {
        self.kept
            .as_ref()
            .map_or(Some(state), |kept| kept.binary_search(&state).ok().map(NodeId::new))
    }

    /// The moves of a state of the source that get an edge, if their targets are kept.
    #[inline]
    fn moves(&self, state: NodeId, depth: u32) -> impl Iterator<Item = (Move, Link)> {
        let may_return = self.edges == Edges::Forward
            && self.source.summary().dedup == crate::space::Dedup::Global;
        let links = Move::ALL.into_iter().zip(self.source.links(state));
        links.filter_map(|(direction, link)| Some((direction, link?))).filter(move |(_, link)| {
            !may_return || self.source.facts(NodeId::new(link.target)).depth > depth
        })
    }

    #[inline]
    fn is_on_path(&self, state: NodeId, depth: u32) -> bool {
        self.source.summary().path_nodes.get(depth as usize) == Some(&state)
    }

    /// The facts of a kept state, and whether the optimal path goes through it.
    pub(crate) fn node(&self, id: NodeId) -> (Facts, bool) {
        let state = self.original(id);
        let mut facts = self.source.facts(state);
        if self.kept.is_some() {
            let is_omitted =
                |(_, link): &(Move, Link)| self.number_of(NodeId::new(link.target)).is_none();
            let omitted = self.moves(state, facts.depth).filter(is_omitted).count();
            facts.omitted_moves = facts.omitted_moves.saturating_add(omitted as u8);
        }
        (facts, self.is_on_path(state, facts.depth))
    }

    pub(crate) fn boards(&self, ids: Range<usize>) -> impl Iterator<Item = (NodeId, Board)> {
        let mut read = self.source.board_reader();
        ids.map(NodeId::new).map(move |id| (id, read(self.original(id))))
    }

    pub(crate) fn first_path(&self, id: NodeId) -> MovePath {
        self.source.first_path(self.original(id))
    }

    /// The edges from these kept states, in order, as source, target and transition.
    pub(crate) fn edges_from(
        &self,
        ids: Range<usize>,
    ) -> impl Iterator<Item = (NodeId, NodeId, Transition)> {
        let (mut read, path) = (self.source.board_reader(), &self.source.summary().path);
        let moves = ids.map(NodeId::new).flat_map(move |id| {
            let state = self.original(id);
            let depth = self.source.facts(state).depth;
            let optimal =
                path.get(depth as usize).copied().filter(|_| self.is_on_path(state, depth));
            self.moves(state, depth)
                .map(move |(direction, link)| (id, direction, link, optimal == Some(direction)))
        });
        moves.filter_map(move |(id, direction, link, on_path)| {
            let target = self.number_of(NodeId::new(link.target))?;
            let transform = link.first_transform(|| read(NodeId::new(link.target)));
            Some((id, target, Transition { direction, transform, on_path }))
        })
    }

    /// The ids of the kept states at each depth.
    pub(crate) fn layers(&self) -> Vec<Range<usize>> {
        let depth = |id| self.source.facts(self.original(NodeId::new(id))).depth;
        let layer_from = |first: usize| {
            let end = (first..self.node_count()).find(|&id| depth(id) != depth(first));
            (first < self.node_count()).then(|| first..end.unwrap_or(self.node_count()))
        };
        std::iter::successors(layer_from(0), |layer| layer_from(layer.end)).collect()
    }

    pub(crate) fn start(&self) -> Board {
        self.source.board_reader()(NodeId::new(0))
    }

    /// The optimal path, played from the start.
    pub(crate) fn replay(&self) -> Replay {
        Replay::new(self.start(), self.source.summary().path.clone())
    }

    pub(crate) fn limits(&self) -> Limits {
        self.source.limits()
    }
}

impl fmt::Debug for Selection<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Selection");
        fields
            .field("view", &self.view)
            .field("edges", &self.edges)
            .field("node_count", &self.node_count());
        fields.finish_non_exhaustive()
    }
}
