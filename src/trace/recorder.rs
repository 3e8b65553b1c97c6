//! The bookkeeping of a traced search: its tree of calls, its totals and its limits.

use petgraph::graph::{DiGraph, Edge, Node, NodeIndex};

use super::calls::{Call, CallOutcome, Trace, TraceSummary};
use super::tracer::Tracer;
use crate::board::{Board, Move, MovePath, Tile};
use crate::runtime::{Lease, Place, Progress, Run, Stage, Stop};

/// Reading the clock is slow, so the time limit is checked only once in this many calls.
const CALLS_BETWEEN_CHECKS: usize = 256;
/// The most bytes that an entry of the transposition table takes, apart from its board's cells. An
/// entry has 48 bytes, but a hash map has spare room, and holds two arrays while it grows.
const TABLE_ENTRY_BYTES: usize = 170;
/// The most bytes that a call takes in the tree, apart from its board's cells. The size is doubled
/// because the tree's vectors grow by doubling.
const CALL_BYTES: usize = 2 * (size_of::<Node<Call>>() + size_of::<Edge<Move>>());
/// The bytes that the allocator adds to the cells of each board.
const ALLOCATION_BYTES: usize = 32;

/// Receives the calls of a search, and builds a [`Trace`] from them.
pub(super) struct Recorder {
    run: Run,
    summary: TraceSummary,
    tree: DiGraph<Call, Move>,
    /// Only this many calls are stored in the tree. Later calls are only counted.
    most_stored: usize,
    /// The search is stopped after this many calls. `Tracer::trace_again` uses this limit to end at the
    /// same call as the search that it repeats.
    most_calls: usize,
    /// The moves from the start to the latest call.
    current_path: Vec<Move>,
    /// Counts the memory of the tree and of the transposition table against the memory limit.
    lease: Lease,
}

impl Recorder {
    pub(super) fn new(start: &Board, settings: &Tracer, most_calls: usize, run: &Run) -> Self {
        let summary = TraceSummary {
            rows: start.rows(),
            cols: start.cols(),
            moves: settings.moves,
            dedup: settings.dedup,
            symmetry: settings.symmetry,
            prune: settings.prune,
            idle: settings.idle,
            stopped: None,
            max_tile: Tile::EMPTY,
            path: MovePath::default(),
            calls: 0,
            expanded: 0,
            hits: 0,
            cuts: 0,
            leaves: 0,
        };
        Self {
            run: run.clone(),
            summary,
            tree: DiGraph::new(),
            most_stored: settings.most_stored,
            most_calls,
            current_path: Vec::new(),
            lease: run.lease(),
        }
    }

    /// Returns the id of the next call, or the limit that forbids the call. The first call is always
    /// allowed, so that a trace is never empty.
    pub(super) fn begin_call(&mut self, depth: u32, table_entries: usize) -> Result<usize, Stop> {
        let id = self.summary.calls;
        if id == 0 {
            return Ok(id);
        }
        let tree_is_full = self.tree.node_count() == NodeIndex::<u32>::end().index();
        if id >= self.most_calls || depth > Tracer::MAX_MOVES || tree_is_full {
            return Err(Stop::Capacity);
        }
        if id % CALLS_BETWEEN_CHECKS == 1 {
            self.run.check()?;
            self.run.report(|| Progress {
                place: Some(Place::Depth(depth.into())),
                best: Some(self.summary.max_tile),
                ..Progress::new(Stage::Exploring, id as u64)
            });
        }
        let table_bytes = (table_entries + 1) * (TABLE_ENTRY_BYTES + self.board_bytes());
        self.lease.resize(table_bytes + self.tree_bytes())?;
        Ok(id)
    }

    pub(super) fn record(&mut self, call: Call) {
        let summary = &mut self.summary;
        summary.calls += 1;
        match call.outcome {
            CallOutcome::Expanded => summary.expanded += 1,
            CallOutcome::Leaf => summary.leaves += 1,
            CallOutcome::Hit { .. } => summary.hits += 1,
            CallOutcome::Cut { .. } => summary.cuts += 1,
        }
        if let Some(direction) = call.direction {
            self.current_path.truncate(call.depth as usize - 1);
            self.current_path.push(direction);
        }
        if call.best > summary.max_tile {
            summary.max_tile = call.best;
            summary.path = self.current_path.iter().copied().collect();
        }
        if self.tree.node_count() < self.most_stored {
            let arrival = call.parent.zip(call.direction);
            let node = self.tree.add_node(call);
            if let Some((parent, direction)) = arrival {
                self.tree.add_edge(NodeIndex::new(parent), node, direction);
            }
        }
    }

    /// Builds the trace. `stopped` is the limit that ended the search early, if one did.
    pub(super) fn finish(mut self, stopped: Option<Stop>) -> Trace {
        self.summary.stopped = stopped;
        // A parent comes before its children, so one pass in the order of the calls marks the path.
        for node in self.tree.node_indices() {
            let call = &self.tree[node];
            self.tree[node].on_path = match call.parent {
                None => true,
                Some(parent) => {
                    let path_move = self.summary.path.get(call.depth as usize - 1).copied();
                    self.tree[NodeIndex::new(parent)].on_path && call.direction == path_move
                }
            };
        }
        Trace { memory_used: self.tree_bytes() as u64, summary: self.summary, tree: self.tree }
    }

    fn board_bytes(&self) -> usize {
        self.summary.rows * self.summary.cols + ALLOCATION_BYTES
    }

    /// Returns the memory of the tree, including the room for one more call.
    fn tree_bytes(&self) -> usize {
        (self.tree.node_count() + 1) * (CALL_BYTES + self.board_bytes())
    }
}
