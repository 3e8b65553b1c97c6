//! The walker: from the explorer's distinct boards to the states of each depth.
//!
//! This is the one place that knows what [`Dedup`] means. It follows links that the explorer has
//! recorded, so a board that recurs is never slid or hashed again.

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::edge::StateId;
use super::expander::Growth;
use super::explorer::{Explorer, Keep};
use super::layers::{Layer, Layers};
use super::options::Dedup;
use super::search::Context;
use crate::board::{Move, Tile, Transform};
use crate::runtime::{Block, Stop, pieces};

/// The limits are looked at once for so many states.
const STATES_PER_CHECK: usize = 1 << 14;

/// An edge from one layer to the next. States are given by their places in their layers.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) source: usize,
    pub(crate) direction: Move,
    pub(crate) target: usize,
    /// Whether it is the first to reach its target. Firsts come in the order of their targets.
    pub(crate) is_first: bool,
    /// Turns the board after the move into the target's.
    pub(crate) transform: Transform,
    /// The target's largest tile.
    pub(crate) max_tile: Tile,
}

/// A number, and the transform that turns one of the explorer's boards into a state's. A board that
/// recurs may do so turned or mirrored, which turns its moves too.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C, packed)]
struct Oriented {
    number: u32,
    orientation: u8,
}

impl Oriented {
    fn new(number: usize, orientation: Transform) -> Self {
        Self { number: number as u32, orientation: orientation as u8 }
    }

    fn split(self) -> (usize, Transform) {
        (self.number as usize, Transform::from_bits(self.orientation))
    }
}

/// Goes one depth further with each [`discover`](Self::discover) and [`step`](Self::step).
pub(crate) struct Walker<'c> {
    explorer: Explorer<'c>,
    dedup: Dedup,
    keep: Keep,
    depth: u32,
    /// The boards of the current layer's states, unless those are the explorer's own layer.
    members: Block<Oriented>,
    /// The boards that the last discovery found.
    discovered: Growth,
}

impl<'c> Walker<'c> {
    /// A walker that only counts is not `told_steps`, which can save it the links.
    pub(crate) fn new(context: &'c Context, dedup: Dedup, told_steps: bool) -> Self {
        let keep =
            if told_steps || dedup != Dedup::Global { Keep::Links } else { Keep::FirstEdges };
        Self {
            explorer: Explorer::new(context, keep),
            dedup,
            keep,
            depth: 0,
            members: Block::small(&[Oriented::new(0, Transform::Identity)]),
            discovered: Growth::default(),
        }
    }

    pub(crate) fn has_moves_left(&self) -> bool {
        self.explorer.context.moves.left_after(self.depth) > 0
    }

