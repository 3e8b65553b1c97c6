//! A search of so few moves that it is over before bundles would have paid for their setting up:
//! depth first from the start, a board at a time. It prunes just as a [probe](super::probe) does,
//! and the reasons are given there.

use std::ops::ControlFlow::{self, Break, Continue};

use super::found::{Found, Hit};
use super::trail::Trail;
use crate::board::{Move, Tile};
use crate::kernel::{BOUND_MOVES, Grid, Grids, Reach};
use crate::runtime::Stop;
use crate::space::Context;

/// The most moves for which this is the faster way.
pub(super) const LONGEST: u32 = 10;
/// A job is all the paths that open alike, and go on for so many moves.
const MOVES_PER_JOB: u32 = 8;
/// For each move: a transpose and two children.
const GRIDS_PER_MOVE: usize = 3;

/// Adds to `found` the path to `target` of up to `longest` moves that it wants, if there is one.
/// Jobs stand for states there, being numbered in the order of their paths too.
pub(super) fn search(
    context: &Context,
    target: Tile,
    longest: u32,
    found: &Found,
) -> Result<(), Stop> {
    let (start, grids) = (context.shape.grid_of(&context.start), GRIDS_PER_MOVE * longest as usize);
    let opening_len = longest.saturating_sub(MOVES_PER_JOB);
    let search = |scratch: &mut Grids, opening: usize| {
        let node = Node {
            grid: Grid::upright(&start),
            trail: Trail::at(opening),
            made: 0,
            again: Again::Freely,
        };
        let mut most = found.most_moves(opening);
        while let Some(moves) = most {
            let descent = Descent { context, target, moves, opening, opening_len };
            let Break(hit) = descent.from(node, scratch.span_mut(0, grids)) else { return };
            found.add(hit);
            // The job's other paths come later, so only a shorter one will do.
            most = found.most_moves(opening + 1);
        }
    };
    context
        .run
        .share(0..1 << (2 * opening_len), || Grids::new(context.shape, grids), search)
        .map(drop)
}

/// A board on the way.
#[derive(Clone, Copy)]
struct Node<'g> {
    grid: Grid<'g>,
    trail: Trail,
    made: u32,
    again: Again,
}

/// Whether the next move may be along the axis of the last, whose lines are the grid's columns.
#[derive(Clone, Copy, PartialEq)]
enum Again {
    Freely,
    IfItMerges,
    Never,
}

struct Descent<'c> {
    context: &'c Context,
    target: Tile,
    moves: u32,
    /// The first moves, as digits in base 4.
    opening: usize,
    opening_len: u32,
}

impl Descent<'_> {
    /// Breaks off with the first path.
    fn from(&self, node: Node, scratch: &mut [u8]) -> ControlFlow<Hit> {
        let more = (self.moves - node.made).saturating_sub(1);
        let reach = self.context.kernel.axes_within_bound(
            node.grid.cells,
            self.target,
            more.min(BOUND_MOVES),
        );
        let Reach::Open { columns, rows } = reach else {
            return Break(Hit { len: node.made, trail: node.trail });
        };
        for vertical in [true, false] {
            let is_again = vertical != node.grid.is_transposed();
            let again = if is_again { node.again } else { Again::Freely };
            let is_open = more > BOUND_MOVES || if is_again { columns } else { rows };
            if is_open && node.made < self.moves && again != Again::Never {
                self.along(vertical, Node { again, ..node }, scratch)?;
            }
        }
        Continue(())
    }

    fn along(&self, vertical: bool, node: Node, scratch: &mut [u8]) -> ControlFlow<Hit> {
        let moves = [false, true].map(|toward_end| Move::along(vertical, toward_end));
        if !moves.iter().any(|&direction| self.may_make(direction, node.made)) {
            return Continue(());
        }
        let bytes = self.context.shape.bytes;
        let (spare, scratch) = scratch.split_at_mut(bytes);
        let (children, scratch) = scratch.split_at_mut(2 * bytes);
        let must_merge = node.again == Again::IfItMerges;
        let effect =
            self.context.kernel.slide_both(node.grid, vertical, must_merge, spare, children);
        for ((direction, cells), changed) in
            moves.into_iter().zip(children.chunks(bytes)).zip(effect.changed)
        {
            let again = match (effect.merged, effect.twins) {
                (true, false) => Again::Freely,
                (true, true) if !direction.is_toward_end() => Again::IfItMerges,
                _ => Again::Never,
            };
            if changed && self.may_make(direction, node.made) {
                let (grid, trail) =
                    (Grid::after(direction, cells), node.trail.then(node.made, direction));
                self.from(Node { grid, trail, made: node.made + 1, again }, scratch)?;
            }
        }
        Continue(())
    }

    fn may_make(&self, direction: Move, made: u32) -> bool {
        let later = self.opening_len.checked_sub(made + 1);
        later.is_none_or(|later| self.opening >> (2 * later) & 3 == direction as usize)
    }
}
