//! Exploring and then valuing a game, in memory or in a table.

use super::error::GameError;
use super::rules::Rules;
use super::settings::{Game, Start};
use super::solved::{SolvedGame, Values};
use super::store::{Memory, Store, Tally};
use super::table::{OpenTable, Table};
use super::terms::Job;
use crate::runtime::{Run, Stop};
use crate::space::Depth;

/// Which layers' values are kept in memory.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    /// Those that rate the start.
    Start,
    All,
}

impl Game {
    /// Solves the whole game from `start`, in memory or in its [`table`](Self::table), to be asked
    /// about any of its positions.
    ///
    /// # Errors
    /// If the settings make no sense, a tile outgrows its cell, the game is plainly out of reach,
    /// the table cannot be used, or a limit is reached.
    pub fn solve(&self, start: &Start) -> Result<SolvedGame, GameError> {
        let game = self.clone().moves(Depth::All);
        let run = Run::start(&self.limits);
        match game.solve_in_table(start, &run)? {
            Some((solved, _)) => Ok(solved),
            None => game.solve_in_memory(start, &run),
        }
    }

    /// Solves the game from `start` in memory, and keeps the values of every layer.
    pub(super) fn solve_in_memory(
        &self,
        start: &Start,
        run: &Run,
    ) -> Result<SolvedGame, GameError> {
        Rules::of(self, Job::Odds, start)?.solve(run, Keep::All)
    }

    /// The game's table, if it has one, and whether that was finished already.
    pub(super) fn solve_in_table(
        &self,
        start: &Start,
        run: &Run,
    ) -> Result<Option<(SolvedGame, bool)>, GameError> {
        let Some(folder) = &self.table else { return Ok(None) };
        let (rules, mut table) = Table::open(folder, self, Job::Odds, start, run)?;
        let was_finished = table.is_finished(&rules);
        table.build(&rules, |table| {
            rules.explore(run, table, usize::MAX, |tallies| {
                rules.check_reach(tallies, || Rules::ANY_DISK)
            })?;
            let layers = table.tallies().len();
            rules.evaluate(run, table, layers, 0).map(drop)
        })?;
        Ok(Some((SolvedGame::of_table(rules, table, run)?, was_finished)))
    }
}

impl SolvedGame {
    /// Opens a finished table, with the rules that it records.
    ///
    /// # Errors
    /// If the folder holds no finished table of odds, or that is damaged or being written.
    pub fn open(folder: impl AsRef<std::path::Path>) -> Result<Self, GameError> {
        let game = Game::new();
        let (rules, table) = Table::open_finished(folder.as_ref(), &game)?;
        Self::of_table(rules, table, &Run::start(&game.limits))
    }

    fn of_table(rules: Rules, table: Table, run: &Run) -> Result<Self, GameError> {
        let layers = table.tallies().len();
        let values = Values::Table(Box::new(OpenTable::new(table, layers, run)));
        let solved =
            Self { rules, values, layers, moves: Depth::All, stopped: None, run: run.untimed() };
        solved.spot_check()?;
        Ok(solved)
    }
}

impl Rules {
    /// Solves the game in memory. If a limit stops a number of moves, it is solved for fewer.
    pub(super) fn solve(self, run: &Run, keep: Keep) -> Result<SolvedGame, GameError> {
        let last_opening = self.openings.iter().map(|opening| opening.layer).max().unwrap_or(0);
        let kept = if keep == Keep::All { usize::MAX } else { last_opening + 1 };
        let mut store = Memory { afterstates: Some(Vec::new()), ..Memory::default() };
        // The afterstates of the last move need no layer, since nothing follows them.
        let count = self.moves.left_after(1) as usize;
        let fits = |tallies: &[Tally]| self.check_reach(tallies, || run.room() + run.memory_used());
        let mut layers = 0;
        let mut maps = self.explore(run, &mut store, count, fits).and_then(|()| {
            layers = store.tallies.len();
            self.evaluate(run, &mut store, layers, kept)
        });
        let mut stopped = None;
        let maps = loop {
            let stop = match maps {
                Ok(maps) => break maps,
                Err(GameError::Stopped(stop)) if self.moves != Depth::All => stop,
                Err(error) => return Err(error),
            };
            layers = match stopped {
                None => affordable_layers(&store.tallies, stop).min(count.saturating_sub(1)),
                Some(_) => layers - layers.div_ceil(8),
            };
            stopped.get_or_insert(stop);
            if let Some(kept) = &mut store.afterstates {
                kept.truncate(layers);
            }
            let run = if stop == Stop::Memory { run.clone() } else { run.untimed() };
            maps = self.evaluate(&run, &mut store, layers, kept);
        };
        let moves = if stopped.is_some() { Depth::Moves(layers as u32 + 1) } else { self.moves };
        let layers = maps.len();
        Ok(SolvedGame {
            rules: self,
            values: Values::Memory(maps),
            layers,
            moves,
            stopped,
            run: run.untimed(),
        })
    }
}

/// How many layers to value after a `stop`. Out of time, they are so few that it takes a small part
/// of the time already spent.
fn affordable_layers(tallies: &[Tally], stop: Stop) -> usize {
    /// These take about a millisecond.
    const ALWAYS_AFFORDABLE: u64 = 20_000;
    let total: u64 = tallies.iter().map(|tally| tally.afterstates).sum();
    let allowance = if stop == Stop::Memory { total } else { (total / 8).max(ALWAYS_AFFORDABLE) };
    let mut sum = 0;
    let is_affordable = |tally: &&Tally| {
        sum += tally.afterstates;
        sum <= allowance
    };
    tallies.iter().take_while(is_affordable).count()
}
