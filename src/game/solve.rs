//! Solves a game, in memory or in a table on disk. Solving takes two passes: `explore` finds the
//! boards of each layer, and then `evaluate` computes their values.

use std::path::Path;

use super::error::GameError;
use super::estimate::MAX_TABLE_BYTES;
use super::prepared::PreparedGame;
use super::settings::{Game, GameTask, Start};
use super::solved::{SolvedGame, ValueSource};
use super::store::{LayerStore, LayerTally, MemoryStore};
use super::table::{DiskTable, TableReader};
use super::value_map::ValueMap;
use crate::runtime::{Run, Stop};
use crate::space::Depth;

/// Says which values stay in memory after a game has been solved.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum KeptValues {
    /// Only the values that are needed to rate the states in which the game begins.
    Openings,
    /// The values of every layer, so that any later position can be rated.
    All,
}

impl Game {
    /// Solves the whole game from `start`, in memory or in the [`table`](Self::table). The result
    /// can rate any position that the game can reach.
    ///
    /// # Errors
    /// Fails if the settings make no sense, a tile becomes too large, the game is far too large to
    /// solve, the table cannot be used, or the work reaches a limit.
    pub fn solve(&self, start: &Start) -> Result<SolvedGame, GameError> {
        let game = self.clone().moves(Depth::All);
        let run = Run::start(&self.limits);
        match &game.table {
            Some(folder) => game.solve_in_table(folder, start, &run).map(|(solved, _)| solved),
            None => game.solve_in_memory(start, &run),
        }
    }

    /// Solves the game from `start` in memory, and keeps the values of every layer.
    pub(super) fn solve_in_memory(
        &self,
        start: &Start,
        run: &Run,
    ) -> Result<SolvedGame, GameError> {
        self.prepare(GameTask::Odds, start)?.solve(run, KeptValues::All)
    }

    /// Opens the table in `folder`, and builds whatever part of the table is missing. Also returns
    /// whether the table was finished before this call.
    pub(super) fn solve_in_table(
        &self,
        folder: &Path,
        start: &Start,
        run: &Run,
    ) -> Result<(SolvedGame, bool), GameError> {
        let (prepared, mut table) = DiskTable::open(folder, self, GameTask::Odds, start, run)?;
        let was_finished = table.is_finished(&prepared);
        table.build(&prepared, |table| {
            let check_size =
                |tallies: &[LayerTally]| prepared.check_reach(tallies, || MAX_TABLE_BYTES);
            prepared.explore(run, table, usize::MAX, check_size)?;
            let layers = table.tallies().len();
            prepared.evaluate(run, table, layers, 0)?;
            Ok(())
        })?;
        Ok((SolvedGame::of_table(prepared, table, run)?, was_finished))
    }
}

impl SolvedGame {
    /// Opens a finished table. The game has the rules that the table records.
    ///
    /// # Errors
    /// Fails if the folder holds no finished table of odds, if the table is damaged, or if another
    /// process is writing the table.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, GameError> {
        let game = Game::new();
        let (prepared, table) = DiskTable::open_finished(folder.as_ref(), &game)?;
        Self::of_table(prepared, table, &Run::start(&game.limits))
    }

    fn of_table(prepared: PreparedGame, table: DiskTable, run: &Run) -> Result<Self, GameError> {
        let layers = table.tallies().len();
        let solved = Self {
            prepared,
            values: ValueSource::Table(Box::new(TableReader::new(table, layers, run))),
            layers,
            moves: Depth::All,
            stopped: None,
            run: run.untimed(),
        };
        solved.spot_check()?;
        Ok(solved)
    }
}

impl PreparedGame {
    /// Solves the game in memory. If the search looks a fixed number of moves ahead and reaches a
    /// limit, the result is the exact solution for a smaller number of moves.
    pub(super) fn solve(self, run: &Run, keep: KeptValues) -> Result<SolvedGame, GameError> {
        let last_opening = self.openings.iter().map(|opening| opening.layer).max().unwrap_or(0);
        let kept_layers = if keep == KeptValues::All { usize::MAX } else { last_opening + 1 };
        // All boards after the player's last move have the same value, because no move follows them.
        // They need not be stored, so the search stores one layer fewer than it has moves.
        let max_layers = self.moves.left_after(1) as usize;
        let check_size =
            |tallies: &[LayerTally]| self.check_reach(tallies, || run.room() + run.memory_used());

        let mut store = MemoryStore { afterstates: Some(Vec::new()), ..MemoryStore::default() };
        let result = self.explore(run, &mut store, max_layers, check_size).and_then(|()| {
            let layers = store.tallies.len();
            self.evaluate(run, &mut store, layers, kept_layers)
        });
        let (maps, moves, stopped) = match result {
            Ok(maps) => (maps, self.moves, None),
            Err(GameError::Stopped(stop)) if self.moves != Depth::All => {
                let layers =
                    affordable_layers(&store.tallies, stop).min(max_layers.saturating_sub(1));
                let (maps, layers) =
                    self.evaluate_after_stop(run, stop, &mut store, layers, kept_layers)?;
                (maps, Depth::Moves(layers as u32 + 1), Some(stop))
            }
            Err(error) => return Err(error),
        };
        Ok(SolvedGame {
            prepared: self,
            layers: maps.len(),
            values: ValueSource::Memory(maps),
            moves,
            stopped,
            run: run.untimed(),
        })
    }

    /// Evaluates the first `layers` layers of a search that was stopped. If that work is stopped too,
    /// the function tries again with fewer layers. Returns the values and the final number of layers.
    fn evaluate_after_stop(
        &self,
        run: &Run,
        mut stop: Stop,
        store: &mut MemoryStore,
        mut layers: usize,
        kept_layers: usize,
    ) -> Result<(Vec<ValueMap>, usize), GameError> {
        loop {
            if let Some(afterstates) = &mut store.afterstates {
                afterstates.truncate(layers);
            }
            // After a timeout or a cancellation, the original run would stop again at once.
            let run = if stop == Stop::Memory { run.clone() } else { run.untimed() };
            match self.evaluate(&run, store, layers, kept_layers) {
                Ok(maps) => return Ok((maps, layers)),
                Err(GameError::Stopped(next_stop)) => stop = next_stop,
                Err(error) => return Err(error),
            }
            layers -= layers.div_ceil(8);
        }
    }
}

/// Returns how many layers, counted from layer 0, to evaluate after the search was stopped. After the
/// memory limit, that is all the layers. After a timeout or a cancellation, the user should wait only a
/// little longer. The chosen layers then hold at most an eighth of the afterstates, or
/// `ALWAYS_AFFORDABLE` afterstates if that is more.
fn affordable_layers(tallies: &[LayerTally], stop: Stop) -> usize {
    /// Evaluating this many afterstates takes about a millisecond.
    const ALWAYS_AFFORDABLE: u64 = 20_000;
    if stop == Stop::Memory {
        return tallies.len();
    }
    let total: u64 = tallies.iter().map(|tally| tally.afterstates).sum();
    let allowance = (total / 8).max(ALWAYS_AFFORDABLE);
    let mut sum = 0;
    for (layer, tally) in tallies.iter().enumerate() {
        sum += tally.afterstates;
        if sum > allowance {
            return layer;
        }
    }
    tallies.len()
}
