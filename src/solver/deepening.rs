//! Asking for ever more moves whether the best tile can be doubled.

use super::beam;
use super::probe::Probe;
use super::sweep::Sweep;
use crate::board::{MovePath, Tile};
use crate::runtime::{Stop, pieces};
use crate::space::{Context, Explorer, Keep, Prune};

pub(super) const STATES_PER_JOB: usize = 16;
pub(super) const STATES_PER_BATCH: usize = 2048 * STATES_PER_JOB;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    AnyPath,
    FirstPath { enough: Tile },
}

/// A tile and a path that makes it.
#[derive(Clone)]
pub(super) struct Witness {
    pub(super) tile: Tile,
    pub(super) path: MovePath,
}

pub(super) struct Solver<'r> {
    context: &'r Context,
    goal: Goal,
    /// No path of at most `searched` moves gives a larger tile. The explorer is never deeper.
    pub(super) best: Witness,
    searched: u32,
    /// The best found by a path that is not known to be the first.
    incumbent: Witness,
    beam_width: usize,
    pub(super) upper_bound: Tile,
}

impl<'r> Solver<'r> {
    pub(super) fn new(context: &'r Context, goal: Goal) -> Self {
        let best = Witness { tile: context.start.max_tile(), path: MovePath::default() };
        let upper_bound = context.start.mass_bound(context.moves.left_after(0));
        Self {
            context,
            goal,
            incumbent: best.clone(),
            best,
            searched: 0,
            beam_width: 0,
            upper_bound,
        }
    }

    pub(super) fn best_found(&self) -> &Witness {
        if self.incumbent.tile > self.best.tile { &self.incumbent } else { &self.best }
    }

    fn is_done(&self) -> bool {
        self.best.tile >= self.upper_bound
            || matches!(self.goal, Goal::FirstPath { enough } if self.best.tile >= enough)
    }

    pub(super) fn deepen(&mut self) -> Result<(), Stop> {
        if self.is_done() {
            return Ok(());
        }
        let mut explorer = Explorer::new(self.context, Keep::FirstEdges);
        while !self.is_done() {
            let reach = probe_length(&explorer);
            let length = self.searched + reach.min(self.context.moves.left_after(self.searched));
            let target = self.best.tile.doubled();
            if self.context.start.mass_bound(length) < target {
                self.rule_out(length);
            } else if explorer.is_exhausted() {
                self.upper_bound = self.best.tile;
            } else if explorer.depth() + reach < length {
                self.advance(&mut explorer, length)?;
            } else {
                self.double_within(&mut explorer, length)?;
            }
        }
        Ok(())
    }

    /// Records that no path of at most `length` moves beats the best.
    fn rule_out(&mut self, length: u32) {
        self.searched = length;
        // Each move that is left can at most double the tile.
        let doublings = self.context.moves.left_after(length).min(Tile::MAX.rank().into()) as u8;
        self.upper_bound = self.upper_bound.min(Tile::from_rank(self.best.tile.rank() + doublings));
    }

    fn advance(&mut self, explorer: &mut Explorer, length: u32) -> Result<(), Stop> {
        let (context, target) = (self.context, self.best.tile.doubled());
        let left = context.moves.left_after(explorer.depth());
        // Sound by the mass bound (see `Board::mass_bound`), for later targets too, which are larger.
        // It is not worth working out while even the start would pass it.
        let hopeless: Prune = &|grid| context.shape.read(grid).mass_bound(left) < target;
        let hopeless = (context.start.mass_bound(left) < target).then_some(hopeless);
        explorer.advance(hopeless, |states, _| {
            context.report(length, states, self.best_found().tile)
        })?;
        self.widen_beam(explorer.states(), length)
    }

    /// Finds the first path of at most `length` moves that doubles the best tile, or that none does.
    fn double_within(&mut self, explorer: &mut Explorer, length: u32) -> Result<(), Stop> {
        let (context, tile, depth) = (self.context, self.best.tile.doubled(), explorer.depth());
        let sweep = Sweep::new(self.searched + 1 - depth..=length - depth);
        let outcome = pieces(explorer.frontier()?, STATES_PER_BATCH).try_for_each(|batch| {
            context.run.share(
                pieces(batch, STATES_PER_JOB),
                || (explorer.cursor(), Probe::new(context, tile, length - depth)),
                |(cursor, probe), states| {
                    states.for_each(|state| {
                        sweep.visit(state, |moves| probe.first_path(cursor.grid(state), moves))
                    })
                },
            )?;
            context.report(length, explorer.states(), self.best_found().tile);
            Ok(())
        });
        let Some((state, rest)) = sweep.into_first() else {
            return outcome.map(|()| self.rule_out(length));
        };
        let found = Witness {
            tile,
            path: explorer.layers().first_path(state).iter().copied().chain(rest).collect(),
        };
        if tile >= self.incumbent.tile {
            self.incumbent = found.clone();
        }
        outcome?;
        let length = found.path.len() as u32;
        self.best = found;
        self.rule_out(length);
        Ok(())
    }

    /// While the end of the proof is far off, spends a share of the effort on ever wider beams.
    fn widen_beam(&mut self, states: u64, length: u32) -> Result<(), Stop> {
        const FAR_OFF: u32 = 6;
        const STATES_PER_WIDTH: u64 = 512;
        const MAX_WIDTH: u64 = 1 << 14;
        let width = (states / STATES_PER_WIDTH).min(MAX_WIDTH) as usize;
        if self.context.moves.left_after(length) < FAR_OFF
            || width <= 2 * self.beam_width
            || self.incumbent.tile >= self.upper_bound
        {
            return Ok(());
        }
        self.beam_width = width;
        match beam::improve(self.context, width, self.upper_bound, &mut self.incumbent) {
            // The proof may still fit where the beam does not.
            Ok(()) | Err(Stop::Memory) => {}
            Err(stop) => return Err(stop),
        }
        if self.goal == Goal::AnyPath {
            self.best = self.best_found().clone();
        }
        Ok(())
    }
}

/// How many moves to leave to the probes. They prune but keep no table, so the more duplicates
/// there are, the less is left to them. The answer does not depend on this.
pub(super) fn probe_length(explorer: &Explorer) -> u32 {
    match explorer.growth_rate() {
        2.4.. => 5,
        1.6.. => 3,
        _ => 1,
    }
}
