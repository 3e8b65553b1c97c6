//! Expands one bundle of 256 states: makes their moves, hashes the children, and looks the children
//! up in the transposition table. This is the innermost loop of the explorer.
//!
//! # Twins
//!
//! Most duplicates are recognised without the transposition table. The two moves of one axis
//! usually merge the same tiles. The two children are then called *twins*:
//!
//! ```text
//! parent:  2 2 . 4      left:  4 4 . .      right:  . . 4 4
//! ```
//!
//! Twins have the same tiles in the same order in every line. Another move along the same axis
//! therefore gives the same board from both: left gives `8 . . .` and right gives `. . . 8`. Only
//! the children of the first twin have to be looked up. If that further move merges nothing, it
//! just gives one of the twins again, and nothing has to be looked up. `kernel/twins.rs` has the
//! exact rule.

use std::hash::BuildHasher;
use std::ops::{AddAssign, Range};

use super::child_summary::{ChildSummary, twins_among};
use super::cursor::BoardCursor;
use super::layers::{StateLayer, StateLayers};
use super::loader::BundleLoader;
use super::packed_edge::{PackedEdge, PackedTarget, StateId};
use super::search::Context;
use super::transposition_table::{Insertion, SharedTranspositionTable};
use crate::board::{Move, Tile, Transform};
use crate::kernel::{BUNDLE, BoardMask, BundleKernel, Ceilings, Effects, Grid};
use crate::runtime::{Stop, Workspace};

/// How many look-ups ahead the CPU is asked to prefetch a slot of the transposition table. The wait
/// for main memory then overlaps with the look-ups in between.
const PREFETCH_DISTANCE: usize = 16;

/// A function that returns true for a board that does not need to be expanded. Its answer must
/// depend only on which tiles the board has, and not on their positions. The cells may be passed
/// transposed, and the search assumes that boards with the same tiles get the same answer.
pub(crate) type PruneTest<'a> = &'a (dyn Fn(Grid) -> bool + Sync);

/// The counts for one new layer, or for a part of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LayerGrowth {
    /// The number of states in the new layer.
    pub(crate) states: u64,
    /// The number of moves from the previous layer that changed a board.
    pub(crate) transitions: u64,
    /// The largest tile in the new layer.
    pub(crate) max_tile: Tile,
}

impl AddAssign for LayerGrowth {
    fn add_assign(&mut self, other: Self) {
        self.states += other.states;
        self.transitions += other.transitions;
        self.max_tile = self.max_tile.max(other.max_tile);
    }
}

/// An edge that was replaced in the transposition table. One thread stored this edge as the way to
/// a new state. Then a slower thread found an edge to the same state that comes earlier in the
/// order of paths.
#[derive(Clone, Copy)]
pub(super) struct DisplacedEdge {
    /// The edge that was removed from the slot.
    pub(super) edge: PackedEdge,
    /// The edge that replaced `edge` in the slot.
    pub(super) earlier: PackedEdge,
    /// The rotation or reflection that turns the board after `edge` into the board after `earlier`.
    pub(super) transform: Transform,
}

/// The data that all threads share while they expand one layer.
pub(super) struct ExpansionInputs<'a, H> {
    pub(super) context: &'a Context,
    pub(super) kernel: &'a dyn BundleKernel,
    pub(super) hasher: &'a H,
    pub(super) table: SharedTranspositionTable<'a>,
    /// All layers so far. The deepest one is being expanded.
    pub(super) layers: &'a StateLayers,
    /// For each state of the previous layer, what its four moves did. The expander reads these
    /// records to predict duplicates without a look-up (see [`Twins`](crate::kernel::Twins)).
    pub(super) parent_summaries: &'a [ChildSummary],
    pub(super) prune: Option<PruneTest<'a>>,
}

