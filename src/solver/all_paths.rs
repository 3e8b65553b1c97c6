//! Counts and lists all shortest paths to the largest tile.
//!
//! The solver first finds the largest tile and the length of a shortest path. Then three steps
//! follow:
//!
//! 1. The explorer covers the first moves, and records where each move leads. Dives then find every
//!    *ending*: a sequence of last moves that makes the tile from a state of the explorer's deepest
//!    layer.
//! 2. The paths are counted backwards. A state of the deepest layer has one path for each of its
//!    endings. Any other state has the sum of the counts of its children in the next layer. Other
//!    children can be ignored, because a shortest path meets each board at its least depth.
//! 3. The paths are listed by a depth-first walk that enters only states whose count is not zero.
//!
//! For example, suppose that the moves `L` and `R` both lead from the start to one state, which has
//! the endings `U` and `D`. That state has 2 paths, and the start has 2 + 2 = 4.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};

use super::collector::{FoundPath, PathCollector, PathsWanted};
use super::dive_plan::DivePlan;
use super::dive_round::dive_from_frontier;
use super::solution::{AllPaths, FirstMove, Solution, first_path};
use crate::board::{Board, Move, MovePath, Transform};
use crate::runtime::{Lease, Stop};
use crate::space::{
    Context, Depth, Explorer, PathCount, PathCounts, Recording, Search, StateId, StateLayers,
    Symmetry,
};

/// Implements [`Search::solve_all`].
pub(crate) fn solve_all(search: &Search, board: &Board, max_paths: usize) -> Solution {
    let context = Context::new(search, board, Symmetry::Full);
    let solution = first_path(&context, None);
    if solution.stopped.is_some() {
        return solution;
    }
    let best = FirstMove {
        max_tile: solution.replay.max_tile(),
        moves: solution.replay.path().len() as u32,
    };
    match all_paths(&context, best, max_paths) {
        Ok(all) => Solution { all: Some(all), ..solution },
        Err(stop) => Solution { stopped: Some(stop), ..solution },
    }
}

/// Finds the shortest paths to the largest tile, and the best result of each first move. `best`
/// holds that tile and the length of those paths.
fn all_paths(context: &Context, best: FirstMove, max_paths: usize) -> Result<AllPaths, Stop> {
    let ShortestPaths { count, listed, starts_with } = shortest_paths(context, best, max_paths)?;
    let mut first_moves = BTreeMap::new();
    for direction in Move::ALL {
        let outcome = if starts_with[direction as usize] {
            Some(best)
        } else {
            solve_after(context, direction)?
        };
        first_moves.insert(direction, outcome);
    }
    Ok(AllPaths { path_count: count, paths: listed, first_moves })
}

/// Returns the best result of the paths that begin with `direction`, by solving the board after
/// that move. Returns `None` if the move changes nothing, or if the move limit is 0.
fn solve_after(context: &Context, direction: Move) -> Result<Option<FirstMove>, Stop> {
    let mut rest = context.clone();
    rest.start = context.start.slide(direction);
    if rest.start == context.start {
        return Ok(None);
    }
    rest.moves = match context.moves {
        Depth::Moves(0) => return Ok(None),
        Depth::Moves(moves) => Depth::Moves(moves - 1),
        Depth::All => Depth::All,
    };
    let Solution { replay, stopped, .. } = first_path(&rest, None);
    match stopped {
        Some(stop) => Err(stop),
        None => Ok(Some(FirstMove {
            max_tile: replay.max_tile(),
            moves: 1 + replay.path().len() as u32,
        })),
    }
}

/// The shortest paths to the largest tile.
struct ShortestPaths {
    count: PathCount,
    /// The shortest paths, sorted by the move order U, D, L, R, up to the number that was requested.
    listed: Vec<MovePath>,
    /// For each of the four moves, true if a shortest path is known to begin with that move. False does
    /// not prove that there is no such path. The flags come from the breadth-first part of the search,
    /// so all four are false if the depth-first dives searched every move.
    starts_with: [bool; 4],
}

