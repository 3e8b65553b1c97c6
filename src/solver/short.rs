//! The search for paths of up to ten moves: a depth-first search from the start, one board at a
//! time.
//!
//! Such a search is over before the explorer and the dives would have finished setting up. It has
//! no transposition table. It skips an axis when the mass bound shows that the target is out of
//! reach, or when the rule of [`Twins`] shows that the moves would only repeat a board.

use std::ops::ControlFlow::{self, Break, Continue};

use super::collector::{FoundPath, PathCollector};
use super::packed_path::PackedPath;
use crate::board::{Move, Tile};
use crate::kernel::{BOUND_MOVES, Grid, Grids, Reach, Twins};
use crate::runtime::Stop;
use crate::space::Context;

/// The highest move limit for which this search is faster than the explorer with dives. Ten moves
/// on a 20x20 board take under a millisecond, which is too short to be worth sharing among threads.
pub(super) const MAX_MOVES: u32 = 10;
/// Each level of the recursion needs three grids of memory: one for a transposed copy of the board, and
/// two for the children along one axis.
const GRIDS_PER_MOVE: usize = 3;

/// Searches for a path of at most `max_moves` moves that makes the tile `target`, and adds the
/// result to `collector`.
pub(super) fn search(
    context: &Context,
    target: Tile,
    max_moves: u32,
    collector: &PathCollector,
) -> Result<(), Stop> {
    let cells = context.shape.grid_of(&context.start);
    let grids = GRIDS_PER_MOVE * max_moves as usize;
    let mut scratch = Grids::new(context.shape, grids);
    let start = PathEnd {
        grid: Grid::upright(&cells),
        path: PackedPath::at(0),
        moves_made: 0,
        may_repeat_axis: true,
        is_twin: false,
    };
    let mut next_limit = collector.most_moves(0);
    while let Some(move_limit) = next_limit {
        context.run.check()?;
        let search = ShortSearch { context, target, move_limit };
        let Break(found) = search.visit(start, scratch.span_mut(0, grids)) else { break };
        collector.add(found);
        // Search again with one move fewer than the path just found. Paths are tried in the order
        // `U < D < L < R`, so only a shorter path can be better. Asking the collector about state 1
        // gives that limit: the found path is recorded as starting at state 0, and a path from a later
        // state must be shorter to beat it.
        next_limit = collector.most_moves(1);
    }
    Ok(())
}

/// A board that the search has reached, with the path that leads to it.
#[derive(Clone, Copy)]
struct PathEnd<'g> {
    /// The board's cells. They are transposed after a horizontal move, so the grid's columns always
    /// run along the axis of the last move.
    grid: Grid<'g>,
    path: PackedPath,
    moves_made: u32,
    /// False if another move along the axis of the last move cannot be part of an optimal path.
    may_repeat_axis: bool,
    /// True if the opposite of the last move would have left the same tiles in the same order (see
    /// [`Twins`]). After a move left, for example, another horizontal move is then useful only if it
    /// merges tiles. Otherwise it gives a board that fewer moves reach.
    is_twin: bool,
}

/// One depth-first search for the tile `target` within `move_limit` moves.
struct ShortSearch<'c> {
    context: &'c Context,
    target: Tile,
    move_limit: u32,
}

impl ShortSearch<'_> {
    /// Searches all paths that continue from `end`, in the order `U < D < L < R`. Returns `Break`
    /// with the first path that makes the target.
    fn visit(&self, end: PathEnd, scratch: &mut [u8]) -> ControlFlow<FoundPath> {
        let moves_after_next = (self.move_limit - end.moves_made).saturating_sub(1);
        let reach = self.context.kernel.axes_within_bound(
            end.grid.cells,
            self.target,
            moves_after_next.min(BOUND_MOVES),
        );
        let Reach::Open { columns, rows } = reach else {
            return Break(FoundPath { len: end.moves_made, path: end.path });
        };
        if end.moves_made == self.move_limit {
            return Continue(());
        }
        // The kernel's upper bound on the largest tile is valid for at most `BOUND_MOVES` moves.
        // With more moves left, the bound must not be used for pruning.
        let bound_applies = moves_after_next <= BOUND_MOVES;
        for vertical in [true, false] {
            let repeats_axis = vertical != end.grid.is_transposed();
            let is_within_bound = !bound_applies || if repeats_axis { columns } else { rows };
            if is_within_bound && (end.may_repeat_axis || !repeats_axis) {
                self.visit_children(vertical, end, repeats_axis && end.is_twin, scratch)?;
            }
        }
        Continue(())
    }

    /// Makes both moves along one axis, and searches on from each move that changes the board. If
    /// `must_merge` is true, moves that merge nothing are skipped.
    fn visit_children(
        &self,
        vertical: bool,
        parent: PathEnd,
        must_merge: bool,
        scratch: &mut [u8],
    ) -> ControlFlow<FoundPath> {
        let bytes = self.context.shape.bytes;
        let (spare, scratch) = scratch.split_at_mut(bytes);
        let (children, scratch) = scratch.split_at_mut(2 * bytes);
        let effect =
            self.context.kernel.slide_both(parent.grid, vertical, must_merge, spare, children);
        for (side, cells) in children.chunks(bytes).enumerate() {
            if !effect.changed[side] {
                continue;
            }
            let toward_end = side == 1;
            let direction = Move::along(vertical, toward_end);
            let child = PathEnd {
                grid: Grid::after(direction, cells),
                path: parent.path.then(parent.moves_made, direction),
                moves_made: parent.moves_made + 1,
                may_repeat_axis: Twins::new(effect.twins, toward_end)
                    .may_repeat_axis(effect.merged),
                is_twin: effect.twins,
            };
            self.visit(child, scratch)?;
        }
        Continue(())
    }
}