/// One bundle of consecutive states to expand, with the arrays that receive the results.
pub(super) struct ExpansionJob<'a> {
    /// The id of the first state in the bundle.
    pub(super) first: StateId,
    /// Receives a summary of each state's four moves.
    pub(super) summaries: &'a mut [ChildSummary],
    /// Receives the target of each move, or is `None` if the search does not record targets. The
    /// children have no ids yet, so a move to a known board stores the earlier edge to that board
    /// in place of an id. `numbering.rs` later replaces those edges with state ids.
    pub(super) links: Option<JobLinks<'a>>,
}

/// The parts of the arrays `targets` and `transforms` of [`LayerLinks`](super::layers::LayerLinks) that
/// belong to one job's states.
type JobLinks<'a> = (&'a mut [[PackedTarget; 4]], &'a mut [[u8; 4]]);

impl ExpansionJob<'_> {
    fn states(&self) -> Range<StateId> {
        self.first..self.first + self.summaries.len()
    }

    /// Records that a move from the job's state number `index` reaches the same state as the edge
    /// `earlier`. `transform` turns the board after the move into the board after `earlier`.
    #[inline]
    fn link(&mut self, index: usize, direction: Move, earlier: PackedEdge, transform: Transform) {
        if let Some((targets, transforms)) = &mut self.links {
            targets[index][direction as usize] = PackedTarget(earlier.0);
            transforms[index][direction as usize] = transform as u8;
        }
    }

    /// Gives a move from state `index` the same target as that move has from state `index - 1`.
    ///
    /// The two states must come from opposite moves of one parent, such as left and right, and must
    /// have the same tiles in the same order. Another move left or right then gives the same board from
    /// both.
    fn copy_link_from_twin(&mut self, index: usize, direction: Move) {
        let Some((targets, transforms)) = &self.links else { return };
        let earlier = match PackedEdge(targets[index - 1][direction as usize].0) {
            // The move from state `index - 1` found a new board, which has no id yet. So the move from
            // state `index` records that other move as its target, and the id is filled in later.
            PackedEdge::NONE => PackedEdge::new(self.first + index - 1, direction),
            earlier => earlier,
        };
        let transform = Transform::from_bits(transforms[index - 1][direction as usize]);
        self.link(index, direction, earlier, transform);
    }

    /// Records the targets of the moves that were skipped without a look-up in the transposition table.
    ///
    /// Those moves start from *twins*. For example, moving left and moving right often give two boards
    /// with the same tiles in the same order. The result of another horizontal move is then known in
    /// advance.
    ///
    /// `unmerging` holds the twins on which another move along the same axis merges nothing.
    /// `merging_second` covers the pairs on which such a move does merge tiles, and holds the second
    /// twin of each of those pairs.
    fn link_twins(&mut self, layer: &StateLayer, unmerging: BoardMask, merging_second: BoardMask) {
        let first = self.first;
        let first_edge =
            |index| layer.first_edge(first + index).split().expect("a twin has a parent");
        // Suppose that a twin was made by moving left, and that no tiles can merge sideways. Moving
        // left again changes nothing, so that move has no target. Moving right gives the same board
        // that the parent reaches by moving right, so the search needs no look-up. The other directions
        // work alike.
        for index in unmerging.iter() {
            let (parent, last_move) = first_edge(index);
            let edge_to_twin = PackedEdge::new(parent, last_move.opposite());
            self.link(index, last_move.opposite(), edge_to_twin, Transform::Identity);
        }
        for index in merging_second.iter() {
            let (_, last_move) = first_edge(index);
            self.copy_link_from_twin(index, last_move);
            self.copy_link_from_twin(index, last_move.opposite());
        }
    }
}

/// The totals of all the jobs that one thread has done.
#[derive(Default)]
pub(super) struct ExpansionResults {
    pub(super) growth: LayerGrowth,
    /// The number of children that the transposition table recognised as already known.
    pub(super) duplicates: u64,
    pub(super) displaced: Vec<DisplacedEdge>,
}

