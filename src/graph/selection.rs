//! Views of the puzzle.

use std::fmt;

use super::layered::Layered;
use super::part::{Edges, Part};
use super::puzzle::Puzzle;
use super::state_graph::{Dag, Edge, Node, StateGraph};
use super::view::Wanted;
use crate::board::{Board, MovePath, Replay};
use crate::space::{Allowance, NodeId, Search, Space, Summary, View};

/// A view of a [`Space`]. It holds no boards, so it can be exported however large it is.
/// [`to_graph`](Self::to_graph) builds them.
#[derive(Clone)]
#[must_use]
pub struct Selection<'g> {
    pub(crate) part: Part<'g>,
    pub(super) puzzle: &'g dyn Puzzle,
}

impl<'g> Selection<'g> {
    pub(crate) fn new(puzzle: &'g (impl Puzzle + Layered), wanted: Wanted) -> Self {
        Self { part: Part::new(puzzle, wanted), puzzle }
    }

    /// Sets which moves get an edge.
    pub fn edges(mut self, edges: Edges) -> Self {
        self.part.edges = edges;
        self
    }

    /// Adds the states that `path` passes as it is played from the start. Moves that change nothing
    /// are passed over, and it is followed only as far as the graph goes.
    pub fn keep(mut self, path: &MovePath) -> Self {
        self.part.keep(path);
        self
    }

    /// How many states are kept.
    pub fn node_count(&self) -> usize {
        self.part.node_count()
    }

    /// What the graph is of, and what was found.
    pub fn summary(&self) -> Summary {
        let path_nodes = self.part.best_path().into_iter().map(NodeId::new).collect();
        Summary { view: self.part.view, path_nodes, ..self.puzzle.summary().clone() }
    }

    /// The kept states with their boards, as a petgraph graph.
    pub fn to_graph(&self) -> StateGraph {
        let all = 0..self.node_count();
        let mut dag = Dag::with_capacity(all.len(), 0);
        for (id, board) in self.part.boards(all.clone()).enumerate() {
            let facts = self.part.facts(id);
            dag.add_node(Node {
                depth: facts.place.number() as u32,
                board,
                max_tile: facts.max_tile,
                best_tile: facts.best_tile,
                on_path: facts.on_path,
                omitted_moves: facts.omitted,
            });
        }
        for edge in self.part.edges_from(all) {
            let Some(direction) = edge.step.direction() else { continue };
            let weight =
                Edge { direction, transform: edge.transform, on_path: edge.step.is_best_move() };
            dag.add_edge(NodeId::new(edge.source), NodeId::new(edge.target), weight);
        }
        StateGraph { summary: self.summary(), dag }
    }

    pub(crate) fn first_path(&self, id: usize) -> MovePath {
        self.puzzle.first_path(self.part.original(id))
    }

    /// The optimal path, played from the start.
    pub(crate) fn replay(&self) -> Replay {
        Replay::new(self.part.start(), self.puzzle.summary().path.clone())
    }
}

impl fmt::Debug for Selection<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Selection");
        fields.field("view", &self.part.view).field("node_count", &self.node_count());
        fields.finish_non_exhaustive()
    }
}

impl Space {
    /// The states that `view` keeps, with the edges among them.
    pub fn view(&self, view: View) -> Selection<'_> {
        Selection::new(self, Wanted::View(view))
    }

    /// As [`View::Auto`], but with `max_nodes` states if there are so many, and in any case those
    /// of the optimal path.
    pub fn auto_view(&self, max_nodes: usize) -> Selection<'_> {
        Selection::new(self, Wanted::Nodes(max_nodes))
    }
}

impl StateGraph {
    /// The part of the graph that `view` keeps. Nodes keep their order and are numbered anew.
    #[must_use]
    pub fn view(self, view: View) -> Self {
        if view == View::Full { self } else { self.select(Wanted::View(view)).to_graph() }
    }

    /// As [`Space::auto_view`].
    #[must_use]
    pub fn auto_view(self, max_nodes: usize) -> Self {
        self.select(Wanted::Nodes(max_nodes)).to_graph()
    }

    /// Everything that the graph has.
    pub(crate) fn whole(&self) -> Selection<'_> {
        let mut whole = self.select(Wanted::View(View::Full));
        whole.part.view = self.summary.view;
        whole
    }

    fn select(&self, wanted: Wanted) -> Selection<'_> {
        Selection::new(self, wanted).edges(Edges::All)
    }
}

impl Search {
    /// The whole graph of states, with a board for each. That takes some 500 bytes a state on a
    /// large board, so for a part of a large graph, [`explore`](Self::explore) and take a view.
    pub fn graph(&self, board: &Board) -> StateGraph {
        // Views need about as much memory again as the graph without its boards.
        let node = 3 * size_of::<petgraph::graph::Node<Node>>() + board.tiles().len() + 32;
        let edges = 4 * size_of::<petgraph::graph::Edge<Edge>>();
        let allowance = Allowance { bytes: node + edges, steps: 200 + board.tiles().len() };
        self.explore_allowing(board, allowance).view(View::Full).to_graph()
    }
}
