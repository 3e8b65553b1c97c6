//! The public interface to views of the puzzle's graph.

use std::fmt;

use super::first_edges::FirstEdges;
use super::layered::LayeredGraph;
use super::puzzle::PuzzleGraph;
use super::state_graph::{Dag, Edge, Node, StateGraph};
use super::subgraph::{Edges, Subgraph};
use super::view::ViewRequest;
use crate::board::{Board, MovePath, Replay};
use crate::space::{Allowance, NodeId, Search, Space, Summary, View};

/// The states of a [`Space`] that a [`View`] keeps, with the edges among those states.
///
/// A selection stores no boards, so exporting even a very large selection takes little memory.
/// [`to_graph`](Self::to_graph) builds a graph that does store the boards.
#[derive(Clone)]
#[must_use]
pub struct Selection<'g> {
    pub(crate) subgraph: Subgraph<'g>,
    pub(super) puzzle: &'g dyn PuzzleGraph,
}

impl<'g> Selection<'g> {
    pub(crate) fn new(puzzle: &'g (impl PuzzleGraph + LayeredGraph), request: ViewRequest) -> Self {
        Self { subgraph: Subgraph::new(puzzle, request), puzzle }
    }

    /// Sets which moves get an edge.
    pub fn edges(mut self, edges: Edges) -> Self {
        self.subgraph.edges = edges;
        self
    }

    /// Adds the states that `path` visits when it is played from the start. A move is skipped if it
    /// changes nothing, or if the graph ends before that move.
    pub fn keep(mut self, path: &MovePath) -> Self {
        self.subgraph.keep(path);
        self
    }

    /// Returns the number of states in the selection.
    pub fn node_count(&self) -> usize {
        self.subgraph.node_count()
    }

    /// Returns the settings and the results of the search. The summary's `path_nodes` use the
    /// numbers that the nodes have in this selection.
    pub fn summary(&self) -> Summary {
        let path_nodes = self.subgraph.optimal_path().into_iter().map(NodeId::new).collect();
        Summary { view: self.subgraph.view, path_nodes, ..self.puzzle.summary().clone() }
    }

    /// Builds a petgraph graph of the selected states, with a board in each node.
    pub fn to_graph(&self) -> StateGraph {
        let all = 0..self.node_count();
        let mut dag = Dag::with_capacity(all.len(), 0);
        for (id, board) in self.subgraph.boards(all.clone()).enumerate() {
            let facts = self.subgraph.facts(id);
            dag.add_node(Node {
                depth: facts.place.number() as u32,
                board,
                max_tile: facts.max_tile,
                best_tile: facts.best_tile,
                on_path: facts.on_path,
                omitted_moves: facts.omitted,
            });
        }
        let first_edges = FirstEdges::of(self);
        for edge in self.subgraph.edges_from(all) {
            let Some(direction) = edge.action.direction() else { continue };
            let weight = Edge {
                direction,
                transform: edge.transform,
                on_path: edge.action.is_best_move(),
                already_found: first_edges.is_already_found(&edge),
            };
            dag.add_edge(NodeId::new(edge.source), NodeId::new(edge.target), weight);
        }
        StateGraph { summary: self.summary(), dag }
    }

    pub(crate) fn first_path(&self, id: usize) -> MovePath {
        self.puzzle.first_path(self.subgraph.original(id))
    }

    /// Plays the optimal path from the start, and returns the boards along the path.
    pub(crate) fn replay(&self) -> Replay {
        Replay::new(self.subgraph.start(), self.puzzle.summary().path.clone())
    }
}

impl fmt::Debug for Selection<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Selection");
        fields.field("view", &self.subgraph.view).field("node_count", &self.node_count());
        fields.finish_non_exhaustive()
    }
}

impl Space {
    /// Selects the states that `view` keeps, with the edges among those states.
    pub fn view(&self, view: View) -> Selection<'_> {
        Selection::new(self, ViewRequest::View(view))
    }

    /// Selects up to `max_nodes` states, in the way of [`View::Auto`]. The whole optimal path is
    /// selected even if it has more states.
    pub fn auto_view(&self, max_nodes: usize) -> Selection<'_> {
        Selection::new(self, ViewRequest::NodeCount(max_nodes))
    }
}

impl StateGraph {
    /// Returns the part of the graph that `view` keeps. The nodes keep their order, and are numbered
    /// again from 0.
    #[must_use]
    pub fn view(self, view: View) -> Self {
        if view == View::Full { self } else { self.select(ViewRequest::View(view)).to_graph() }
    }

    /// Returns a graph of up to `max_nodes` states, chosen as [`Space::auto_view`] chooses them.
    #[must_use]
    pub fn auto_view(self, max_nodes: usize) -> Self {
        self.select(ViewRequest::NodeCount(max_nodes)).to_graph()
    }

    /// Selects every node and edge of this graph. The selection's summary still names the view that
    /// made this graph, which need not be `View::Full`.
    pub(crate) fn whole(&self) -> Selection<'_> {
        let mut whole = self.select(ViewRequest::View(View::Full));
        whole.subgraph.view = self.summary.view;
        whole
    }

    fn select(&self, request: ViewRequest) -> Selection<'_> {
        Selection::new(self, request).edges(Edges::All)
    }
}

impl Search {
    /// Builds the whole graph of states, with a board in each node.
    ///
    /// A state of a large board takes about 500 bytes here. To get a part of a large graph, call
    /// [`explore`](Self::explore) and take a view of its result instead.
    pub fn graph(&self, board: &Board) -> StateGraph {
        // A node's size is counted three times, to leave room for taking a view of the graph.
        let node = 3 * size_of::<petgraph::graph::Node<Node>>() + board.tiles().len() + 32;
        let edges = 4 * size_of::<petgraph::graph::Edge<Edge>>();
        let allowance = Allowance { bytes: node + edges, steps: 200 + board.tiles().len() };
        self.explore_allowing(board, allowance).view(View::Full).to_graph()
    }
}
