//! Counting and listing every shortest path to the largest tile.
//!
//! Once the tile and the length are known, this is one more round of the solver: the explorer
//! supplies the boards a few moves short, and probes count the ways on from each. A shortest path
//! meets each board at its least depth, so sums along the links from layer to layer give the rest.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};

use serde::{Deserialize, Serialize};

use super::deepening::{STATES_PER_BATCH, STATES_PER_JOB};
use super::probe::Probe;
use super::reach;
use super::{Solution, first_path};
use crate::board::{Board, Move, MovePath, Tile, Transform};
use crate::kernel::Grid;
use crate::runtime::{Lease, Stop, pieces};
use crate::space::{
    Context, Depth, Explorer, Keep, Layers, PathCount, PathCounts, Search, StateId, Symmetry,
};

/// Every best way to play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AllPaths {
    /// How many shortest paths reach the largest tile.
    pub path_count: PathCount,
    /// The first of them, in order.
    pub paths: Vec<MovePath>,
    /// What each move can still reach; `None` if it changes nothing, or no move may be made.
    pub first_moves: BTreeMap<Move, Option<FirstMove>>,
}

/// The best of the paths that open with one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FirstMove {
    /// Their largest tile.
    pub max_tile: Tile,
    /// The fewest moves to it, the first included.
    pub moves: u32,
}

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
    loop {
        let rest = best.moves - explorer.depth();
        if reach::affordable(context, &mut explorer, best.max_tile, rest)?.moves == rest {
            break;
        }
        explorer.advance(None, |states, _| context.report(best.moves, states, best.max_tile))?;
    }
    let rest = best.moves - explorer.depth();
    let ways_on = ways_on(context, &mut explorer, best)?;
    let mut lister = Lister {
        context,
        layers: explorer.layers(),
        ways_on: &ways_on,
        probe: Probe::new(context, best.max_tile, rest),
        rest,
        max_paths,
        paths: Vec::new(),
        lease: context.run.lease(),
    };
    let listed = lister.list_from(0, Transform::Identity, &context.start, &mut Vec::new());
    if let Break(Err(stop)) = listed {
        return Err(stop);
    }
    let opens_best = explorer.layers()[0]
        .links(0)
        .map(|link| link.is_some_and(|link| lister.leads_on(1, link.target)));
    Ok((ways_on[0].get(0), lister.paths, opens_best))
}

/// By depth and state: how many shortest paths go on from there.
fn ways_on(
    context: &Context,
    explorer: &mut Explorer,
    best: FirstMove,
) -> Result<Vec<PathCounts>, Stop> {
    let (run, frontier) = (&context.run, explorer.frontier()?);
    let rest = best.moves - explorer.depth();
    let mut later = PathCounts::zeroed(run, frontier.len(), rest as usize)?;
    for batch in pieces(frontier.clone(), STATES_PER_BATCH) {
        let shares = run.share(
            pieces(batch, STATES_PER_JOB),
            || (explorer.cursor(), Probe::new(context, best.max_tile, rest), Vec::new()),
            |(cursor, probe, found), states| {
                for state in states {
                    let mut count = 0;
                    let _ = probe.each_path::<()>(cursor.grid(state), rest, |_| {
                        count += 1;
                        Continue(())
                    });
                    found.extend((count > 0).then_some((state, count)));
                }
            },
        )?;
        for (state, count) in shares.into_iter().flat_map(|(.., found)| found) {
            later.add(state - frontier.start, &[count]);
        }
        context.report(best.moves, explorer.states(), best.max_tile);
    }
    let mut by_depth = Vec::new();
    for (depth, layer) in explorer.layers().iter().enumerate().rev().skip(1) {
        run.check()?;
        let mut counts = PathCounts::zeroed(run, layer.ids.len(), best.moves as usize - depth)?;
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

/// Plays the paths out on the real board, taking only moves that lead on.
struct Lister<'a> {
    context: &'a Context,
    layers: &'a Layers,
    ways_on: &'a [PathCounts],
    probe: Probe<'a>,
    /// The moves that come after the last layer.
    rest: u32,
    max_paths: usize,
    paths: Vec<MovePath>,
    lease: Lease,
}

impl Lister<'_> {
    fn leads_on(&self, depth: usize, state: StateId) -> bool {
        let place = state.checked_sub(self.layers[depth].ids.start);
        place.is_some_and(|place| !self.ways_on[depth].is_zero(place))
    }

    /// `path` ends in `board`, which `to_stored` turns into the board of `state`.
    fn list_from(
        &mut self,
        state: StateId,
        to_stored: Transform,
        board: &Board,
        path: &mut Vec<Move>,
    ) -> ControlFlow<Result<(), Stop>> {
        if path.len() + 1 == self.layers.len() {
            let cells = self.context.shape.grid_of(board);
            return self.probe.each_path(Grid::upright(&cells), self.rest, |rest| {
                let bytes = 2 * size_of::<MovePath>() + path.len() + rest.len();
                let allowed = self.context.run.check().and_then(|()| self.lease.grow(bytes));
                if allowed.is_err() || self.paths.len() == self.max_paths {
                    return Break(allowed);
                }
                self.paths.push(path.iter().chain(rest).copied().collect());
                Continue(())
            });
        }
        let links = self.layers[path.len()].links(state);
        for direction in Move::ALL {
            let link = links[to_stored.turn(direction) as usize];
            if let Some(link) = link.filter(|link| self.leads_on(path.len() + 1, link.target)) {
                path.push(direction);
                self.list_from(
                    link.target,
                    to_stored.then(link.transform),
                    &board.slide(direction),
                    path,
                )?;
                path.pop();
            }
        }
        Continue(())
    }
}
