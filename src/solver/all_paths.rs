//! Counting and listing every shortest path to the largest tile.
//!
//! Once the tile and the length are known, this is one more round of the solver: the explorer
//! supplies the boards a few moves short, and probes find the ways on from each. A shortest path
//! meets each board at its least depth, so sums along the links from layer to layer give the rest.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};

use super::found::{Found, Hit, Wanted};
use super::lookahead::Lookahead;
use super::solution::{AllPaths, FirstMove, Solution, first_path};
use super::sweep::sweep;
use crate::board::{Board, Move, MovePath, Transform};
use crate::runtime::{Lease, Stop};
use crate::space::{
    Context, Depth, Explorer, Keep, Layers, PathCount, PathCounts, Search, StateId, Symmetry,
};

impl Search {
    /// What [`solve`](Self::solve) gives, with [`AllPaths`], of which up to `max_paths` are listed.
    pub fn solve_all(&self, board: &Board, max_paths: usize) -> Solution {
        let context = Context::new(self, board, Symmetry::Full);
        let solution = first_path(&context, None);
        if solution.stopped.is_some() {
            return solution;
        }
        let best = FirstMove {
            max_tile: solution.replay.max_tile(),
            moves: solution.replay.path().len() as u32,
        };
        let all = all_paths(&context, best, max_paths);
        Solution { stopped: all.as_ref().err().copied(), all: all.ok(), ..solution }
    }
}

fn all_paths(context: &Context, best: FirstMove, max_paths: usize) -> Result<AllPaths, Stop> {
    let (path_count, paths, opens_best) = if best.moves == 0 {
        (1.into(), std::iter::repeat_n(MovePath::default(), max_paths.min(1)).collect(), [false; 4])
    } else {
        shortest_paths(context, best, max_paths)?
    };
    let mut first_moves = BTreeMap::new();
    for direction in Move::ALL {
        let outcome = if opens_best[direction as usize] {
            Some(best)
        } else {
            first_move(context, direction)?
        };
        first_moves.insert(direction, outcome);
    }
    Ok(AllPaths { path_count, paths, first_moves })
}

fn first_move(context: &Context, direction: Move) -> Result<Option<FirstMove>, Stop> {
    let mut rest = context.clone();
    rest.start = context.start.slide(direction);
    rest.moves = match context.moves {
        _ if rest.start == context.start => return Ok(None),
        Depth::Moves(0) => return Ok(None),
        Depth::Moves(moves) => Depth::Moves(moves - 1),
        Depth::All => Depth::All,
    };
    let Solution { replay, stopped, .. } = first_path(&rest, None);
    let outcome = FirstMove { max_tile: replay.max_tile(), moves: 1 + replay.path().len() as u32 };
    stopped.map_or(Ok(Some(outcome)), Err)
}

/// The count, the first paths, and for each move whether it is known to open one.
fn shortest_paths(
    context: &Context,
    best: FirstMove,
    max_paths: usize,
) -> Result<(PathCount, Vec<MovePath>, [bool; 4]), Stop> {
    let mut explorer = Explorer::new(context, Keep::Links);
    let lookahead = loop {
        let rest = best.moves - explorer.depth();
        let lookahead = Lookahead::affordable(context, &mut explorer, best.max_tile, rest)?;
        // The last move is always left to the probes.
        if lookahead.moves.max(1) == rest {
            break Lookahead { moves: rest, ..lookahead };
        }
        explorer.advance(None, |states, _| context.report(best.moves, states, best.max_tile))?;
    };
    let found = Found::new(Wanted::Every, lookahead.moves..=lookahead.moves);
    let report = || context.report(best.moves, explorer.states(), best.max_tile);
    sweep(context, &explorer, best.max_tile, lookahead, &found, report)?;
    let mut lease = context.run.lease();
    lease.grow(found.bytes())?;
    let endings = found.into_hits();
    let ways_on = ways_on(context, explorer.layers(), &endings, best.moves as usize)?;
    let mut lister = Lister {
        context,
        layers: explorer.layers(),
        ways_on: &ways_on,
        endings: &endings,
        max_paths,
        paths: Vec::new(),
        lease,
    };
    let listed = lister.list_from(0, Transform::Identity, &mut Vec::new());
    if let Break(Err(stop)) = listed {
        return Err(stop);
    }
    let opens_best = explorer.layers()[0]
        .links(0)
        .map(|link| link.is_some_and(|link| lister.leads_on(1, link.target)));
    Ok((ways_on[0].get(0), lister.paths, opens_best))
}

