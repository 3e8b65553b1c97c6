//! Dives: depth-first searches of the last moves of a path, with no transposition table.
//!
//! A dive starts from states of the explorer's deepest layer, and looks for one target tile. It
//! moves a *bundle* of up to 256 boards at once. Before each move, it drops the boards for which
//! the mass bound shows that the target is out of reach. The kernel tracks that bound as each
//! board's [`Surplus`]: the amount by which the tiles that can still become part of the target
//! exceed the target.
//!
//! # Queues
//!
//! Moving a bundle takes the same time however few boards it has. A dive therefore keeps one queue
//! for each depth and axis, where boards wait until they fill a bundle. For example:
//!
//! 1. The dive loads 256 states. The bound allows a vertical move for 220 of them. That is nearly a
//!    full bundle, so they move at once, and the dive goes on with their children.
//! 2. The bound allows a horizontal move for only 60 of them. These boards are copied to the
//!    horizontal queue of that depth.
//! 3. Later bundles add more boards to the queue. When it has 256, they move together.
//! 4. At the end, the partly filled queues are moved too, the shallowest first.
//!
//! Paths are thus not found in order. The [`PathCollector`] keeps the earliest one.
//!
//! # Cropping
//!
//! Merging leaves the tiles in an ever smaller rectangle, so a dive first crops its boards to that
//! rectangle. This is sound because the removed rows and columns are empty and do not lie between
//! tiles. On the cropped board, each move merges the same tiles and gives the same board, apart
//! from the margins. The only difference is that a move which shifts all tiles equally may change
//! nothing on the cropped board. No shortest path contains such a move.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use super::collector::{FoundPath, PathCollector, PathsWanted};
use super::packed_path::{BundlePaths, PackedPath};
use super::queue::{BoardQueue, BoardsToMove};
use crate::board::{Move, Tile};
use crate::kernel::{
    BUNDLE, BoardMask, Bundle, BundleKernel, Ceilings, Effects, GridShape, Surplus, Twins,
};
use crate::runtime::{Stop, pieces};
use crate::space::{Context, Explorer, StateId};

/// The most moves that a dive (a depth-first search of a path's last moves) can make. The kernel
/// cannot compute its upper bound on the largest tile for more moves.
pub(super) const MAX_MOVES: u32 = Surplus::MOST_MOVES;
/// If at least this many of a bundle's 256 boards have to make a move, they make it immediately. With
/// fewer, the boards wait in a queue until they fill a bundle. Copying boards to a queue takes time
/// too, so a nearly full bundle is not worth queueing.
const FULL_ENOUGH: usize = 190;

/// A depth-first search for the tile `target`, which starts from states of the deepest
/// breadth-first layer. None of those states may have that tile already.
#[derive(Clone, Copy)]
pub(super) struct Dive<'a> {
    pub(super) context: &'a Context,
    pub(super) explorer: &'a Explorer<'a>,
    pub(super) target: Tile,
    /// Receives the paths that make the target.
    pub(super) collector: &'a PathCollector,
}

/// The working memory for one depth of a dive.
struct DiveLevel<'w> {
    /// A copy of the current 256 boards, rearranged so that one board can be copied to a queue. The
    /// normal layout spreads each board's bits over many vectors, which suits moves but not copying.
    transposed: &'w mut [BoardMask],
    /// The boards that wait for a vertical move, and those that wait for a horizontal move.
    queues: [BoardQueue<'w>; 2],
    /// The two bundles that result from the two moves along one axis.
    children: &'w mut [BoardMask],
}

impl<'w> DiveLevel<'w> {
    /// The size of a level, in bundles: one transposed copy, two queues and two bundles of
    /// children.
    const BUNDLES: usize = 5;

    fn new(mut memory: &'w mut [BoardMask]) -> Self {
        let bundle_len = memory.len() / Self::BUNDLES;
        let mut take = |bundles| split_off(&mut memory, bundles * bundle_len);
        Self {
            transposed: take(1),
            queues: [BoardQueue::new(take(1)), BoardQueue::new(take(1))],
            children: take(2),
        }
    }
}

/// Removes the first `len` items from `memory`, and returns them.
fn split_off<'w>(memory: &mut &'w mut [BoardMask], len: usize) -> &'w mut [BoardMask] {
    memory.split_off_mut(..len).expect("the workspace is large enough")
}

