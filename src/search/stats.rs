//! Counting states by depth.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::explorer::{Growth, STATES_PER_LIGHT_JOB};
use super::run::{Block, pieces};
use super::{Dedup, Depth, Edge, Explorer, Run, Search, Stop, Symmetry, completion};
use crate::board::{Board, Tile};

/// How many states a board has at each depth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// The board's height.
    pub rows: usize,
    /// The board's width.
    pub cols: usize,
    /// The depth that was asked for.
    pub moves: Depth,
    /// Which boards were one state.
    pub symmetry: Symmetry,
    /// Whether a board counted again at a later depth.
    pub dedup: Dedup,
    /// Why the count ended early, if it did. The layers that it has are whole and exact.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// Whether a depth came that had no new board, so that every reachable board was seen.
    pub exhausted: bool,
    /// The sum of the layers' `states`.
    pub total_states: u64,
    /// The sum of the layers' `new_states`.
    pub distinct_boards: u64,
    /// The largest tile in any layer.
    pub max_tile: Tile,
    /// From depth 0 to the last that has a state.
    pub layers: Vec<LayerStats>,
}

/// The counts at one depth.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayerStats {
    /// The number of moves made.
    pub depth: u32,
    /// The states at this depth.
    pub states: u64,
    /// Those that are at no lesser depth.
    pub new_states: u64,
    /// The moves that change a state of the layer before.
    pub transitions: u64,
    /// The largest tile at this depth.
    pub max_tile: Tile,
}

impl Search {
    /// Counts the states at each depth.
    pub fn stats(&self, board: &Board) -> Stats {
        let mut stats = Stats {
            rows: board.rows(),
            cols: board.cols(),
            moves: self.moves,
            symmetry: self.symmetry,
            dedup: self.effective_dedup(),
            stopped: None,
            exhausted: false,
            total_states: 0,
            distinct_boards: 0,
            max_tile: Tile::EMPTY,
            layers: Vec::new(),
        };
        stats.push(Growth { states: 1, transitions: 0, max_tile: board.max_tile() }, 1);
        stats.stopped = stats.count(&Run::new(self, board, self.symmetry)).err();
        stats
    }
}

impl Stats {
    fn count(&mut self, run: &Run) -> Result<(), Stop> {
        let mut explorer = Explorer::new(run)?;
        let mut recurring =
            (self.dedup == Dedup::Depth).then(|| Members::start(run)).transpose()?;
        let mut lease = run.budget.lease();
        for depth in (1..).take_while(|depth| run.search.moves.left_after(depth - 1) > 0) {
            lease.grow(2 * size_of::<LayerStats>())?;
            let new = explorer
                .advance(None, |states, tile| run.report(depth, states, tile.max(self.max_tile)))?;
            self.exhausted = explorer.is_exhausted();
            let all = match &mut recurring {
                Some(members) => members.step(run, &explorer)?,
                None => new,
            };
            if all.states == 0 {
                break;
            }
            self.push(all, new.states);
        }
        Ok(())
    }

    fn push(&mut self, Growth { states, transitions, max_tile }: Growth, new_states: u64) {
        let depth = self.layers.len() as u32;
        self.layers.push(LayerStats { depth, states, new_states, transitions, max_tile });
        self.total_states += states;
        self.distinct_boards += new_states;
        self.max_tile = self.max_tile.max(max_tile);
    }
}

/// The states at one depth under [`Dedup::Depth`]: a byte for each name, 1 if the state is there.
struct Members<'r>(Block<'r, u8>);

impl<'r> Members<'r> {
    fn start(run: &'r Run) -> Result<Self, Stop> {
        let mut members = Block::zeroed(&run.budget, Edge::START.index() + 1)?;
        members[Edge::START.index()] = 1;
        Ok(Self(members))
    }

    /// Moves on one depth, along links that the explorer has already found.
    fn step(&mut self, run: &'r Run, explorer: &Explorer) -> Result<Growth, Stop> {
        let mut next = Block::<u8>::zeroed(&run.budget, explorer.name_bound())?;
        let (members, marks) = (&*self.0, next.atomics::<AtomicU8>());
        let jobs = pieces(0..explorer.expanded(), STATES_PER_LIGHT_JOB);
        let shares = run.share(jobs, Growth::default, |growth, ids| {
            let present = explorer.exits(ids).filter(|(name, ..)| members[name.index()] == 1);
            present.for_each(|(_, links, max_tile)| {
                let transitions = links.iter().filter(|&&link| link != Edge::NONE).count() as u64;
                *growth += Growth { states: 0, transitions, max_tile };
                links.iter().for_each(|link| marks[link.index()].store(1, Relaxed));
            });
        })?;
        next[Edge::NONE.index()] = 0;
        let mut growth = Growth::default();
        shares.into_iter().for_each(|share| growth += share);
        growth.states = next.chunks(255).map(|marks| u64::from(marks.iter().sum::<u8>())).sum();
        self.0 = next;
        Ok(growth)
    }
}
