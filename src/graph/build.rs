//! Turning the explorer's layers into a graph.

use std::ops::Range;

use petgraph::Direction::Incoming;
use petgraph::graph::{self, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use super::{Dag, State, StateGraph, Summary, Transition, View};
use crate::board::{Board, Move, Tile, Transform};
use crate::kernel::{Grid, Grids};
use crate::search::{Dedup, Edge, Explorer, Lease, Run, Search, Stop};

impl Search {
    /// The whole graph of states. See [`StateGraph::view`] for a part of it.
    pub fn graph(&self, board: &Board) -> StateGraph {
        let run = Run::new(self, board, self.symmetry);
        let mut builder = Builder::new(&run);
        let stopped = builder.explore().err();
        let Builder { mut dag, states_per_depth, .. } = builder;
        let path_edges = annotate(&mut dag);
        let targets = path_edges.iter().map(|edge| dag.raw_edges()[edge.index()].target());
        let summary = Summary {
            rows: board.rows(),
            cols: board.cols(),
            moves: self.moves,
            symmetry: self.symmetry,
            dedup: self.effective_dedup(),
            view: View::Full,
            stopped,
            total_states: dag.node_count(),
            states_per_depth,
            max_tile: dag[NodeIndex::new(0)].best_tile,
            path: path_edges.iter().map(|&edge| dag[edge].direction).collect(),
            path_nodes: std::iter::once(NodeIndex::new(0)).chain(targets).collect(),
        };
        StateGraph { summary, dag }
    }
}

/// The nodes that show one of the explorer's states.
#[derive(Clone, Copy)]
struct Occurrences {
    /// The node at its least depth, whose board is the one that the explorer expanded.
    first: NodeIndex,
    latest: NodeIndex,
}

struct Builder<'r> {
    run: &'r Run<'r>,
    dag: Dag,
    states_per_depth: Vec<usize>,
    /// By node: the explorer's name for its state.
    names: Vec<Edge>,
    /// By name.
    occurrences: Vec<Option<Occurrences>>,
    /// A source, a spare grid and a child.
    grids: Grids,
    max_tile: Tile,
    lease: Lease<'r>,
}

// Views and layouts need about as much memory again as the graph without its boards, and the limit
// has to cover them too.
const NODE_BYTES: usize = 3 * size_of::<graph::Node<State>>();
const EDGE_BYTES: usize = 2 * size_of::<graph::Edge<Transition>>();

impl<'r> Builder<'r> {
    fn new(run: &'r Run<'r>) -> Self {
        let mut builder = Self {
            run,
            dag: Dag::new(),
            states_per_depth: vec![1],
            names: Vec::new(),
            occurrences: vec![None; Edge::START.index() + 1],
            grids: Grids::new(run.shape, 3),
            max_tile: Tile::EMPTY,
            lease: run.budget.lease(),
        };
        builder.add_node(Edge::START, 0, run.start.clone());
        builder
    }

    fn explore(&mut self) -> Result<(), Stop> {
        let run = self.run;
        let mut explorer = Explorer::new(run)?;
        let mut sources = 0..1;
        for depth in (1..).take_while(|depth| run.search.moves.left_after(depth - 1) > 0) {
            explorer.advance(None, |states, _| run.report(depth, states, self.max_tile))?;
            let edges = self.dag.edge_count();
            if let Err(stop) = self.add_layer(&explorer, sources.clone(), depth) {
                self.truncate(sources.end, edges);
                return Err(stop);
            }
            sources = sources.end..self.dag.node_count();
            if sources.is_empty() {
                break;
            }
            self.states_per_depth.push(sources.len());
        }
        Ok(())
    }

    fn add_layer(
        &mut self,
        explorer: &Explorer,
        sources: Range<usize>,
        depth: u32,
    ) -> Result<(), Stop> {
        const SOURCES_PER_CHECK: usize = 4096;
        let more_names = explorer.name_bound() - self.occurrences.len();
        self.lease.grow(more_names * size_of::<Option<Occurrences>>())?;
        self.occurrences.resize(explorer.name_bound(), None);
        for source in sources {
            if source % SOURCES_PER_CHECK == 0 {
                self.run.check()?;
                self.run.report(depth, explorer.states(), self.max_tile);
            }
            self.add_children(explorer, NodeIndex::new(source), depth)?;
        }
        Ok(())
    }

