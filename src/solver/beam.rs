//! A beam search, which quickly finds a path to a large tile but proves nothing.
//!
//! The *beam* is the set of boards that the search keeps at one depth, and its *width* is the most
//! boards that it may hold. At each depth, the search makes every move from every board of the
//! beam, and keeps the children with the highest score. The score is that of the real game, which
//! rewards large merges.
//!
//! For example, take a beam of width 2 that holds the boards A and B. Their children have the
//! scores 40 (A up), 40 (A down), 52 (B left) and 36 (B up). The next beam is "A up" and "B left":
//! 52 is the best score, and the earlier path wins the tie at 40.
//!
//! The search reports only paths that it has really played. It can therefore drop a board because
//! of its score, or because its hash was seen before, without ever giving a wrong answer.

use std::cmp::Reverse;

use super::witness::Witness;
use crate::board::{Move, MovePath, Tile};
use crate::kernel::{Grid, Grids};
use crate::runtime::{Block, Stop};
use crate::space::Context;

/// The search gives up after this number of moves in which its best score has not risen.
const PATIENCE: usize = 150;
/// The beam search remembers the hashes of recent boards, so that it does not return to them. It
/// remembers this many hashes for each board that the beam can hold.
const HASHES_PER_BOARD: usize = 128;

/// How a board was reached: the index of its parent in the previous beam, and the move from that
/// parent. The two are packed as `4 * parent + move`. Sorting the steps of one depth therefore puts
/// their paths in the order `U < D < L < R`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BeamStep(u32);

impl BeamStep {
    fn new(parent: usize, direction: Move) -> Self {
        Self(4 * parent as u32 + direction as u32)
    }

    fn parent(self) -> usize {
        self.0 as usize / 4
    }

    fn direction(self) -> Move {
        Move::ALL[self.0 as usize % 4]
    }
}

/// A child that competes for the next beam. Sorting puts the highest score first, and the earliest
/// path first among equal scores.
type ScoredChild = (Reverse<u64>, BeamStep);

/// Runs a beam search of this `width`, and replaces `best` if the search finds a larger tile, or the
/// same tile in fewer moves. `bound` is a proven upper bound on the largest tile. Once `best` reaches
/// it, the search ends as soon as no shorter path is possible.
pub(super) fn improve(
    context: &Context,
    width: usize,
    bound: Tile,
    best: &mut Witness,
) -> Result<(), Stop> {
    let mut beam = Beam::new(context, width)?;
    let mut lease = context.run.lease();
    let mut top_score = 0;
    let mut depth_of_top_score = 0;
    loop {
        let depth = beam.history.len();
        let could_improve = best.tile < bound || depth + 1 < best.path.len();
        let has_moves_left = context.moves.left_after(depth as u32) > 0;
        let has_stalled = depth >= depth_of_top_score + PATIENCE;
        if !could_improve || !has_moves_left || has_stalled {
            return Ok(());
        }
        context.run.check()?;

        let mut children = beam.score_children(best);
        children.sort_unstable();
        children.truncate(width);
        let Some(&(Reverse(score), _)) = children.first() else { return Ok(()) };
        if score > top_score {
            top_score = score;
            depth_of_top_score = depth;
        }
        // Sort the kept boards by their paths, in the order `U < D < L < R`. When scores tie at the
        // next depth, the child with the earliest path then wins.
        let mut steps: Vec<_> = children.iter().map(|&(_, step)| step).collect();
        steps.sort_unstable();
        lease.grow(steps.len() * size_of::<BeamStep>())?;
        beam.advance(steps);
    }
}

/// The boards that the search keeps at its current depth, and how they were reached.
struct Beam<'c> {
    context: &'c Context,
    /// The cells of the beam's boards, one grid after another.
    grids: Block<u8>,
    /// Memory in which the next beam's boards are built.
    next_grids: Block<u8>,
    /// Three grids of working memory: one for the kernel, and two for the children along one axis.
    scratch: Grids,
    /// A hash table of the hashes of recent boards. A new hash overwrites the old one in its slot.
    recent_hashes: Block<u64>,
    /// For each depth from 1 on, the step that reached each board of that depth's beam.
    history: Vec<Vec<BeamStep>>,
}

