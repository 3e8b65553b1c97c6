//! How many moves to leave to the probes.
//!
//! Probes prune by the mass bound but keep no table, while the explorer drops duplicates at a higher
//! price a board. Which is cheaper depends on the board and the tile, so a few probes are tried.
//! No answer depends on the choice.

use super::probe::{LONGEST, Probe};
use crate::board::Tile;
use crate::runtime::Stop;
use crate::space::{Context, Explorer};

/// How far the probes can look from the explorer's newest layer.
#[derive(Clone, Copy)]
pub(super) struct ProbeReach {
    pub(super) moves: u32,
    /// Whether a path of that many moves is known to make the tile.
    pub(super) finds_tile: bool,
}

/// The most moves, from 1 to `wanted`, for which probing costs less than exploring further would.
pub(super) fn affordable(
    context: &Context,
    explorer: &mut Explorer,
    tile: Tile,
    wanted: u32,
) -> Result<ProbeReach, Stop> {
    const STATES_PER_SAMPLE: usize = 512;
    const MOST_SAMPLES: usize = 256;
    const FEW_STATES: usize = 1 << 14;
    const USUAL_GROWTH: f64 = 2.4;
    const USUAL_MOVES: u32 = 5;
    let (frontier, longest) = (explorer.frontier()?, wanted.min(LONGEST as u32));
    // On a small layer that grows as most do, trying would cost more than a poor guess.
    if frontier.len() < FEW_STATES && explorer.growth_rate() >= USUAL_GROWTH {
        return Ok(ProbeReach { moves: longest.min(USUAL_MOVES), finds_tile: false });
    }
    let samples = (2 + frontier.len() / STATES_PER_SAMPLE).min(MOST_SAMPLES).min(frontier.len());
    let budget = samples as f64 * boards_worth_probing(explorer.growth_rate());
    let (mut cursor, mut probe) = (explorer.cursor(), Probe::new(context, tile, longest));
    for moves in 1..=longest {
        let before = probe.boards_seen();
        for sample in 0..samples {
            let state =
                frontier.start + frontier.len() / samples * sample + frontier.len() / samples / 2;
            if probe.first_path(cursor.grid(state), moves).is_some() {
                return Ok(ProbeReach { moves, finds_tile: true });
            }
            if moves > 1 && (probe.boards_seen() - before) as f64 > budget {
                return Ok(ProbeReach { moves: moves - 1, finds_tile: false });
            }
        }
    }
    Ok(ProbeReach { moves: longest, finds_tile: false })
}

/// How many boards a probe may see before one more layer, which has `growth` times as many states,
/// would save more in duplicates than it costs.
fn boards_worth_probing(growth: f64) -> f64 {
    /// What one more state costs, in boards of a probe: to find, to keep, and to probe from.
    const STATE_COST: f64 = 12.0;
    /// How fast a probe's boards multiply.
    const BRANCHING: f64 = 3.3;
    let growth = growth.min(3.0);
    STATE_COST * growth / (1.0 - growth / BRANCHING)
}