    fn add_children(
        &mut self,
        explorer: &Explorer,
        source: NodeIndex,
        depth: u32,
    ) -> Result<(), Stop> {
        let (run, name) = (self.run, self.names[source.index()]);
        if self.dag.edge_count() + Move::ALL.len() >= EdgeIndex::<u32>::end().index() {
            return Err(Stop::Capacity);
        }
        // A state that recurs may do so turned or mirrored, which turns its moves too.
        let board = &self.dag[source].board;
        let expanded = self.occurrences[name.index()].expect("every node is recorded").first;
        let to_expanded = board.transform_to(&self.dag[expanded].board).expect("one state");
        let successors = explorer.successors(name);
        run.shape.write(board, self.grids.span_mut(0, 1));

        for direction in Move::ALL {
            let name = successors[to_expanded.turn(direction) as usize];
            let latest = self.occurrences[name.index()].map(|known| known.latest);
            let here = latest.filter(|&node| self.dag[node].depth == depth);
            let returns = latest != here && run.search.effective_dedup() == Dedup::Global;
            if name == Edge::NONE || returns {
                continue;
            }
            let [before, spare, after] = self.grids.disjoint([0, 1, 2]);
            run.kernel.slide(Grid::upright(before), direction, spare, after);
            let child = run.shape.read(Grid::after(direction, after));
            let node_bytes = NODE_BYTES + child.tiles().len().next_multiple_of(16) + 16;
            self.lease.grow(EDGE_BYTES + if here.is_none() { node_bytes } else { 0 })?;
            let (target, transform) = match here {
                Some(node) => (node, child.transform_to(&self.dag[node].board).expect("one state")),
                None => (self.add_node(name, depth, child), Transform::Identity),
            };
            self.dag.add_edge(source, target, Transition { direction, transform, on_path: false });
        }
        Ok(())
    }

    fn add_node(&mut self, name: Edge, depth: u32, board: Board) -> NodeIndex {
        let max_tile = board.max_tile();
        self.max_tile = self.max_tile.max(max_tile);
        let state =
            State { depth, board, max_tile, best_tile: max_tile, on_path: false, omitted_moves: 0 };
        let node = self.dag.add_node(state);
        self.names.push(name);
        self.occurrences[name.index()]
            .get_or_insert(Occurrences { first: node, latest: node })
            .latest = node;
        node
    }

    /// Drops an unfinished layer. Removing from the end renumbers nothing.
    fn truncate(&mut self, nodes: usize, edges: usize) {
        for edge in (edges..self.dag.edge_count()).rev() {
            self.dag.remove_edge(EdgeIndex::new(edge));
        }
        for node in (nodes..self.dag.node_count()).rev() {
            self.dag.remove_node(NodeIndex::new(node));
        }
    }
}

/// Fills in `best_tile` and `on_path`, and returns the edges of the optimal path.
fn annotate(dag: &mut Dag) -> Vec<EdgeIndex> {
    for edge in dag.edge_indices().rev() {
        let edge = &dag.raw_edges()[edge.index()];
        let (source, target) = dag.index_twice_mut(edge.source(), edge.target());
        source.best_tile = source.best_tile.max(target.best_tile);
    }
    let best = dag[NodeIndex::new(0)].best_tile;
    let mut node =
        dag.node_indices().find(|&node| dag[node].max_tile == best).expect("a node has it");
    let mut path = Vec::new();
    dag[node].on_path = true;
    while let Some(edge) = dag.edges_directed(node, Incoming).map(|edge| edge.id()).min() {
        node = dag.raw_edges()[edge.index()].source();
        (dag[edge].on_path, dag[node].on_path) = (true, true);
        path.push(edge);
    }
    path.reverse();
    path
}