/// The buffers and the results of one thread that expands states.
pub(super) struct Expander<'a, H> {
    inputs: &'a ExpansionInputs<'a, H>,
    loader: BundleLoader<'a>,
    /// These two cursors rebuild the two boards that are compared when their hashes match.
    cursors: [BoardCursor<'a>; 2],
    /// Memory for three bundles of 256 boards: one for the states, and two for their children along
    /// one axis.
    bundles: Workspace<'a>,
    /// The hash of each child, which is the same for all of its rotations and reflections if
    /// symmetry is on. The array is indexed by the move and then by the parent's index in the
    /// bundle.
    canonical_hashes: [[u64; BUNDLE]; 4],
    pub(super) results: ExpansionResults,
}

impl<'a, H: BuildHasher> Expander<'a, H> {
    pub(super) fn new(inputs: &'a ExpansionInputs<'a, H>) -> Result<Self, Stop> {
        Ok(Self {
            inputs,
            loader: BundleLoader::new(inputs.context, inputs.layers),
            cursors: [(); 2].map(|()| BoardCursor::new(inputs.context, inputs.layers)),
            bundles: inputs.context.run.workspace::<BoardMask>(3 * inputs.kernel.bundle_len())?,
            canonical_hashes: [[0; BUNDLE]; 4],
            results: ExpansionResults::default(),
        })
    }

    /// Makes the four moves of the job's states, and records which moves reach new boards.
    pub(super) fn expand(&mut self, mut job: ExpansionJob) {
        let states = job.states();
        let layers = self.inputs.layers;
        let layer = layers.deepest();
        let max_ranks = &layer.max_ranks[states.start - layer.ids.start..][..states.len()];
        let unpruned = self.unpruned(states.clone());
        let effects_by_axis = self.slide_and_hash(states.clone(), max_ranks);
        job.summaries.copy_from_slice(&ChildSummary::of(&effects_by_axis)[..states.len()]);

        // Choose the children to look up in the transposition table. A child is skipped if its move
        // changed nothing. It is also skipped if `Twins::redundant` proves, from the way its parent
        // was made, that the child repeats an earlier board.
        let twins_by_axis = twins_among(states, layers, self.inputs.parent_summaries);
        let mut moves_to_look_up = [0; BUNDLE];
        let mut unmerging_twins = BoardMask::NONE;
        let mut merging_second_twins = BoardMask::NONE;
        for direction in Move::ALL {
            let effects = &effects_by_axis[direction.axis()];
            let twins = twins_by_axis[direction.axis()].within(unpruned);
            let changed = effects.changed[usize::from(direction.is_toward_end())] & unpruned;
            let possibly_new = changed & !twins.redundant(effects.merged);
            possibly_new.mark(&mut moves_to_look_up, direction as u32);
            self.results.growth.transitions += changed.len() as u64;
            unmerging_twins = unmerging_twins | (twins.all & !effects.merged);
            merging_second_twins = merging_second_twins | (twins.second & effects.merged);
        }
        self.look_up(&moves_to_look_up, max_ranks, &mut job);
        if job.links.is_some() {
            job.link_twins(layer, unmerging_twins, merging_second_twins);
        }
    }

    /// Returns a mask of the states that the caller's prune test keeps. Without a test, all states
    /// are kept.
    fn unpruned(&mut self, states: Range<StateId>) -> BoardMask {
        let Some(prune) = self.inputs.prune else { return BoardMask::first(states.len()) };
        let mut kept = BoardMask::NONE;
        for (index, state) in states.enumerate() {
            if !prune(self.cursors[0].grid(state)) {
                kept.insert(index);
            }
        }
        kept
    }

