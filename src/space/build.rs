//! Keeping what the walker passes as a [`Space`].

use super::best_tiles;
use super::edge::{Edge, Target};
use super::layers::{Layer, Layers, Links};
use super::options::Dedup;
use super::search::{Context, Search};
use super::space::Space;
use super::summary::{NodeId, Summary, View};
use super::walker::Walker;
use crate::board::Board;
use crate::runtime::{Lease, Stop, Work};

/// What working out the best tiles, and then choosing a view, needs for each state.
const ANNOTATION_BYTES: usize = 6;

/// What each state will need of the limits once the search is over.
#[derive(Clone, Copy, Default)]
pub(crate) struct Allowance {
    pub(crate) bytes: usize,
    /// Of [`Work`].
    pub(crate) steps: usize,
}

impl Search {
    /// Explores every state, and keeps them all.
    ///
    /// If a limit stops the search, the space is that of the whole layers that were finished.
    pub fn explore(&self, board: &Board) -> Space {
        self.explore_allowing(board, Allowance::default())
    }

    /// Rebuilds the space that `summary` describes, from its `start` board. Only the limits and the
    /// back end of this search are used.
    ///
    /// If the original search was stopped, the result has the same layers and is marked as stopped
    /// for the same reason. If this search reaches a limit too, the result says so and has fewer
    /// layers.
    pub fn explore_again(&self, start: &Board, summary: &Summary) -> Space {
        let search = self.clone().moves(summary.horizon()).symmetry(summary.symmetry);
        let mut space = search.dedup(summary.dedup).explore(start);
        space.summary.moves = summary.moves;
        space.summary.stopped = space.summary.stopped.or(summary.stopped);
        space
    }

    /// Stops early enough to leave each state its allowance.
    pub(crate) fn explore_allowing(&self, board: &Board, mut allowance: Allowance) -> Space {
        let context = Context::new(self, board, self.symmetry);
        let dedup = self.effective_dedup();
        allowance.steps += best_tiles::steps_per_state(dedup);
        let start = Layer::start(board.max_tile(), &context.shape.grid_of(board));
        let mut builder = Builder {
            context: &context,
            walker: Walker::new(&context, dedup, true),
            unfolded: (dedup != Dedup::Global).then(|| Layers(vec![start])),
            states_per_depth: vec![1],
            needed_later: 0,
            lease: context.run.lease(),
        };
        let mut stopped = builder.walk(allowance).err();
        let Builder { walker, unfolded, mut states_per_depth, needed_later, mut lease, .. } =
            builder;
        let boards = walker.into_boards();
        let mut layers = unfolded.unwrap_or(boards);
        // The walker's boards, which stood in for part of this, are gone. Only a layer that was not
        // finished can make it too much, and that needs nothing.
        let _ = lease.resize(needed_later);
        layers[1..].iter_mut().for_each(|layer| layer.grids = None);

        context.run.keep_back(Work(0));
        let mut run = context.run.clone();
        let best_tiles = loop {
            let depth = states_per_depth.len() - 1;
            let moves = if stopped.is_some() { (depth as u32).into() } else { context.moves };
            layers.0.truncate(depth + 1);
            if moves.left_after(depth as u32) == 0 {
                layers[depth].links = None;
            }
            match best_tiles::of(&run, &layers, dedup, moves) {
                Ok(best_tiles) => break best_tiles,
                Err(stop) => _ = stopped.get_or_insert(stop),
            }
            drop_slow_layers(&mut states_per_depth, allowance);
            run = run.untimed();
        };

        let winner = layers.first_with(best_tiles[0]);
        let mut path_nodes: Vec<_> = layers.way_back(winner).map(|(state, _)| state).collect();
        path_nodes.reverse();
        let summary = Summary {
            rows: board.rows(),
            cols: board.cols(),
            moves: context.moves,
            symmetry: self.symmetry,
            dedup,
            view: View::Full,
            stopped,
            total_states: states_per_depth.iter().sum(),
            states_per_depth,
            max_tile: best_tiles[0],
            path: layers.first_path(winner),
            path_nodes: path_nodes.into_iter().chain([winner]).map(NodeId::new).collect(),
        };
        Space { context, summary, layers, best_tiles, parents: Default::default(), _lease: lease }
    }
}

/// Keeps the layers that can be finished in a moment, since the time is up.
fn drop_slow_layers(states_per_depth: &mut Vec<usize>, allowance: Allowance) {
    /// About a quarter of a second.
    const MOMENT: Work = Work(250_000_000);
    while Work::of(states_per_depth.iter().sum(), allowance.steps) > MOMENT {
        states_per_depth.pop();
    }
}

struct Builder<'c> {
    context: &'c Context,
    walker: Walker<'c>,
    /// The states, unless they are the walker's distinct boards themselves.
    unfolded: Option<Layers>,
    states_per_depth: Vec<usize>,
    /// The bytes that the states will need once the walk is over.
    needed_later: usize,
    lease: Lease,
}

impl Builder<'_> {
    fn walk(&mut self, allowance: Allowance) -> Result<(), Stop> {
        while self.walker.has_moves_left() {
            self.walker.discover()?;
            let states = self.step()?;
            if states == 0 {
                break;
            }
            self.needed_later += states * (ANNOTATION_BYTES + allowance.bytes) + size_of::<Layer>();
            // By then the walker's boards are gone, unless they are the states.
            let freed = if self.unfolded.is_some() { self.walker.bytes_of_boards() } else { 0 };
            self.lease.resize(self.needed_later.saturating_sub(freed))?;
            let total = states + self.states_per_depth.iter().sum::<usize>();
            self.context.run.keep_back(Work::of(total, allowance.steps));
            self.context.run.check()?;
            self.states_per_depth.push(states);
        }
        Ok(())
    }

    /// Adds the next layer, and gives its size.
    fn step(&mut self) -> Result<usize, Stop> {
        let Some(Layers(layers)) = &mut self.unfolded else {
            return Ok(self.walker.step(|_| {})?.states as usize);
        };
        let run = &self.context.run;
        let last = layers.len() - 1;
        let sources = layers[last].ids.clone();
        let most = sources.end..sources.end + self.walker.most_states();
        if sources.end > Edge::MAX_SOURCES || most.end >= u32::MAX as usize {
            return Err(Stop::Capacity);
        }
        let mut layer = Layer::blank(run, most)?;
        let mut links = Links::blank(run, sources.len())?;
        let edges = &mut *layer.first_edges;
        let ranks = &mut *layer.max_ranks;
        let targets = &mut *links.targets;
        let transforms = &mut *links.transforms;
        let growth = self.walker.step(|step| {
            targets[step.source][step.direction as usize] = Target::new(sources.end + step.target);
            transforms[step.source][step.direction as usize] = step.transform as u8;
            if step.is_first {
                edges[step.target] = Edge::new(sources.start + step.source, step.direction);
                ranks[step.target] = step.max_tile.rank();
            }
        })?;
        let states = growth.states as usize;
        layer.ids.end = sources.end + states;
        layer.first_edges.truncate(states);
        layer.max_ranks.truncate(states);
        layers[last].links = Some(links);
        layers.push(layer);
        Ok(states)
    }
}