impl<'c> Beam<'c> {
    /// Creates a beam that holds only the start board.
    fn new(context: &'c Context, width: usize) -> Result<Self, Stop> {
        let Context { run, shape, start, .. } = context;
        let mut grids = Block::<u8>::zeroed(run, width * shape.bytes)?;
        grids[..shape.bytes].copy_from_slice(&shape.grid_of(start));
        Ok(Self {
            context,
            grids,
            next_grids: Block::zeroed(run, width * shape.bytes)?,
            scratch: Grids::new(*shape, 3),
            recent_hashes: Block::zeroed(run, HASHES_PER_BOARD * width)?,
            history: Vec::new(),
        })
    }

    /// Makes every move from every board of the beam, and returns the children that were not seen
    /// recently. Replaces `best` if a child has a better tile.
    fn score_children(&mut self, best: &mut Witness) -> Vec<ScoredChild> {
        let Self { context, grids, scratch, recent_hashes, history, .. } = self;
        let bytes = context.shape.bytes;
        let mut scored = Vec::new();
        for parent in 0..history.last().map_or(1, Vec::len) {
            let grid = grid_in_beam(grids, bytes, history, parent);
            for vertical in [true, false] {
                let (spare, children) = scratch.span_mut(0, 3).split_at_mut(bytes);
                let effect = context.kernel.slide_both(grid, vertical, false, spare, children);
                // The two opposite moves, such as left and right, merge the same values. Both children
                // therefore have the same largest tile and the same score, and only the first is
                // examined.
                let tile = Tile::from_rank(children[..bytes].iter().copied().fold(0, u8::max));
                let score = score(&children[..bytes]);
                if best.is_beaten_by(tile, history.len() + 1) {
                    let step = BeamStep::new(parent, Move::along(vertical, false));
                    *best = Witness { tile, path: path_to(history, step) };
                }
                for (side, child) in children.chunks(bytes).enumerate() {
                    if effect.changed[side] && remember(recent_hashes, stable_hash(child)) {
                        let step = BeamStep::new(parent, Move::along(vertical, side == 1));
                        scored.push((Reverse(score), step));
                    }
                }
            }
        }
        scored
    }

    /// Replaces the beam's boards with the children that `steps` lead to.
    fn advance(&mut self, steps: Vec<BeamStep>) {
        let bytes = self.context.shape.bytes;
        for (child, step) in self.next_grids.chunks_exact_mut(bytes).zip(&steps) {
            let parent = grid_in_beam(&self.grids, bytes, &self.history, step.parent());
            self.context.kernel.slide(parent, step.direction(), self.scratch.span_mut(0, 1), child);
        }
        std::mem::swap(&mut self.grids, &mut self.next_grids);
        self.history.push(steps);
    }
}

/// Returns the board at `index` in the current beam. Each board takes `bytes` bytes of `grids`.
fn grid_in_beam<'g>(
    grids: &'g [u8],
    bytes: usize,
    history: &[Vec<BeamStep>],
    index: usize,
) -> Grid<'g> {
    let last_move = history.last().map(|steps| steps[index].direction());
    Grid { cells: &grids[index * bytes..][..bytes], after: last_move }
}

/// Stores `hash` in its slot of `recent_hashes`. Returns true if the hash was not there already.
fn remember(recent_hashes: &mut [u64], hash: u64) -> bool {
    let slot = (hash % recent_hashes.len() as u64) as usize;
    std::mem::replace(&mut recent_hashes[slot], hash) != hash
}

/// Hashes a board's cells. The path that a stopped search prints depends on this hash, so it must
/// be the same on every CPU and in every version. The transposition table's hasher does not promise
/// that.
fn stable_hash(grid: &[u8]) -> u64 {
    grid.as_chunks().0.iter().fold(0, |hash: u64, &word| {
        let mixed = (hash ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 29
    })
}

/// Scores a board. Each merge raises the result by twice the value of the tile that it makes, so
/// boards are ranked exactly as the real game's score would rank them.
fn score(grid: &[u8]) -> u64 {
    grid.iter().map(|&rank| u64::from(rank) << rank).sum()
}

/// Returns the path from the start that ends with the step `last`, by following parents back
/// through `history`.
fn path_to(history: &[Vec<BeamStep>], last: BeamStep) -> MovePath {
    let mut step = last;
    let mut backwards = vec![step.direction()];
    for steps in history.iter().rev() {
        step = steps[step.parent()];
        backwards.push(step.direction());
    }
    backwards.into_iter().rev().collect()
}
