//! Decides how many of a path's last moves are searched by dives, and not by the explorer.
//!
//! A dive costs little for each board and prunes by the mass bound, but it has no transposition
//! table, so it searches duplicates again. The explorer removes every duplicate, but costs more for
//! each board. The choice affects only the speed, never the answer.

use super::dive::{Dive, MAX_MOVES};
use crate::board::Tile;
use crate::kernel::BoardMask;
use crate::runtime::Stop;
use crate::space::{Context, Explorer};

/// Depth-first searches (dives) start only from a layer that has at least this number of states.
/// With fewer states, the bundles of 256 boards would be half empty, or some threads would have no
/// work.
const FEWEST_STATES: usize = 400;
/// The estimate of a dive's work ignores this many moves at the end of the dive. In those last moves,
/// the upper bound on the largest tile prunes nearly all boards.
const PRUNED_MOVES: u32 = 3;
/// The largest number of boards that a depth-first search from one state may be expected to visit.
/// The limit keeps each thread's job short.
const MOST_BOARDS: f64 = 4000.0;
/// The cost of finding one state breadth first, measured in boards that a depth-first search visits
/// in the same time.
const STATE_COST: f64 = 24.0;

/// The plan for one round of dives from the explorer's deepest layer.
#[derive(Clone, Copy)]
pub(super) struct DivePlan {
    /// The number of states from which the dives start.
    pub(super) states: usize,
    /// The number of moves that each dive makes.
    pub(super) moves: u32,
    /// An estimate of how many boards a dive visits from one state.
    pub(super) boards_per_state: f64,
}

impl DivePlan {
    /// Chooses how many of the last moves are searched depth first, in *dives*. The number is raised,
    /// up to `max_moves`, for as long as the dives cost less than more breadth-first search. It is 0 if
    /// dives never cost less.
    pub(super) fn affordable(
        context: &Context,
        explorer: &mut Explorer,
        target: Tile,
        max_moves: u32,
    ) -> Result<Self, Stop> {
        let states = explorer.number_frontier()?.len();
        let mut plan = Self { states, moves: 0, boards_per_state: 1.0 };
        if states < FEWEST_STATES {
            return Ok(plan);
        }
        let bundle_len = Dive::bundle_len(context, target);
        // Estimate how many boards a dive would visit. `duplicate_rate` is the number of duplicate
        // boards that the explorer met in its last layer, divided by the number of states in that
        // layer. A dive cannot recognise duplicates, so each of its moves is assumed to multiply the
        // number of boards by `growth * (1 + duplicate_rate)`.
        let duplicate_rate = (explorer.duplicates() + 1) as f64 / states as f64;
        let growth = explorer.growth_rate();
        let mut boards_at_last_depth = 1.0;
        for moves in 1..=max_moves.min(MAX_MOVES) {
            let mut longer = Self { moves, ..plan };
            if moves > PRUNED_MOVES {
                boards_at_last_depth *= growth * (1.0 + duplicate_rate);
                longer.boards_per_state += boards_at_last_depth;
            }
            // A depth-first search visits duplicate boards again. It is wasteful if those visits take
            // longer than building another breadth-first layer, which would remove the duplicates.
            let is_wasteful = longer.boards_per_state * duplicate_rate > growth * STATE_COST;
            if is_wasteful
                || longer.boards_per_state > MOST_BOARDS
                || !context
                    .run
                    .affords_workspaces::<BoardMask>(Dive::bundles_needed(moves) * bundle_len)
            {
                break;
            }
            plan = longer;
        }
        Ok(plan)
    }

    /// Estimates the work of this round, as the number of states that the explorer could find in
    /// the same time.
    pub(super) fn effort(self) -> u64 {
        (self.states as f64 * self.boards_per_state / STATE_COST) as u64
    }
}
