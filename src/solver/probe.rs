//! The last moves of a path, searched a bundle at a time and with no table.
//!
//! Merging leaves the tiles in an ever smaller rectangle, so the boards are first *cropped* to it.
//! That is sound because empty rows and columns never come between tiles: on the cropped board each
//! move merges the same tiles, and leaves the same board but for its margins. The two differ only
//! on whether a move that shifts all tiles alike is a change, and no shortest path has such a move.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use super::found::{Found, Hit, Wanted};
use super::queue::{Movers, Queue};
use super::trail::{Trail, Trails};
use crate::board::{Move, Tile};
use crate::kernel::{
    BUNDLE, BoardMask, Bundle, BundleKernel, Ceilings, Effects, Shape, Surplus, Twins,
};
use crate::runtime::{Stop, pieces};
use crate::space::{Context, Explorer, StateId};

pub(super) const LONGEST: u32 = Surplus::MOST_MOVES;
/// A bundle with so many boards is moved as it is, since gathering them would cost more than it saves.
const FULL_ENOUGH: usize = 190;

/// A search for `target` from the explorer's frontier, which does not have it.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub(super) context: &'a Context,
    pub(super) explorer: &'a Explorer<'a>,
    pub(super) target: Tile,
    pub(super) found: &'a Found,
}

/// The room for one move.
struct Level<'w> {
    /// The boards that are being queued, on their side.
    turned: &'w mut [BoardMask],
    /// By axis.
    queues: [Queue<'w>; 2],
    children: &'w mut [BoardMask],
}

impl<'w> Level<'w> {
    /// One to turn, one for each queue, and two children.
    const BUNDLES: usize = 5;

    fn new(mut room: &'w mut [BoardMask]) -> Self {
        let len = room.len() / Self::BUNDLES;
        let mut take = |bundles| room_of(&mut room, bundles * len);
        Self {
            turned: take(1),
            queues: [Queue::new(take(1)), Queue::new(take(1))],
            children: take(2),
        }
    }
}

fn room_of<'w>(room: &mut &'w mut [BoardMask], len: usize) -> &'w mut [BoardMask] {
    room.split_off_mut(..len).expect("the room was measured")
}

impl Probe<'_> {
    /// The target itself is never held: a board that makes it goes no further.
    fn kernel(context: &Context, shape: Shape, target: Tile) -> Box<dyn BundleKernel> {
        context.bundle_kernel(shape, Tile::from_rank(target.rank() - 1))
    }

    /// The length of a bundle of boards that are not cropped.
    pub(super) fn bundle_len(context: &Context, target: Tile) -> usize {
        Self::kernel(context, context.shape, target).bundle_len()
    }

    /// How many bundles a search of so many moves needs room for.
    pub(super) fn bundles(moves: u32) -> usize {
        2 + Level::BUNDLES * moves as usize
    }

    /// Adds to what has been found the paths from `states` that are wanted.
    pub(super) fn search(self, states: Range<StateId>, room: &mut [BoardMask]) -> Result<(), Stop> {
        if self.found.most_moves(states.start).is_none() {
            return Ok(());
        }
        let mut grids = self.explorer.grids(states.clone());
        let shape = self.context.shape.crop(&mut grids);
        let kernel = &*Self::kernel(self.context, shape, self.target);
        // The bound for fewer moves prunes so much more that it pays to start again.
        while let Some(moves) = self.found.most_moves(states.start) {
            self.context.run.check()?;
            if self.descend(kernel, states.clone(), &grids, moves, room).is_continue() {
                break;
            }
        }
        Ok(())
    }

    /// Breaks off at a limit, or once paths of so many moves are no longer wanted.
    fn descend(
        self,
        kernel: &dyn BundleKernel,
        states: Range<StateId>,
        grids: &[u8],
        moves: u32,
        mut room: &mut [BoardMask],
    ) -> ControlFlow<()> {
        let Self { context, explorer, target, .. } = self;
        let len = kernel.bundle_len();
        let start = room_of(&mut room, len);
        let drained = room_of(&mut room, len);
        let mut levels: Vec<_> = room
            .chunks_exact_mut(Level::BUNDLES * len)
            .take(moves as usize)
            .map(Level::new)
            .collect();
        let mut levels = &mut levels[..];
        let first = states.start;
        let in_order: [u8; BUNDLE] = std::array::from_fn(|place| place as u8);
        let ceilings = Ceilings::new(kernel.format(), &[target.rank() - 1; BUNDLE]);
        let mut descent = Descent { probe: self, kernel, first, ceilings, moves, drained };

        for states in pieces(states, BUNDLE) {
            let grids = &grids[(states.start - first) * context.shape.bytes..];
            kernel.load(grids, &in_order[..states.len()], start);
            let places = BoardMask::first(states.len());
            let twins = explorer.twins(states.clone());
            let trails = std::array::from_fn(|place| Trail::at(states.start + place));
            let node = Node {
                boards: start,
                open: twins.map(|twins| places & !descent.wanted(twins).second),
                twins: twins.map(|twins| twins.all),
                surplus: &kernel.surplus(start, target, moves),
                trails: Trails::new(&trails, 0),
            };
            descent.visit(node, levels)?;
        }
        for made in 0.. {
            let Some((level, deeper)) = levels.split_first_mut() else { break };
            for (axis, queue) in
                level.queues.iter_mut().enumerate().filter(|(_, queue)| !queue.is_empty())
            {
                descent.drain(queue, made, axis, level.children, deeper)?;
            }
            levels = deeper;
        }
        Continue(())
    }
}

