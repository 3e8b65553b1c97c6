//! One thread's share of a layer: slide, canonicalise, hash, deduplicate.

use std::hash::BuildHasher;
use std::ops::{AddAssign, Range};

use super::children::{ChildSummary, twins_among};
use super::cursor::Cursor;
use super::edge::{Edge, StateId, Target};
use super::layers::Layers;
use super::loader::Loader;
use super::search::Context;
use super::table::{Entry, OpenTable};
use crate::board::{Move, Tile, Transform};
use crate::kernel::{BUNDLE, BoardMask, BundleKernel, Ceilings, Effects, Grid};
use crate::runtime::{Stop, Workspace};

/// The table's cache lines are asked for so many look-ups ahead.
const AHEAD: usize = 16;

/// Says of a grid that it need not be expanded. It goes by the tiles, not by where they lie.
pub(crate) type Prune<'a> = &'a (dyn Fn(Grid) -> bool + Sync);

/// What one more move leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Growth {
    pub(crate) states: u64,
    pub(crate) transitions: u64,
    /// The largest tile in those states.
    pub(crate) max_tile: Tile,
}

impl AddAssign for Growth {
    fn add_assign(&mut self, other: Self) {
        self.states += other.states;
        self.transitions += other.transitions;
        self.max_tile = self.max_tile.max(other.max_tile);
    }
}

/// An edge that another thread stored as the first to its state, and that had to give way.
#[derive(Clone, Copy)]
pub(super) struct Displaced {
    pub(super) edge: Edge,
    pub(super) earlier: Edge,
    /// From the board after `edge` to the board after `earlier`.
    pub(super) transform: Transform,
}

/// What all threads share.
pub(super) struct Shared<'a, H> {
    pub(super) context: &'a Context,
    pub(super) kernel: &'a dyn BundleKernel,
    pub(super) hasher: &'a H,
    pub(super) table: OpenTable<'a>,
    /// The last of these is being expanded.
    pub(super) layers: &'a Layers,
    /// What the moves of the layer before did.
    pub(super) parents: &'a [ChildSummary],
    pub(super) prune: Option<Prune<'a>>,
}

/// One bundle of consecutive states to expand, and where to write what their moves do.
pub(super) struct Job<'a> {
    pub(super) first: StateId,
    pub(super) summaries: &'a mut [ChildSummary],
    /// The states' links, if they are kept. Until the next layer is numbered, the target of an edge
    /// that is not a first is an earlier edge to the same state.
    pub(super) links: Option<JobLinks<'a>>,
}

/// For each state and move: a target, and a transform's bits.
type JobLinks<'a> = (&'a mut [[Target; 4]], &'a mut [[u8; 4]]);

impl Job<'_> {
    fn states(&self) -> Range<StateId> {
        self.first..self.first + self.summaries.len()
    }

    #[inline]
    fn link(&mut self, place: usize, direction: Move, earlier: Edge, transform: Transform) {
        if let Some((targets, transforms)) = &mut self.links {
            targets[place][direction as usize] = Target(earlier.0);
            transforms[place][direction as usize] = transform as u8;
        }
    }

    /// Links the move as the same move of the state before is linked.
    fn link_like_twin(&mut self, place: usize, direction: Move) {
        let Some((targets, transforms)) = &self.links else { return };
        let earlier = match Edge(targets[place - 1][direction as usize].0) {
            Edge::NONE => Edge::new(self.first + place - 1, direction),
            earlier => earlier,
        };
        let transform = Transform::from_bits(transforms[place - 1][direction as usize]);
        self.link(place, direction, earlier, transform);
    }
}

/// What one thread has found.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) growth: Growth,
    /// The transitions that it took the table to tell from new ones.
    pub(super) repeats: u64,
    pub(super) displaced: Vec<Displaced>,
}

pub(super) struct Expander<'a, H> {
    shared: &'a Shared<'a, H>,
    loader: Loader<'a>,
    /// One for each side of a comparison.
    cursors: [Cursor<'a>; 2],
    /// The states' bundle, and two for the children.
    bundles: Workspace<'a>,
    /// By move and place.
    keys: [[u64; BUNDLE]; 4],
    pub(super) findings: Findings,
}

impl<'a, H: BuildHasher> Expander<'a, H> {
    pub(super) fn new(shared: &'a Shared<'a, H>) -> Result<Self, Stop> {
        Ok(Self {
            shared,
            loader: Loader::new(shared.context, shared.layers),
            cursors: [(); 2].map(|()| Cursor::new(shared.context, shared.layers)),
            bundles: shared.context.run.workspace::<BoardMask>(3 * shared.kernel.bundle_len())?,
            keys: [[0; BUNDLE]; 4],
            findings: Findings::default(),
        })
    }