/// By depth and state: how many shortest paths, of so many moves in all, go on from there.
fn ways_on(
    context: &Context,
    layers: &Layers,
    endings: &[Hit],
    moves: usize,
) -> Result<Vec<PathCounts>, Stop> {
    let run = &context.run;
    let frontier = &layers.newest().ids;
    let mut later = PathCounts::zeroed(run, frontier.len(), moves + 1 - layers.len())?;
    for ending in endings {
        later.add(ending.trail.state() - frontier.start, &[1]);
    }
    let mut by_depth = Vec::new();
    for (depth, layer) in layers.iter().enumerate().rev().skip(1) {
        run.check()?;
        let mut counts = PathCounts::zeroed(run, layer.ids.len(), moves - depth)?;
        for state in layer.ids.clone() {
            let targets = layer.links(state).into_iter().flatten();
            for target in targets.filter_map(|link| link.target.checked_sub(layer.ids.end)) {
                counts.add(state - layer.ids.start, later.words(target));
            }
        }
        by_depth.push(std::mem::replace(&mut later, counts));
    }
    by_depth.push(later);
    by_depth.reverse();
    Ok(by_depth)
}

/// Spells the paths out for the real board, taking only moves that lead on.
struct Lister<'a> {
    context: &'a Context,
    layers: &'a Layers,
    ways_on: &'a [PathCounts],
    /// What comes after the last layer, in order.
    endings: &'a [Hit],
    max_paths: usize,
    paths: Vec<MovePath>,
    lease: Lease,
}

impl Lister<'_> {
    fn leads_on(&self, depth: usize, state: StateId) -> bool {
        let place = state.checked_sub(self.layers[depth].ids.start);
        place.is_some_and(|place| !self.ways_on[depth].is_zero(place))
    }

    /// `to_stored` turns the board at the end of `path` into the board of `state`.
    fn list_from(
        &mut self,
        state: StateId,
        to_stored: Transform,
        path: &mut Vec<Move>,
    ) -> ControlFlow<Result<(), Stop>> {
        if path.len() + 1 == self.layers.len() {
            return self.list_endings(state, to_stored.inverse(), path);
        }
        let links = self.layers[path.len()].links(state);
        for direction in Move::ALL {
            let link = links[to_stored.turn(direction) as usize];
            if let Some(link) = link.filter(|link| self.leads_on(path.len() + 1, link.target)) {
                path.push(direction);
                self.list_from(link.target, to_stored.then(link.transform), path)?;
                path.pop();
            }
        }
        Continue(())
    }

    fn list_endings(
        &mut self,
        state: StateId,
        to_real: Transform,
        path: &[Move],
    ) -> ControlFlow<Result<(), Stop>> {
        let first = self.endings.partition_point(|ending| ending.trail.state() < state);
        let mut endings: Vec<Vec<_>> = self.endings[first..]
            .iter()
            .take_while(|ending| ending.trail.state() == state)
            .map(|ending| ending.moves().map(|direction| to_real.turn(direction)).collect())
            .collect();
        endings.sort_unstable();
        for ending in endings {
            let bytes = 2 * size_of::<MovePath>() + path.len() + ending.len();
            let allowed = self.context.run.check().and_then(|()| self.lease.grow(bytes));
            if allowed.is_err() || self.paths.len() == self.max_paths {
                return Break(allowed);
            }
            self.paths.push(path.iter().copied().chain(ending).collect());
        }
        Continue(())
    }
}
