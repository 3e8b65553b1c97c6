//! Asking for ever more moves whether the best tile can be doubled.

use std::cmp::Reverse;

use super::probe::Probe;
use super::sweep::Sweep;
use super::{beam, reach};
use crate::board::{MovePath, Tile};
use crate::kernel::{BOUND_MOVES, Reach};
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

    /// The most moves that the first path to `tile` can have, if there is one.
    fn enough_for(&self, tile: Tile) -> u32 {
        if self.incumbent.tile >= tile {
            self.incumbent.path.len() as u32
        } else {
            self.context.moves.left_after(0)
        }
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
            let (target, depth) = (self.best.tile.doubled(), explorer.depth());
            let horizon = self.enough_for(target);
            if self.context.start.mass_bound(self.searched + 1) < target {
                self.rule_out(self.searched + 1);
                continue;
            }
            if explorer.is_exhausted() {
                self.upper_bound = self.best.tile;
                continue;
            }
            let reach = reach::affordable(self.context, &mut explorer, target, horizon - depth)?;
            let length = depth + reach.moves;
            // A round of probes that settles little is not worth making, unless the explorer would
            // otherwise pass it, and nor is one just before the last.
            let settles_enough = length >= self.searched + 3 && length + 2 < horizon;
            if length == horizon || reach.finds_tile || depth == self.searched || settles_enough {
                self.double_within(&mut explorer, length)?;
            } else {
                self.advance(&mut explorer, length)?;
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
        // No path that is still to be found is longer than one that makes the upper bound.
        let more = self.enough_for(self.upper_bound) - explorer.depth() - 1;
        // Sound by the mass bound (see `Board::mass_bound`), for later targets too, which are larger.
        let hopeless: Prune = &|grid| {
            let reach = context.kernel.axes_within_bound(grid.cells, target, more);
            matches!(reach, Reach::Open { columns: false, rows: false })
        };
        let hopeless = (more <= BOUND_MOVES).then_some(hopeless);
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
        if (tile, Reverse(found.path.len()))
            >= (self.incumbent.tile, Reverse(self.incumbent.path.len()))
        {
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
        const FAR_OFF: u32 = 4;
        const STATES_PER_WIDTH: u64 = 128;
        const MAX_WIDTH: u64 = 1 << 14;
        let width = (states / STATES_PER_WIDTH).min(MAX_WIDTH) as usize;
        let left = self.enough_for(self.upper_bound).saturating_sub(length);
        if left < FAR_OFF || width <= 2 * self.beam_width {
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