    /// Makes all four moves of `states`, and stores the children's hashes in
    /// `self.canonical_hashes`. Returns what the vertical moves did, and what the horizontal moves
    /// did. `max_ranks` holds the rank of each state's largest tile.
    fn slide_and_hash(&mut self, states: Range<StateId>, max_ranks: &[u8]) -> [Effects; 2] {
        let kernel = self.inputs.kernel;
        let (boards, children) = self.bundles.items().split_at_mut(kernel.bundle_len());
        let ceilings = Ceilings::new(kernel.format(), max_ranks);
        self.loader.load(kernel, states, boards);
        [true, false].map(|vertical| {
            let effects = kernel.slide_both(boards, vertical, &ceilings, children);
            for (toward_end, child) in [false, true].into_iter().zip(children.chunks(boards.len()))
            {
                let direction = Move::along(vertical, toward_end);
                kernel.canonical_hashes(child, &mut self.canonical_hashes[direction as usize]);
            }
            effects
        })
    }

    /// Inserts children into the transposition table, in the order of their edges. `moves` has one
    /// byte for each state of the job, with one bit for each move whose child must be inserted.
    fn look_up(&mut self, moves: &[u8; BUNDLE], max_ranks: &[u8], job: &mut ExpansionJob) {
        let ExpansionInputs { context, hasher, table, .. } = *self.inputs;

        // List the chosen moves, each as `4 * index + direction`. Every move is written, but
        // `count` advances only past a chosen one. That is faster than a branch which the CPU
        // cannot predict.
        let mut transitions = [0_u16; 4 * BUNDLE];
        let mut count = 0;
        for (index, moves) in moves.iter().enumerate().take(max_ranks.len()) {
            for direction in 0..4 {
                transitions[count % (4 * BUNDLE)] = (4 * index + direction) as u16;
                count += usize::from(moves >> direction & 1);
            }
        }

        // The table needs evenly spread bits, so each canonical hash is mixed once more. All hashes
        // are computed before the first look-up, so that their slots can be prefetched.
        let mut hashes = [0; 4 * BUNDLE];
        for (hash, &transition) in hashes.iter_mut().zip(&transitions[..count]) {
            let (index, direction) = split_transition(transition);
            *hash = hasher.hash_one(self.canonical_hashes[direction as usize][index]);
        }
        for &hash in &hashes[..count.min(PREFETCH_DISTANCE)] {
            table.prefetch(hash);
        }

        let ExpansionResults { growth, duplicates, displaced } = &mut self.results;
        let [child_cursor, stored_cursor] = &mut self.cursors;
        for (i, &transition) in transitions[..count].iter().enumerate() {
            table.prefetch(hashes[(i + PREFETCH_DISTANCE).min(count - 1)]);
            let (index, direction) = split_transition(transition);
            let edge = PackedEdge::new(job.first + index, direction);
            let compare = |stored| {
                context
                    .kernel
                    .transform_between(child_cursor.follow(edge), stored_cursor.follow(stored))
            };
            match table.insert(hashes[i], edge, compare) {
                Insertion::New => {
                    let rank = max_ranks[index] + u8::from(job.summaries[index].doubles(direction));
                    growth.states += 1;
                    growth.max_tile = growth.max_tile.max(Tile::from_rank(rank));
                    job.summaries[index].toggle_first(direction);
                }
                Insertion::Known(earlier, transform) => {
                    *duplicates += 1;
                    job.link(index, direction, earlier, transform);
                }
                Insertion::Displaced(later, transform) => {
                    *duplicates += 1;
                    let transform = transform.inverse();
                    displaced.push(DisplacedEdge { edge: later, earlier: edge, transform });
                    job.summaries[index].toggle_first(direction);
                }
            }
        }
    }
}

/// Splits `4 * index + direction` into the state's index in its bundle and the move. The `% BUNDLE`
/// changes no value, but lets the compiler leave out bounds checks.
#[inline(always)]
fn split_transition(transition: u16) -> (usize, Move) {
    (usize::from(transition / 4) % BUNDLE, Move::ALL[usize::from(transition % 4)])
}
