//! A search of so few moves that it is over before bundles would have paid for their setting up:
//! depth first from the start, a board at a time. It prunes by the mass bound and by [`Twins`].

use std::ops::ControlFlow::{self, Break, Continue};

use super::found::{Found, Hit};
use super::trail::Trail;
use crate::board::{Move, Tile};
use crate::kernel::{BOUND_MOVES, Grid, Grids, Reach, Twins};
use crate::runtime::Stop;
use crate::space::Context;

/// The most moves for which this is the faster way. On 20x20 it then takes under a millisecond,
/// which is too little to share among threads.
pub(super) const LONGEST: u32 = 10;
/// For each move: a transpose and two children.
const GRIDS_PER_MOVE: usize = 3;

/// Adds to `found` the path to `target` of up to `longest` moves that it wants, if there is one.
pub(super) fn search(
    context: &Context,
    target: Tile,
    longest: u32,
    found: &Found,
) -> Result<(), Stop> {
    let cells = context.shape.grid_of(&context.start);
    let grids = GRIDS_PER_MOVE * longest as usize;
    let mut scratch = Grids::new(context.shape, grids);
    let start = Node {
        grid: Grid::upright(&cells),
        trail: Trail::at(0),
        made: 0,
        may_go_again: true,
        is_twin: false,
    };
    let mut most = found.most_moves(0);
    while let Some(moves) = most {
        context.run.check()?;
        let descent = Descent { context, target, moves };
        let Break(hit) = descent.from(start, scratch.span_mut(0, grids)) else { break };
        found.add(hit);
        // All other paths come later, so only a shorter one will do.
        most = found.most_moves(1);
    }
    Ok(())
}

/// A board on the way. The lines of the last move's axis are its grid's columns.
#[derive(Clone, Copy)]
struct Node<'g> {
    grid: Grid<'g>,
    trail: Trail,
    made: u32,
    may_go_again: bool,
    is_twin: bool,
}

struct Descent<'c> {
    context: &'c Context,
    target: Tile,
    moves: u32,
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
            let is_open = more > BOUND_MOVES || if is_again { columns } else { rows };
            if is_open && node.made < self.moves && (node.may_go_again || !is_again) {
                self.along(vertical, node, is_again && node.is_twin, scratch)?;
            }
        }
        Continue(())
    }

    fn along(
        &self,
        vertical: bool,
        node: Node,
        must_merge: bool,
        scratch: &mut [u8],
    ) -> ControlFlow<Hit> {
        let bytes = self.context.shape.bytes;
        let (spare, scratch) = scratch.split_at_mut(bytes);
        let (children, scratch) = scratch.split_at_mut(2 * bytes);
        let effect =
            self.context.kernel.slide_both(node.grid, vertical, must_merge, spare, children);
        for (side, cells) in
            children.chunks(bytes).enumerate().filter(|&(side, _)| effect.changed[side])
        {
            let direction = Move::along(vertical, side == 1);
            let child = Node {
                grid: Grid::after(direction, cells),
                trail: node.trail.then(node.made, direction),
                made: node.made + 1,
                may_go_again: Twins::new(effect.twins, side == 1).may_go_again(effect.merged),
                is_twin: effect.twins,
            };
            self.from(child, scratch)?;
        }
        Continue(())
    }
}
