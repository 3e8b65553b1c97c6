//! The last few moves of a path, searched depth first.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::board::{Move, Tile};
use crate::kernel::{BOUND_MOVES, Grid, Grids, Kernel, Reach};
use crate::space::Context;

pub(super) const LONGEST: usize = BOUND_MOVES as usize + 1;
/// For each move: a transpose and two children.
const GRIDS_PER_MOVE: usize = 3;

/// Searches, letter by letter, for paths of at most a given length to a tile. It may pass over a
/// path to which there is a shorter one, so it is sure to find only the shortest.
pub(super) struct Probe<'c> {
    context: &'c Context,
    target: Tile,
    scratch: Grids,
    boards_seen: u64,
}

impl<'c> Probe<'c> {
    /// A probe for paths of up to `longest` moves.
    pub(super) fn new(context: &'c Context, target: Tile, longest: u32) -> Self {
        assert!(longest as usize <= LONGEST);
        Self {
            context,
            target,
            scratch: Grids::new(context.shape, GRIDS_PER_MOVE * longest as usize),
            boards_seen: 0,
        }
    }

    /// A measure of the work done so far.
    pub(super) fn boards_seen(&self) -> u64 {
        self.boards_seen
    }

    pub(super) fn first_path(&mut self, grid: Grid, moves: u32) -> Option<Vec<Move>> {
        self.each_path(grid, moves, |path| Break(path.to_vec())).break_value()
    }

    /// Tells `visit` of each path, in order, until it breaks off.
    pub(super) fn each_path<B>(
        &mut self,
        grid: Grid,
        moves: u32,
        visit: impl FnMut(&[Move]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (kernel, bytes, moves) =
            (&*self.context.kernel, self.context.shape.bytes, moves as usize);
        let mut descent = Descent {
            kernel,
            bytes,
            target: self.target,
            moves,
            path: [Move::Up; LONGEST],
            boards_seen: &mut self.boards_seen,
            visit,
        };
        let scratch = self.scratch.span_mut(0, GRIDS_PER_MOVE * moves);
        descent.from(Node { grid, made: 0, only_shifted: false, sibling: &[] }, scratch)
    }
}

/// A board on the way.
#[derive(Clone, Copy)]
struct Node<'g> {
    grid: Grid<'g>,
    /// How many moves of the path lead here.
    made: usize,
    /// Whether the move that led here merged nothing.
    only_shifted: bool,
    /// What the opposite move gave instead.
    sibling: &'g [u8],
}

struct Descent<'k, V> {
    kernel: &'k dyn Kernel,
    bytes: usize,
    target: Tile,
    moves: usize,
    path: [Move; LONGEST],
    boards_seen: &'k mut u64,
    visit: V,
}

impl<B, V: FnMut(&[Move]) -> ControlFlow<B>> Descent<'_, V> {
    #[inline]
    fn from(&mut self, node: Node, scratch: &mut [u8]) -> ControlFlow<B> {
        let more = self.moves - node.made - 1;
        *self.boards_seen += 1;
        let Reach::Open { columns, rows } =
            self.kernel.axes_within_bound(node.grid.cells, self.target, more as u32)
        else {
            return (self.visit)(&self.path[..node.made]);
        };
        // Leaving out an axis that is not within the mass bound is sound (see `Board::mass_bound`).
        // The grid's columns are the lines of the move that led here; if that merged nothing it left
        // their tiles in order, so another move along them does what it would have done alone, and
        // the path is not a shortest.
        let columns = columns && !node.only_shifted;
        let open = if node.grid.is_transposed() { [rows, columns] } else { [columns, rows] };
        for vertical in [true, false].into_iter().filter(|&vertical| open[usize::from(!vertical)]) {
            if more > 0 {
                self.along(vertical, node, scratch)?;
                continue;
            }
            // About the last move the bound is certain, and both moves merge the same values.
            for toward_end in [false, true] {
                self.path[node.made] = Move::along(vertical, toward_end);
                (self.visit)(&self.path[..self.moves])?;
            }
        }
        Continue(())
    }

    fn along(&mut self, vertical: bool, node: Node, scratch: &mut [u8]) -> ControlFlow<B> {
        let (spare, scratch) = scratch.split_at_mut(self.bytes);
        let (children, scratch) = scratch.split_at_mut(2 * self.bytes);
        let effects = self.kernel.slide_both(node.grid, vertical, spare, children);
        let (first, second) = children.split_at(self.bytes);
        let across = vertical == node.grid.is_transposed();
        for (toward_end, cells, sibling) in [(false, first, second), (true, second, first)] {
            let (direction, effect) =
                (Move::along(vertical, toward_end), effects[usize::from(toward_end)]);
            // Sound because the sibling is reached in fewer moves.
            if !effect.changed || (!across && !effect.merged && cells == node.sibling) {
                continue;
            }
            self.path[node.made] = direction;
            let grid = Grid::after(direction, cells);
            self.from(
                Node { grid, made: node.made + 1, only_shifted: !effect.merged, sibling },
                scratch,
            )?;
        }
        Continue(())
    }
}