impl Dive<'_> {
    /// Returns the code that moves bundles of boards of this `shape`. The bundles need to hold
    /// tiles only up to half the target, because a board that makes the target is not moved again.
    fn kernel(context: &Context, shape: GridShape, target: Tile) -> Box<dyn BundleKernel> {
        context.bundle_kernel(shape, Tile::from_rank(target.rank() - 1))
    }

    /// Returns the number of [`BoardMask`]s in one bundle of uncropped boards.
    pub(super) fn bundle_len(context: &Context, target: Tile) -> usize {
        Self::kernel(context, context.shape, target).bundle_len()
    }

    /// Returns the working memory that a dive of `moves` moves needs, measured in bundles.
    pub(super) fn bundles_needed(moves: u32) -> usize {
        2 + DiveLevel::BUNDLES * moves as usize
    }

    /// Searches from each of `states`, and adds the paths that make the target to the collector.
    pub(super) fn search(
        self,
        states: Range<StateId>,
        memory: &mut [BoardMask],
    ) -> Result<(), Stop> {
        if self.collector.most_moves(states.start).is_none() {
            return Ok(());
        }
        let mut grids = self.explorer.grids(states.clone());
        let shape = self.context.shape.crop(&mut grids);
        let kernel = &*Self::kernel(self.context, shape, self.target);
        // When any thread finds a path, only shorter or earlier paths are still wanted, so the move
        // limit may drop. The search then starts again with the new limit. A lower limit prunes
        // many more boards, so restarting is faster than finishing with the old limit.
        while let Some(move_limit) = self.collector.most_moves(states.start) {
            self.context.run.check()?;
            if self
                .search_with_limit(kernel, states.clone(), &grids, move_limit, memory)
                .is_continue()
            {
                break;
            }
        }
        Ok(())
    }

    /// Searches all paths of up to `move_limit` moves from `states`, whose boards are in `grids`.
    /// Returns `Break` early if the collector lowers the move limit, or if the search has to stop.
    fn search_with_limit(
        self,
        kernel: &dyn BundleKernel,
        states: Range<StateId>,
        grids: &[u8],
        move_limit: u32,
        mut memory: &mut [BoardMask],
    ) -> ControlFlow<()> {
        let Self { context, explorer, target, .. } = self;
        let bundle_len = kernel.bundle_len();
        let start_boards = split_off(&mut memory, bundle_len);
        let dequeued = split_off(&mut memory, bundle_len);
        let mut levels: Vec<_> = memory
            .chunks_exact_mut(DiveLevel::BUNDLES * bundle_len)
            .take(move_limit as usize)
            .map(DiveLevel::new)
            .collect();
        let first_state = states.start;
        let in_order: [u8; BUNDLE] = std::array::from_fn(|index| index as u8);
        let half_target = Ceilings::new(kernel.format(), &[target.rank() - 1; BUNDLE]);
        let mut pass =
            DivePass { dive: self, kernel, first_state, half_target, move_limit, dequeued };

        for states in pieces(states, BUNDLE) {
            let grids = &grids[(states.start - first_state) * context.shape.bytes..];
            kernel.load(grids, &in_order[..states.len()], start_boards);
            let loaded = BoardMask::first(states.len());
            let twins = explorer.twins(states.clone());
            let paths = std::array::from_fn(|index| PackedPath::at(states.start + index));
            let bundle = ReachedBundle {
                boards: start_boards,
                may_move: twins.map(|twins| loaded & !pass.prunable(twins).second),
                twins: twins.map(|twins| twins.all),
                surplus: &kernel.surplus(start_boards, target, move_limit),
                paths: BundlePaths::new(&paths, 0),
            };
            pass.visit(bundle, &mut levels)?;
        }
        pass.empty_all_queues(&mut levels)
    }
}

/// A bundle of boards that a dive has reached, with the facts that decide which of them move on.
#[derive(Clone, Copy)]
struct ReachedBundle<'a> {
    boards: &'a Bundle,
    /// Two sets of boards: those that may move up or down next, and those that may move left or right
    /// next. The search may still drop a board whose tiles cannot add up to the target.
    may_move: [BoardMask; 2],
    /// The boards that are twins (see [`Twins`]): one set for the vertical axis, and one for the
    /// horizontal axis. A twin's last move was along that axis, and left the same tiles in the same
    /// order as the opposite move would have. Another move along that axis is useful only if it merges
    /// tiles. Otherwise it gives a board that the parent reaches in one move.
    twins: [BoardMask; 2],
    /// For each board, the sum of the tiles that can still become part of the target, minus the
    /// target. A board with a negative surplus cannot reach the target.
    surplus: &'a Surplus,
    paths: BundlePaths<'a>,
}

/// One pass of a dive, with a fixed move limit.
struct DivePass<'k> {
    dive: Dive<'k>,
    kernel: &'k dyn BundleKernel,
    /// The lowest id of the states from which this pass starts.
    first_state: StateId,
    /// Half of the target tile, once for each board. The kernel reports each board on which two
    /// tiles of this value merge, because that merge makes the target.
    half_target: Ceilings,
    move_limit: u32,
    /// Memory for the bundle that has just been taken from a queue.
    dequeued: &'k mut Bundle,
}

