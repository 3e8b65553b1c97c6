//! How many moves to leave to the probes.
//!
//! Probes are cheap and prune by the mass bound, but keep no table. The explorer drops every
//! duplicate, at a higher price a board. No answer depends on the choice.

use super::probe::{LONGEST, Probe};
use crate::board::Tile;
use crate::kernel::BoardMask;
use crate::runtime::Stop;
use crate::space::{Context, Explorer};

/// Fewer states would leave the probes' bundles, or their threads, half idle.
const FEWEST_STATES: usize = 400;
/// The mass bound seldom lets a probe make its last moves.
const PRUNED_MOVES: u32 = 3;
/// No more boards are seen from one state, which keeps the jobs short.
const MOST_BOARDS: f64 = 4000.0;
/// What a state of the explorer costs, in boards of a probe.
const STATE_COST: f64 = 24.0;

/// Probes of so many moves from each state of the explorer's newest layer.
#[derive(Clone, Copy)]
pub(super) struct Lookahead {
    pub(super) states: usize,
    pub(super) moves: u32,
    /// A guess at how many boards are seen from each.
    pub(super) boards_each: f64,
}

impl Lookahead {
    /// The most moves toward `target`, up to `wanted`, for which probing costs less than exploring
    /// further would. That may be none.
    pub(super) fn affordable(
        context: &Context,
        explorer: &mut Explorer,
        target: Tile,
        wanted: u32,
    ) -> Result<Self, Stop> {
        let states = explorer.frontier()?.len();
        let mut lookahead = Self { states, moves: 0, boards_each: 1.0 };
        if states < FEWEST_STATES {
            return Ok(lookahead);
        }
        let bundle_len = Probe::bundle_len(context, target);
        // With each move, this share of a probe's boards are duplicates that a table would drop.
        let repeated = (explorer.repeats() + 1) as f64 / states as f64;
        let growth = explorer.growth_rate();
        let mut widest = 1.0;
        for moves in 1..=wanted.min(LONGEST) {
            let mut longer = Self { moves, ..lookahead };
            if moves > PRUNED_MOVES {
                widest *= growth * (1.0 + repeated);
                longer.boards_each += widest;
            }
            let is_wasteful = longer.boards_each * repeated > growth * STATE_COST;
            if is_wasteful
                || longer.boards_each > MOST_BOARDS
                || !context.run.affords_workspaces::<BoardMask>(Probe::bundles(moves) * bundle_len)
            {
                break;
            }
            lookahead = longer;
        }
        Ok(lookahead)
    }

    /// A guess at the work, in states of the explorer.
    pub(super) fn effort(self) -> u64 {
        (self.states as f64 * self.boards_each / STATE_COST) as u64
    }
}