/// Counts the paths of `best.moves` moves that make `best.max_tile`, and lists up to `max_paths` of
/// them.
fn shortest_paths(
    context: &Context,
    best: FirstMove,
    max_paths: usize,
) -> Result<ShortestPaths, Stop> {
    if best.moves == 0 {
        let listed = if max_paths == 0 { Vec::new() } else { vec![MovePath::default()] };
        return Ok(ShortestPaths { count: 1.into(), listed, starts_with: [false; 4] });
    }
    let mut explorer = Explorer::new(context, Recording::Links);
    let plan = loop {
        let rest = best.moves - explorer.depth();
        let plan = DivePlan::affordable(context, &mut explorer, best.max_tile, rest)?;
        // Only a dive records a path that makes the tile. So the dives must search at least the last
        // move, even if the plan would leave all moves to the explorer.
        if plan.moves.max(1) == rest {
            break DivePlan { moves: rest, ..plan };
        }
        explorer.advance(None, |states, _| context.report(best.moves, states, best.max_tile))?;
    };
    let collector = PathCollector::new(PathsWanted::Every, plan.moves..=plan.moves);
    let report = || context.report(best.moves, explorer.state_count(), best.max_tile);
    dive_from_frontier(context, &explorer, best.max_tile, plan, &collector, report)?;
    let mut lease = context.run.lease();
    lease.grow(collector.bytes())?;
    let endings = collector.into_paths();
    let paths_from =
        count_paths_backwards(context, explorer.layers(), &endings, best.moves as usize)?;
    let mut lister = PathLister {
        context,
        layers: explorer.layers(),
        paths_from: &paths_from,
        endings: &endings,
        max_paths,
        paths: Vec::new(),
        lease,
    };
    let listed = lister.list_from(0, Transform::Identity, &mut Vec::new());
    if let Break(Err(stop)) = listed {
        return Err(stop);
    }
    let starts_with = explorer.layers()[0]
        .links(0)
        .map(|link| link.is_some_and(|link| lister.is_on_a_shortest_path(1, link.target)));
    Ok(ShortestPaths { count: paths_from[0].get(0), listed: lister.paths, starts_with })
}

/// Returns, for each depth and each state of that depth, the number of shortest paths that continue
/// from the state to the largest tile. `moves` is the length of a complete shortest path.
fn count_paths_backwards(
    context: &Context,
    layers: &StateLayers,
    endings: &[FoundPath],
    moves: usize,
) -> Result<Vec<PathCounts>, Stop> {
    let run = &context.run;
    let frontier = &layers.deepest().ids;
    let mut next_counts = PathCounts::zeroed(run, frontier.len(), moves + 1 - layers.len())?;
    for ending in endings {
        next_counts.add(ending.path.state() - frontier.start, &[1]);
    }
    let mut by_depth = Vec::new();
    for (depth, layer) in layers.iter().enumerate().rev().skip(1) {
        run.check()?;
        let mut counts = PathCounts::zeroed(run, layer.ids.len(), moves - depth)?;
        for state in layer.ids.clone() {
            let targets = layer.links(state).into_iter().flatten();
            for target in targets.filter_map(|link| link.target.checked_sub(layer.ids.end)) {
                counts.add(state - layer.ids.start, next_counts.words(target));
            }
        }
        by_depth.push(std::mem::replace(&mut next_counts, counts));
    }
    by_depth.push(next_counts);
    by_depth.reverse();
    Ok(by_depth)
}

/// Lists the shortest paths in order. The explorer may have stored a rotation or reflection of a
/// board, so each stored move is converted to the matching move on the real board.
struct PathLister<'a> {
    context: &'a Context,
    layers: &'a StateLayers,
    /// For each depth and state, the number of shortest paths that continue from that state.
    paths_from: &'a [PathCounts],
    /// The endings of the shortest paths. An *ending* is the part of a path that comes after a state of
    /// the explorer's deepest layer. The list is sorted by the id of that state.
    endings: &'a [FoundPath],
    max_paths: usize,
    /// The paths that have been listed so far.
    paths: Vec<MovePath>,
    lease: Lease,
}

impl PathLister<'_> {
    /// Returns true if `state` belongs to the layer at `depth`, and a shortest path continues from
    /// it.
    fn is_on_a_shortest_path(&self, depth: usize, state: StateId) -> bool {
        let index = state.checked_sub(self.layers[depth].ids.start);
        index.is_some_and(|index| !self.paths_from[depth].is_zero(index))
    }

    /// Lists the shortest paths that begin with `path`, which leads to `state`. `to_stored` turns
    /// the real board after `path` into the stored board of `state`.
    ///
    /// Returns `Break(Ok(()))` once enough paths are listed, and `Break(Err(_))` if a limit is
    /// reached.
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
            if let Some(link) = link
                && self.is_on_a_shortest_path(path.len() + 1, link.target)
            {
                path.push(direction);
                self.list_from(link.target, to_stored.then(link.transform), path)?;
                path.pop();
            }
        }
        Continue(())
    }

    /// Lists `path` followed by each ending of `state`, which is in the deepest layer. `to_real`
    /// turns the stored board of `state` into the real board after `path`.
    fn list_endings(
        &mut self,
        state: StateId,
        to_real: Transform,
        path: &[Move],
    ) -> ControlFlow<Result<(), Stop>> {
        let first = self.endings.partition_point(|ending| ending.path.state() < state);
        let mut endings: Vec<Vec<_>> = self.endings[first..]
            .iter()
            .take_while(|ending| ending.path.state() == state)
            .map(|ending| ending.moves().map(|direction| to_real.turn(direction)).collect())
            .collect();
        // Rotating or reflecting the moves may have changed the order of the endings, so they are
        // sorted again.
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