    pub(super) fn expand(&mut self, mut job: Job) {
        let states = job.states();
        let layers = self.shared.layers;
        let layer = layers.newest();
        let ranks = &layer.max_ranks[states.start - layer.ids.start..][..states.len()];
        let wanted = self.unpruned(states.clone());
        let axes = self.slide(states.clone(), ranks);
        job.summaries.copy_from_slice(&ChildSummary::of(&axes)[..states.len()]);

        // Nearly all duplicates are moves of twins along their own axis, which need no look-up.
        let twins = twins_among(states, layers, self.shared.parents);
        let mut unforeseen = [0; BUNDLE];
        let mut idle = BoardMask::NONE;
        let mut second = BoardMask::NONE;
        for direction in Move::ALL {
            let effects = &axes[direction.axis()];
            let twins = twins[direction.axis()].within(wanted);
            let changed = effects.changed[usize::from(direction.is_toward_end())] & wanted;
            (changed & !twins.foreseen(effects.merged)).mark(&mut unforeseen, direction as u32);
            self.findings.growth.transitions += changed.len() as u64;
            idle = idle | (twins.all & !effects.merged);
            second = second | (twins.second & effects.merged);
        }
        self.look_up(&unforeseen, ranks, &mut job);
        if job.links.is_none() {
            return;
        }
        let first = job.first;
        let last_step = |place| layer.first_edge(first + place).split().expect("it is a twin");
        // With nothing to merge, the same move again changes nothing, and the opposite one turns a
        // board into its twin. That is a change, since some line has both tiles and room.
        for place in idle.iter() {
            let (parent, last) = last_step(place);
            job.link(
                place,
                last.opposite(),
                Edge::new(parent, last.opposite()),
                Transform::Identity,
            );
        }
        for place in second.iter() {
            let (_, last) = last_step(place);
            job.link_like_twin(place, last);
            job.link_like_twin(place, last.opposite());
        }
    }

    fn unpruned(&mut self, states: Range<StateId>) -> BoardMask {
        let Some(prune) = self.shared.prune else { return BoardMask::first(states.len()) };
        let mut kept = BoardMask::NONE;
        for (place, state) in states.enumerate() {
            if !prune(self.cursors[0].grid(state)) {
                kept.insert(place);
            }
        }
        kept
    }

    /// Makes every move of the states, whose largest tiles have these ranks, and keeps the keys.
    fn slide(&mut self, states: Range<StateId>, ranks: &[u8]) -> [Effects; 2] {
        let kernel = self.shared.kernel;
        let (boards, children) = self.bundles.items().split_at_mut(kernel.bundle_len());
        let ceilings = Ceilings::new(kernel.format(), ranks);
        self.loader.load(kernel, states, boards);
        [true, false].map(|vertical| {
            let effects = kernel.slide_both(boards, vertical, &ceilings, children);
            for (toward_end, child) in [false, true].into_iter().zip(children.chunks(boards.len()))
            {
                kernel.keys(child, &mut self.keys[Move::along(vertical, toward_end) as usize]);
            }
            effects
        })
    }

    /// Offers the table the moves that each place has a bit for, in order.
    fn look_up(&mut self, moves: &[u8; BUNDLE], ranks: &[u8], job: &mut Job) {
        let Shared { context, hasher, table, .. } = *self.shared;
        // Writing every transition and keeping some is faster than branching on each.
        let mut transitions = [0_u16; 4 * BUNDLE];
        let mut count = 0;
        for (place, moves) in moves.iter().enumerate().take(ranks.len()) {
            for direction in 0..4 {
                transitions[count % (4 * BUNDLE)] = (4 * place + direction) as u16;
                count += usize::from(moves >> direction & 1);
            }
        }
        let split = |transition: u16| {
            (usize::from(transition / 4) % BUNDLE, Move::ALL[usize::from(transition % 4)])
        };
        let mut hashes = [0; 4 * BUNDLE];
        for (hash, &transition) in hashes.iter_mut().zip(&transitions[..count]) {
            let (place, direction) = split(transition);
            *hash = hasher.hash_one(self.keys[direction as usize][place]);
        }
        hashes[..count.min(AHEAD)].iter().for_each(|&hash| table.prefetch(hash));

        let Findings { growth, repeats, displaced } = &mut self.findings;
        let [own, other] = &mut self.cursors;
        for (i, &transition) in transitions[..count].iter().enumerate() {
            table.prefetch(hashes[(i + AHEAD).min(count - 1)]);
            let (place, direction) = split(transition);
            let edge = Edge::new(job.first + place, direction);
            let compare =
                |held| context.kernel.transform_between(own.follow(edge), other.follow(held));
            match table.insert(hashes[i], edge, compare) {
                Entry::New => {
                    let rank = ranks[place] + u8::from(job.summaries[place].doubles(direction));
                    growth.states += 1;
                    growth.max_tile = growth.max_tile.max(Tile::from_rank(rank));
                }
                Entry::Known(earlier, transform) => {
                    *repeats += 1;
                    job.link(place, direction, earlier, transform);
                    continue;
                }
                Entry::Displaced(later, transform) => {
                    *repeats += 1;
                    let transform = transform.inverse();
                    displaced.push(Displaced { edge: later, earlier: edge, transform });
                }
            }
            job.summaries[place].toggle_first(direction);
        }
    }
}
