//! Asking for ever more moves whether the best tile can be doubled.

use super::found::{Found, Hit, Wanted};
use super::lookahead::Lookahead;
use super::sweep::sweep;
use super::witness::Witness;
use super::{beam, short};
use crate::board::{MovePath, Tile};
use crate::runtime::Stop;
use crate::space::{Context, Explorer, Keep};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    AnyPath,
    FirstPath { enough: Tile },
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
        match self.context.moves.left_after(0) {
            longest @ ..=short::LONGEST => self.search_from_the_start(longest),
            _ if self.is_done() => Ok(()),
            _ => self.explore_and_probe().inspect_err(|&stop| {
                if stop == Stop::Memory {
                    self.use_freed_memory();
                }
            }),
        }
    }

    fn search_from_the_start(&mut self, longest: u32) -> Result<(), Stop> {
        while !self.is_done() {
            let found = self.wanted(0, longest);
            let outcome = short::search(self.context, self.best.tile.doubled(), longest, &found);
            let path = found.into_hits().pop().map(|hit| hit.moves().collect());
            self.settle(path, longest, outcome)?;
            self.context.report(longest, 1, self.best.tile);
        }
        Ok(())
    }

    fn explore_and_probe(&mut self) -> Result<(), Stop> {
        let mut explorer = Explorer::new(self.context, Keep::FirstEdges);
        while !self.is_done() {
            let target = self.best.tile.doubled();
            let depth = explorer.depth();
            let horizon = self.enough_for(target);
            if self.context.start.mass_bound(self.searched + 1) < target {
                self.rule_out(self.searched + 1);
                continue;
            }
            if explorer.is_exhausted() {
                self.upper_bound = self.best.tile;
                continue;
            }
            let lookahead =
                Lookahead::affordable(self.context, &mut explorer, target, horizon - depth)?;
            let length = depth + lookahead.moves;
            // A round of probes that settles little is not worth making, and nor is one just before
            // the last. If any path will do, only the last proves what a beam could not find.
            let settles_enough =
                self.goal != Goal::AnyPath && length >= self.searched + 3 && length + 2 < horizon;
            let probes = length == horizon || settles_enough;
            let effort = explorer.states() + if probes { lookahead.effort() } else { 0 };
            if self.widen_beam(effort, length)? {
                continue;
            }
            if probes {
                self.probe(&explorer, lookahead)?;
            } else {
                self.advance(&mut explorer)?;
            }
        }
        Ok(())
    }

    /// Once the explorer has had to give up, a beam has the room to find a good path.
    fn use_freed_memory(&mut self) {
        for width in [1024, 256, 64] {
            if beam::improve(self.context, width, self.upper_bound, &mut self.incumbent)
                != Err(Stop::Memory)
            {
                return;
            }
        }
    }

    /// Records that no path of at most `length` moves beats the best.
    fn rule_out(&mut self, length: u32) {
        self.searched = length;
        // Each move that is left can at most double the tile.
        let doublings = self.context.moves.left_after(length).min(Tile::MAX.rank().into()) as u8;
        self.upper_bound = self.upper_bound.min(Tile::from_rank(self.best.tile.rank() + doublings));
    }

    /// Takes the first path to a tile larger than the best.
    fn accept(&mut self, first: Witness) {
        let length = first.path.len() as u32;
        self.best = first;
        self.rule_out(length);
    }

    fn advance(&mut self, explorer: &mut Explorer) -> Result<(), Stop> {
        let depth = explorer.depth() + 1;
        let report = |states, _| {
            self.context.report(depth.max(self.searched), states, self.best_found().tile)
        };
        let tile = explorer.advance(None, report)?.max_tile;
        if tile > self.best.tile {
            explorer.frontier()?;
            let layers = explorer.layers();
            self.accept(Witness { tile, path: layers.first_path(layers.first_with(tile)) });
        } else if depth > self.searched {
            self.rule_out(depth);
        }
        Ok(())
    }

    /// Finds a path within reach of the probes that doubles the best tile, or that none does.
    fn probe(&mut self, explorer: &Explorer, lookahead: Lookahead) -> Result<(), Stop> {
        let target = self.best.tile.doubled();
        let length = explorer.depth() + lookahead.moves;
        let found = self.wanted(explorer.depth(), length);
        let report = || self.context.report(length, explorer.states(), self.best_found().tile);
        let outcome = sweep(self.context, explorer, target, lookahead, &found, report);
        let whole = |hit: Hit| {
            let opening = explorer.layers().first_path(hit.trail.state());
            opening.iter().copied().chain(hit.moves()).collect()
        };
        let path = found.into_hits().pop().map(whole);
        self.settle(path, length, outcome)
    }

    /// Room for the rest of a path that doubles the best tile, from `depth` up to `length`.
    fn wanted(&self, depth: u32, length: u32) -> Found {
        let wanted = if self.goal == Goal::AnyPath { Wanted::Any } else { Wanted::First };
        Found::new(wanted, self.searched + 1 - depth..=length - depth)
    }

    /// Records what came of looking for such a path.
    fn settle(
        &mut self,
        path: Option<MovePath>,
        length: u32,
        outcome: Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Some(path) = path else { return outcome.map(|()| self.rule_out(length)) };
        let found = Witness { tile: self.best.tile.doubled(), path };
        if self.incumbent.is_beaten_by(found.tile, found.path.len()) {
            self.incumbent = found.clone();
        }
        match self.goal {
            Goal::AnyPath => self.best = found,
            Goal::FirstPath { .. } => outcome.map(|()| self.accept(found))?,
        }
        outcome
    }

    /// While the end of the proof is far off, spends a share of the effort on ever wider beams, and
    /// says if it did. The effort is in states of the explorer.
    fn widen_beam(&mut self, effort: u64, length: u32) -> Result<bool, Stop> {
        /// With fewer moves left, the proof ends before a beam could help.
        const FAR_OFF: u32 = 4;
        const MAX_WIDTH: u64 = 1 << 14;
        // If any path will do, a beam can end the search. Otherwise it only gives a stopped one a path.
        let states_per_width = if self.goal == Goal::AnyPath { 32 } else { 256 };
        let width = effort.div_ceil(states_per_width).min(MAX_WIDTH) as usize;
        let left = self.enough_for(self.upper_bound).saturating_sub(length);
        if left < FAR_OFF || width <= 2 * self.beam_width {
            return Ok(false);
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
        Ok(true)
    }
}
