//! The result of a traced search: its calls and its totals.

use petgraph::graph::{DiGraph, NodeIndex};
use serde::{Deserialize, Serialize};

use super::tracer::Prune;
use crate::board::{Board, Move, MovePath, Tile, Transform};
use crate::runtime::{Stop, completion};
use crate::space::{Dedup, Symmetry};

/// The calls that a depth-first search made, as a tree. [`Tracer::trace`](super::Tracer::trace)
/// returns a trace.
#[derive(Clone, Debug)]
pub struct Trace {
    pub(super) summary: TraceSummary,
    pub(super) tree: DiGraph<Call, Move>,
    /// The bytes that the tree takes.
    pub(crate) memory_used: u64,
}

/// The settings, the answer and the totals of a traced search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TraceSummary {
    /// The number of rows of the board.
    pub rows: usize,
    /// The number of columns of the board.
    pub cols: usize,
    /// The most moves that the search could make from the start.
    pub moves: u32,
    /// The rule that decided whether a board in the transposition table counted as a hit.
    pub dedup: Dedup,
    /// Whether a board shared its entry in the table with its rotations and reflections.
    pub symmetry: Symmetry,
    /// The bound with which calls were cut.
    pub prune: Prune,
    /// Whether the search also made the moves that change nothing.
    pub idle: bool,
    /// The limit that ended the search early, or `None` if the search was completed.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The largest tile that the search found. If the search was stopped, a larger tile may exist.
    pub max_tile: Tile,
    /// The moves to the first call that has the largest tile. A shorter path to that tile may exist.
    pub path: MovePath,
    /// The number of calls. Each call is counted in exactly one of the four totals below.
    pub calls: usize,
    /// The number of calls that went on to try the moves from their board.
    pub expanded: usize,
    /// The number of calls whose state was already in the transposition table.
    pub hits: usize,
    /// The number of calls whose bound showed that they could not beat the best tile.
    pub cuts: usize,
    /// The number of calls that had no move left.
    pub leaves: usize,
}

/// One call of the search's recursive function.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// The number of moves from the start to this call.
    pub depth: u32,
    /// The id of the call that made this call, or `None` for the first call.
    pub parent: Option<usize>,
    /// The move that leads from the parent's board to this board, or `None` for the first call.
    pub direction: Option<Move>,
    /// The board, exactly as the moves from the start produce it.
    pub board: Board,
    /// The largest tile that the search has found up to and including this call.
    pub best: Tile,
    /// What the call did.
    pub outcome: CallOutcome,
    /// Whether the call lies on the [path](TraceSummary::path) to the largest tile.
    pub on_path: bool,
}

/// What a call did. A call has the first of these outcomes that applies to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallOutcome {
    /// The call returned because the transposition table already held its state.
    Hit {
        /// The id of the earlier call that stored the state.
        same_as: usize,
    },
    /// The call returned because it was at the move limit.
    Leaf,
    /// The call returned because its board cannot beat the best tile found so far.
    Cut {
        /// A tile that the board cannot exceed in the moves that are left.
        bound: Tile,
    },
    /// The call made a further call for each of the moves U, D, L and R that it did not skip.
    Expanded,
}

impl CallOutcome {
    /// Returns `hit`, `leaf`, `cut` or `expanded`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Hit { .. } => "hit",
            Self::Leaf => "leaf",
            Self::Cut { .. } => "cut",
            Self::Expanded => "expanded",
        }
    }
}

impl Trace {
    /// Returns the settings, the answer and the totals of the search.
    pub fn summary(&self) -> &TraceSummary {
        &self.summary
    }

    /// Returns the calls as a petgraph tree. A node's index is the id of its call. The edges are sorted
    /// by the id of the call that they lead to.
    pub fn tree(&self) -> &DiGraph<Call, Move> {
        &self.tree
    }

    /// Returns the calls in the order in which they were made.
    pub fn calls(&self) -> impl ExactSizeIterator<Item = &Call> {
        self.tree.raw_nodes().iter().map(|node| &node.weight)
    }

    /// Returns the call with this `id`, or `None` if the trace does not hold such a call.
    pub fn call(&self, id: usize) -> Option<&Call> {
        Some(&self.tree.raw_nodes().get(id)?.weight)
    }

    /// Explains the outcome of the call `id` in a few words, such as `same board as call 3`.
    ///
    /// # Panics
    /// Panics if the trace does not hold the call `id`.
    pub fn reason(&self, id: usize) -> String {
        let call = &self.tree[NodeIndex::new(id)];
        match call.outcome {
            CallOutcome::Expanded => match self.summary.moves - call.depth {
                1 => "1 move is left".to_owned(),
                moves => format!("{moves} moves are left"),
            },
            CallOutcome::Leaf => "no move is left".to_owned(),
            CallOutcome::Cut { bound } => {
                format!("at most {bound} is possible, and {} is already found", call.best)
            }
            CallOutcome::Hit { same_as } => {
                let mut reason = format!("same board as call {same_as}");
                if let Some(change) = self.change_between(same_as, id) {
                    reason += &format!(", {change}");
                }
                if self.tree[NodeIndex::new(same_as)].depth < call.depth {
                    reason += ", with fewer moves left";
                }
                reason
            }
        }
    }

    /// Returns `rotated` or `mirrored` if the board of the call `hit` is a rotation or a reflection of
    /// the board of the call `earlier`. Returns `None` if the two boards are equal.
    pub(crate) fn change_between(&self, earlier: usize, hit: usize) -> Option<&'static str> {
        let [earlier, hit] = [earlier, hit].map(|id| &self.tree[NodeIndex::new(id)].board);
        match earlier.transform_to(hit)? {
            Transform::Identity => None,
            Transform::Rotate90 | Transform::Rotate180 | Transform::Rotate270 => Some("rotated"),
            _ => Some("mirrored"),
        }
    }
}