/// A bundle of boards on the way.
#[derive(Clone, Copy)]
struct Node<'a> {
    boards: &'a Bundle,
    /// By axis: the boards to be moved along it, and those that are twins along it.
    open: [BoardMask; 2],
    twins: [BoardMask; 2],
    surplus: &'a Surplus,
    trails: Trails<'a>,
}

struct Descent<'k> {
    probe: Probe<'k>,
    kernel: &'k dyn BundleKernel,
    /// The first of the states that it starts from.
    first: StateId,
    /// Half the target.
    ceilings: Ceilings,
    moves: u32,
    drained: &'k mut Bundle,
}

impl Descent<'_> {
    /// If every path is wanted, those through second twins are too.
    fn wanted(&self, twins: Twins<BoardMask>) -> Twins<BoardMask> {
        let is_every = self.probe.found.wanted == Wanted::Every;
        if is_every { Twins::new(twins.all, BoardMask::NONE) } else { twins }
    }

    /// Sends the boards on along each axis, now or once there are enough of them.
    fn visit(&mut self, node: Node, levels: &mut [Level]) -> ControlFlow<()> {
        let Some((Level { turned, queues, children }, deeper)) = levels.split_first_mut() else {
            return Continue(());
        };
        let Node { boards, trails, .. } = node;
        let mut is_turned = false;
        let unit = self.probe.target.rank().saturating_sub((self.moves - trails.len) as u8);
        let surpluses = self.kernel.surplus_after(boards, unit, node.surplus);
        for (axis, (queue, surplus)) in queues.iter_mut().zip(&surpluses).enumerate() {
            // Sound by the mass bound: see `Surplus`.
            let places = node.open[axis] & !surplus.negative();
            let mut movers = Movers { places, must_merge: node.twins[axis], surplus, trails };
            if places.len() >= FULL_ENOUGH {
                let effects = self.kernel.slide_both(boards, axis == 0, &self.ceilings, children);
                self.go_on(movers, axis, effects, children, deeper)?;
                continue;
            }
            while !movers.places.is_empty() {
                if !std::mem::replace(&mut is_turned, true) {
                    self.kernel.transpose(boards, turned);
                }
                queue.take_from(self.kernel, turned, &mut movers);
                if queue.is_full() {
                    self.drain(queue, trails.len, axis, children, deeper)?;
                }
            }
        }
        Continue(())
    }

    fn drain(
        &mut self,
        queue: &mut Queue,
        made: u32,
        axis: usize,
        children: &mut [BoardMask],
        deeper: &mut [Level],
    ) -> ControlFlow<()> {
        let movers = queue.drain(self.kernel, made, self.drained);
        let effects = self.kernel.slide_both(self.drained, axis == 0, &self.ceilings, children);
        self.go_on(movers, axis, effects, children, deeper)
    }

    /// Looks at what both moves of an axis have made of `movers`.
    fn go_on(
        &mut self,
        movers: Movers,
        axis: usize,
        effects: Effects,
        children: &[BoardMask],
        deeper: &mut [Level],
    ) -> ControlFlow<()> {
        let Movers { places, must_merge, surplus, trails } = movers;
        let going_on = places & !Twins::new(must_merge, BoardMask::NONE).foreseen(effects.merged);
        for (side, boards) in children.chunks(children.len() / 2).enumerate() {
            let trails = trails.then(Move::along(axis == 0, side == 1));
            for place in (places & effects.doubled).iter() {
                self.probe.found.add(Hit { len: trails.len, trail: trails.of(place) });
            }
            if self.probe.found.most_moves(self.first) != Some(self.moves)
                || self.probe.context.run.check().is_err()
            {
                return Break(());
            }
            let mut open = [going_on & effects.changed[side]; 2];
            let mut twins = [BoardMask::NONE; 2];
            let comes_second = if side == 1 { effects.twins } else { BoardMask::NONE };
            let made = self.wanted(Twins::new(effects.twins, comes_second));
            open[axis] = open[axis] & made.may_go_again(effects.merged);
            twins[axis] = effects.twins;
            self.visit(Node { boards, open, twins, surplus, trails }, deeper)?;
        }
        Continue(())
    }
}