    /// Whether every reachable board has been seen.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.explorer.is_exhausted()
    }

    /// Finds the boards that are new at the next depth, and says how many there are.
    pub(crate) fn discover(&mut self) -> Result<u64, Stop> {
        let context = self.explorer.context;
        let depth = self.depth + 1;
        let best = self.explorer.max_tile;
        self.discovered = self
            .explorer
            .advance(None, |states, tile| context.report(depth, states, tile.max(best)))?;
        if context.moves.left_after(depth) == 0 || self.is_exhausted() {
            self.explorer.drop_table();
        }
        if self.keep == Keep::Links {
            self.explorer.frontier()?;
        }
        Ok(self.discovered.states)
    }

    /// A number that the states of the next depth do not exceed.
    pub(crate) fn most_states(&self) -> usize {
        match self.dedup {
            Dedup::Global => self.discovered.states as usize,
            Dedup::Depth => (4 * self.members.len()).min(self.explorer.states() as usize),
            Dedup::None => 4 * self.members.len(),
        }
    }

    /// Goes on to the depth just discovered, and tells `visit` of each edge to it, in order.
    pub(crate) fn step(&mut self, visit: impl FnMut(Step)) -> Result<Growth, Stop> {
        let growth = match (self.dedup, self.keep) {
            (Dedup::Global, Keep::FirstEdges) => self.discovered,
            (Dedup::Global, Keep::Links) => self.step_to_new_boards(visit)?,
            (Dedup::Depth, _) => self.step_to_any_boards(true, visit)?,
            (Dedup::None, _) => self.step_to_any_boards(false, visit)?,
        };
        self.depth += 1;
        Ok(growth)
    }

    fn step_to_new_boards(&self, mut visit: impl FnMut(Step)) -> Result<Growth, Stop> {
        let [.., sources, targets] = &self.explorer.layers()[..] else {
            unreachable!("a layer was discovered")
        };
        let mut reached = 0;
        for piece in pieces(sources.ids.clone(), STATES_PER_CHECK) {
            self.explorer.context.run.check()?;
            for state in piece {
                for (direction, link) in Move::ALL.into_iter().zip(sources.links(state)) {
                    let Some(link) = link.filter(|link| link.target >= targets.ids.start) else {
                        continue;
                    };
                    let source = state - sources.ids.start;
                    let target = link.target - targets.ids.start;
                    let is_first = target == reached;
                    let max_tile = targets.max_tile(link.target);
                    reached += usize::from(is_first);
                    visit(Step {
                        source,
                        direction,
                        target,
                        is_first,
                        transform: link.transform,
                        max_tile,
                    });
                }
            }
        }
        Ok(self.discovered)
    }

    /// If paths `meet`, those that end in one board end in one state.
    fn step_to_any_boards(
        &mut self,
        meet: bool,
        mut visit: impl FnMut(Step),
    ) -> Result<Growth, Stop> {
        let context = self.explorer.context;
        let boards = self.explorer.layers();
        let run = &context.run;
        if self.most_states() >= u32::MAX as usize {
            return Err(Stop::Capacity);
        }
        let goes_on = context.moves.left_after(self.depth) > 1;
        let mut next = Block::zeroed(run, if goes_on { self.most_states() } else { 0 })?;
        // By board: one more than the place of its state in the next layer, or 0.
        let mut places =
            Block::<Oriented>::zeroed(run, if meet { boards.state_count() } else { 0 })?;
        let members = &*self.members;
        let next_members = &mut *next;
        let places = &mut *places;
        let mut growth = Growth::default();
        for piece in pieces(0..members.len(), STATES_PER_CHECK) {
            run.check()?;
            context.report(self.depth + 1, self.explorer.states(), self.explorer.max_tile);
            for source in piece {
                let (board, orientation) = members[source].split();
                let links = boards.of(board).links(board);
                let unturn = orientation.inverse();
                for direction in Move::ALL {
                    let Some(link) = links[unturn.turn(direction) as usize] else { continue };
                    let child: StateId = link.target;
                    let arrival = link.transform.inverse().then(orientation);
                    let count = growth.states as usize;
                    let mut own_place = Oriented::new(0, arrival);
                    let place = places.get_mut(child).unwrap_or(&mut own_place);
                    let is_first = place.number == 0;
                    if is_first {
                        *place = Oriented::new(count + 1, arrival);
                        if let Some(member) = next_members.get_mut(count) {
                            *member = Oriented::new(child, arrival);
                        }
                    }
                    let (number, shown) = place.split();
                    let max_tile = boards.of(child).max_tile(child);
                    growth += Growth { states: is_first.into(), transitions: 1, max_tile };
                    let transform = arrival.inverse().then(shown);
                    visit(Step {
                        source,
                        direction,
                        target: number - 1,
                        is_first,
                        transform,
                        max_tile,
                    });
                }
            }
        }
        next.truncate(next.len().min(growth.states as usize));
        self.members = next;
        Ok(growth)
    }

    /// The memory that the distinct boards and their links take.
    pub(crate) fn bytes_of_boards(&self) -> usize {
        let bytes = |layer: &Layer| {
            let links = layer
                .links
                .as_ref()
                .map_or(0, |links| size_of_val(&*links.targets) + size_of_val(&*links.transforms));
            size_of_val(&*layer.first_edges) + size_of_val(&*layer.max_ranks) + links
        };
        self.explorer.layers().iter().map(bytes).sum()
    }

    /// The distinct boards, with all their links.
    pub(crate) fn into_boards(self) -> Layers {
        self.explorer.layers
    }
}
