//! Exploring and then valuing a game in memory, for as many moves as the limits allow.

use super::layers::{Memory, Store, Tally};
use super::rules::Rules;
use super::value_map::ValueMap;
use super::{GameError, Start};
use crate::board::Board;
use crate::runtime::{Run, Stop};
use crate::space::Depth;

/// The values of a game's first layers.
pub(super) struct Solved {
    /// How far they look ahead. This is less than was asked for if the work `stopped`.
    pub(super) moves: Depth,
    pub(super) stopped: Option<Stop>,
    maps: Vec<ValueMap>,
}

impl Solved {
    /// The value of an afterstate of `layer` that is below the limit.
    pub(super) fn value(&self, rules: &Rules, layer: usize, board: &Board) -> Option<f64> {
        if self.moves.left_after(layer as u32) <= 1 {
            return Some(rules.last_worth());
        }
        self.maps.get(layer)?.get(rules.canonical(board)?)
    }
}

impl Rules {
    /// The values of the first `kept` layers.
    pub(super) fn solve(&self, run: &Run, kept: usize) -> Result<Solved, GameError> {
        let mut store = Memory { afterstates: Some(Vec::new()), ..Memory::default() };
        // The afterstates of the last move need no layer, since nothing follows them.
        let count = self.game.moves.left_after(1) as usize;
        let room = |tallies: &[Tally]| self.check_reach(tallies, || run.limits.memory_allowed().0);
        let explored = self.explore(run, &mut store, count, room);
        let layers = store.tallies().len();
        let mut stop = match explored.and_then(|()| self.evaluate(run, &mut store, layers, kept)) {
            Ok(maps) => return Ok(Solved { moves: self.game.moves, stopped: None, maps }),
            Err(GameError::Stopped(stop)) if self.game.moves != Depth::All => stop,
            Err(error) => return Err(error),
        };

        // Fewer moves still have an exact answer. Out of time, it is worked out for so few that it
        // takes a small part of the time already spent.
        let (stopped, sizes) = (Some(stop), store.tallies.iter().map(|tally| tally.afterstates));
        let allowance = if stop == Stop::Memory {
            u64::MAX
        } else {
            (sizes.clone().sum::<u64>() / 8).max(20_000)
        };
        let sums = sizes.scan(0, |sum, size| Some(std::mem::replace(sum, *sum + size) + size));
        let mut layers =
            sums.take_while(|&sum| sum <= allowance).count().min(count.saturating_sub(1));
        loop {
            store.afterstates.iter_mut().for_each(|kept| kept.truncate(layers));
            let run = if stop == Stop::Memory { run.clone() } else { run.untimed() };
            match self.evaluate(&run, &mut store, layers, kept) {
                Ok(maps) => {
                    return Ok(Solved { moves: Depth::Moves(layers as u32 + 1), stopped, maps });
                }
                Err(GameError::Stopped(again)) => {
                    (stop, layers) = (again, layers - layers.div_ceil(8))
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Refuses a whole game that is plainly too large for `room` bytes, once it is clear that it
    /// does not soon end.
    pub(super) fn check_reach(
        &self,
        tallies: &[Tally],
        room: impl Fn() -> u64,
    ) -> Result<(), GameError> {
        const LARGE_LAYER: u64 = 1 << 20;
        let is_lasting = matches!(self.start, Start::New { .. })
            || tallies.last().is_some_and(|last| last.afterstates > LARGE_LAYER);
        let magnitude = self.magnitude();
        // No system is asked about a game that any has room for.
        let is_too_large = || magnitude > 9.0 && magnitude > libm::log10(room() as f64);
        if self.game.moves == Depth::All && is_lasting && is_too_large() {
            return Err(GameError::OutOfReach { magnitude: magnitude as u32 });
        }
        Ok(())
    }
}