impl DivePass<'_> {
    /// Returns the part of `twins` that the search may use to skip moves.
    ///
    /// Moving a board left and moving it right often give two boards (*twins*) with the same tiles in
    /// the same order. Another horizontal move has the same result on both, so the search normally
    /// skips it on the second twin. When the caller wants every path, that move is not skipped, because
    /// it is a different path.
    fn prunable(&self, twins: Twins<BoardMask>) -> Twins<BoardMask> {
        let wants_every_path = self.dive.collector.wanted == PathsWanted::Every;
        if wants_every_path { Twins::new(twins.all, BoardMask::NONE) } else { twins }
    }

    /// Continues the search from `bundle`. For each axis, the boards that can still reach the
    /// target either move at once or join a queue. `levels` has one item for each move that is
    /// left.
    fn visit(&mut self, bundle: ReachedBundle, levels: &mut [DiveLevel]) -> ControlFlow<()> {
        let Some((DiveLevel { transposed, queues, children }, deeper)) = levels.split_first_mut()
        else {
            return Continue(());
        };
        let ReachedBundle { boards, paths, .. } = bundle;
        let moves_left = self.move_limit - paths.len;
        // Smaller tiles than this cannot become part of the target in the moves that are left.
        let lowest_useful_rank = self.dive.target.rank().saturating_sub(moves_left as u8);
        let surplus_by_axis = self.kernel.surplus_after(boards, lowest_useful_rank, bundle.surplus);
        let mut is_transposed = false;
        for (axis, (queue, surplus)) in queues.iter_mut().zip(&surplus_by_axis).enumerate() {
            // A negative surplus means that, after the move, the tiles that could still become part
            // of the target add up to less than the target. Dropping those boards therefore loses
            // no path.
            let selected = bundle.may_move[axis] & !surplus.negative();
            let mut to_move =
                BoardsToMove { selected, must_merge: bundle.twins[axis], surplus, paths };
            if selected.len() >= FULL_ENOUGH {
                let effects =
                    self.kernel.slide_both(boards, axis == 0, &self.half_target, children);
                self.visit_children(to_move, axis, effects, children, deeper)?;
                continue;
            }
            while !to_move.selected.is_empty() {
                if !is_transposed {
                    self.kernel.transpose(boards, transposed);
                    is_transposed = true;
                }
                queue.take_from(self.kernel, transposed, &mut to_move);
                if queue.is_full() {
                    self.empty_queue(queue, paths.len, axis, children, deeper)?;
                }
            }
        }
        Continue(())
    }

    /// Expands the boards that still wait in the queues. Each depth has its own queues. The smallest
    /// depth is expanded first, because the children of its boards may join the queues of larger
    /// depths.
    fn empty_all_queues(&mut self, mut levels: &mut [DiveLevel]) -> ControlFlow<()> {
        let mut moves_made = 0;
        while let Some((level, deeper)) = levels.split_first_mut() {
            for (axis, queue) in level.queues.iter_mut().enumerate() {
                if !queue.is_empty() {
                    self.empty_queue(queue, moves_made, axis, level.children, deeper)?;
                }
            }
            levels = deeper;
            moves_made += 1;
        }
        Continue(())
    }

    /// Takes all boards from `queue`, makes both moves along `axis`, and continues the search from
    /// the children.
    fn empty_queue(
        &mut self,
        queue: &mut BoardQueue,
        moves_made: u32,
        axis: usize,
        children: &mut [BoardMask],
        deeper: &mut [DiveLevel],
    ) -> ControlFlow<()> {
        let to_move = queue.drain(self.kernel, moves_made, self.dequeued);
        let effects = self.kernel.slide_both(self.dequeued, axis == 0, &self.half_target, children);
        self.visit_children(to_move, axis, effects, children, deeper)
    }

    /// Handles the two bundles of `children` that the moves along `axis` have made from `parents`.
    /// Each path that made the target is recorded, and the search continues from the children.
    fn visit_children(
        &mut self,
        parents: BoardsToMove,
        axis: usize,
        effects: Effects,
        children: &[BoardMask],
        deeper: &mut [DiveLevel],
    ) -> ControlFlow<()> {
        let BoardsToMove { selected, must_merge, surplus, paths } = parents;
        let Dive { collector, context, .. } = self.dive;
        let repeats_a_twin = Twins::new(must_merge, BoardMask::NONE).redundant(effects.merged);
        let useful = selected & !repeats_a_twin;
        for (side, boards) in children.chunks(children.len() / 2).enumerate() {
            let toward_end = side == 1;
            let paths = paths.then(Move::along(axis == 0, toward_end));
            for index in (selected & effects.doubled).iter() {
                collector.add(FoundPath { len: paths.len, path: paths.of(index) });
            }
            let limit_has_dropped = collector.most_moves(self.first_state) != Some(self.move_limit);
            if limit_has_dropped || context.run.check().is_err() {
                return Break(());
            }

            // Decide which moves each child may make next. A move along the other axis is always
            // allowed. Another move along the same axis has two conditions: the move just made must
            // have merged tiles, and no earlier path may lead to the same boards (see
            // `Twins::may_repeat_axis`).
            let mut may_move = [useful & effects.changed[side]; 2];
            let comes_second = if toward_end { effects.twins } else { BoardMask::NONE };
            let new_twins = self.prunable(Twins::new(effects.twins, comes_second));
            may_move[axis] = may_move[axis] & new_twins.may_repeat_axis(effects.merged);
            let mut twins = [BoardMask::NONE; 2];
            twins[axis] = effects.twins;
            self.visit(ReachedBundle { boards, may_move, twins, surplus, paths }, deeper)?;
        }
        Continue(())
    }
}
