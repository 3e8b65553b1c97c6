//! Runs the walker and stores its states and edges as a [`Space`].
//!
//! After the search, the best tiles must still be computed, and the caller may want to export the
//! graph. The builder reserves time and memory for that work as it goes, so that a search which
//! reaches a limit still returns a usable space.

use super::best_tiles;
use super::layers::{LayerLinks, StateLayer, StateLayers};
use super::options::Dedup;
use super::packed_edge::{PackedEdge, PackedTarget};
use super::search::{Context, Search};
use super::space::Space;
use super::summary::{NodeId, Summary, View};
use super::walker::Walker;
use crate::board::Board;
use crate::runtime::{Lease, Stop, Work};

/// The bytes that each state needs after the search: for the largest tile that the state can still
/// reach, and for choosing which states a view keeps.
const ANNOTATION_BYTES: usize = 6;

/// The memory and time that the caller will need for each state after the search, for example to
/// export the graph. The search stops early enough to leave this much of its limits unused.
#[derive(Clone, Copy, Default)]
pub(crate) struct Allowance {
    /// The memory for each state, in bytes.
    pub(crate) bytes: usize,
    /// The time for each state, in the units of [`Work`].
    pub(crate) steps: usize,
}

impl Space {
    /// Explores all states of `board`. For each state, the search leaves as much memory and time unused
    /// as `allowance` asks for.
    pub(crate) fn build(search: &Search, board: &Board, mut allowance: Allowance) -> Self {
        let context = Context::new(search, board, search.symmetry);
        let dedup = search.effective_dedup();
        allowance.steps += best_tiles::steps_per_state(dedup);
        let mut builder = SpaceBuilder::new(&context, dedup);
        let mut stopped = builder.walk(allowance).err();
        let (mut layers, mut states_per_depth, lease) = builder.finish();

        // During the search, a part of the time limit was reserved for the work that follows here. The
        // search is over, so that time is made available again.
        context.run.keep_back(Work(0));
        let mut run = context.run.clone();
        let best_tiles = loop {
            // A stopped search is treated as a complete search of the layers that it finished.
            let depth = states_per_depth.len() - 1;
            let moves = if stopped.is_some() { (depth as u32).into() } else { context.moves };
            layers.0.truncate(depth + 1);
            if moves.left_after(depth as u32) == 0 {
                layers[depth].links = None;
            }
            match best_tiles::of(&run, &layers, dedup, moves) {
                Ok(best_tiles) => break best_tiles,
                Err(stop) => stopped = stopped.or(Some(stop)),
            }
            // The time ran out or the search was cancelled. Try again with fewer layers and no time
            // limit.
            drop_slow_layers(&mut states_per_depth, allowance);
            run = run.untimed();
        };

        let max_tile = best_tiles[0];
        let winner = layers.first_state_with(max_tile);
        let mut path_nodes = vec![NodeId::new(winner)];
        path_nodes.extend(layers.way_back(winner).map(|(state, _)| NodeId::new(state)));
        path_nodes.reverse();
        let summary = Summary {
            rows: board.rows(),
            cols: board.cols(),
            moves: context.moves,
            symmetry: search.symmetry,
            dedup,
            view: View::Full,
            stopped,
            total_states: states_per_depth.iter().sum(),
            states_per_depth,
            max_tile,
            path: layers.first_path(winner),
            path_nodes,
        };
        Self {
            context,
            summary,
            layers,
            best_tiles,
            incoming_edges: Default::default(),
            _lease: lease,
        }
    }

    /// Implements [`Search::explore_again`].
    pub(crate) fn rebuild(search: &Search, start: &Board, summary: &Summary) -> Self {
        let search =
            search.clone().moves(summary.horizon()).symmetry(summary.symmetry).dedup(summary.dedup);
        let mut space = Self::build(&search, start, Allowance::default());
        space.summary.moves = summary.moves;
        space.summary.stopped = space.summary.stopped.or(summary.stopped);
        space
    }
}

/// Removes the deepest layers from `states_per_depth` until the remaining states can be processed
/// very quickly. This is used when the time limit has already passed.
fn drop_slow_layers(states_per_depth: &mut Vec<usize>, allowance: Allowance) {
    /// The work that is still allowed after the time limit: about a quarter of a second.
    const OVERTIME: Work = Work(250_000_000);
    while Work::of(states_per_depth.iter().sum(), allowance.steps) > OVERTIME {
        states_per_depth.pop();
    }
}

/// Collects the layers of a space while the walker produces them.
struct SpaceBuilder<'c> {
    context: &'c Context,
    walker: Walker<'c>,
    /// The layers of states. This is `None` under [`Dedup::Global`], where the explorer's own
    /// layers of distinct boards are the states.
    own_layers: Option<StateLayers>,
    /// The number of states in each finished layer.
    states_per_depth: Vec<usize>,
    /// The bytes that the states will need after the walk, in addition to their layers.
    bytes_needed_later: usize,
    /// Reserves `bytes_needed_later` in the memory budget.
    lease: Lease,
}

impl<'c> SpaceBuilder<'c> {
    fn new(context: &'c Context, dedup: Dedup) -> Self {
        let own_layers = if dedup == Dedup::Global {
            None
        } else {
            let grid = context.shape.grid_of(&context.start);
            Some(StateLayers(vec![StateLayer::start(context.start.max_tile(), &grid)]))
        };
        Self {
            context,
            walker: Walker::new(context, dedup, true),
            own_layers,
            states_per_depth: vec![1],
            bytes_needed_later: 0,
            lease: context.run.lease(),
        }
    }

    /// Adds layers until no moves are left, a layer is empty, or a limit is reached.
    fn walk(&mut self, allowance: Allowance) -> Result<(), Stop> {
        while self.walker.has_moves_left() {
            self.walker.discover()?;
            let states = self.add_layer()?;
            if states == 0 {
                break;
            }
            self.bytes_needed_later +=
                states * (ANNOTATION_BYTES + allowance.bytes) + size_of::<StateLayer>();
            // If the builder has its own layers, the explorer's layers are freed after the walk.
            // Their memory can then be reused, so it does not have to be reserved twice.
            let freed_later =
                if self.own_layers.is_some() { self.walker.bytes_of_boards() } else { 0 };
            self.lease.resize(self.bytes_needed_later.saturating_sub(freed_later))?;
            let total = states + self.states_per_depth.iter().sum::<usize>();
            self.context.run.keep_back(Work::of(total, allowance.steps));
            self.context.run.check()?;
            self.states_per_depth.push(states);
        }
        Ok(())
    }

    /// Moves the walker to the next depth, stores that layer, and returns its number of states.
    fn add_layer(&mut self) -> Result<usize, Stop> {
        let Some(StateLayers(layers)) = &mut self.own_layers else {
            return Ok(self.walker.step(|_| {})?.states as usize);
        };
        let run = &self.context.run;
        let last = layers.len() - 1;
        let sources = layers[last].ids.clone();
        // The size of the new layer is not known yet, so it is allocated for an upper bound and
        // truncated afterwards.
        let possible_ids = sources.end..sources.end + self.walker.most_states();
        if sources.end > PackedEdge::MAX_SOURCES || possible_ids.end >= u32::MAX as usize {
            return Err(Stop::Capacity);
        }
        let mut layer = StateLayer::zeroed(run, possible_ids)?;
        let mut links = LayerLinks::zeroed(run, sources.len())?;
        let first_edges = &mut *layer.first_edges;
        let max_ranks = &mut *layer.max_ranks;
        let targets = &mut *links.targets;
        let transforms = &mut *links.transforms;
        let growth = self.walker.step(|edge| {
            targets[edge.source][edge.direction as usize] =
                PackedTarget::new(sources.end + edge.target);
            transforms[edge.source][edge.direction as usize] = edge.transform as u8;
            if edge.is_first {
                first_edges[edge.target] =
                    PackedEdge::new(sources.start + edge.source, edge.direction);
                max_ranks[edge.target] = edge.max_tile.rank();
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

    /// Frees the memory that was needed only while states were being found. Returns the layers, the
    /// number of states in each finished layer, and the reservation of the memory that is needed
    /// later.
    fn finish(self) -> (StateLayers, Vec<usize>, Lease) {
        let Self { walker, own_layers, states_per_depth, bytes_needed_later, mut lease, .. } = self;
        let boards = walker.into_boards();
        let mut layers = own_layers.unwrap_or(boards);
        // Reserve the memory that the states need after the search. An error can be ignored here.
        // `walk` checked that each finished layer fits, so only an unfinished last layer can cause an
        // error. `Space::build` drops that layer, and needs no memory for it.
        let _ = lease.resize(bytes_needed_later);
        for layer in &mut layers[1..] {
            layer.grids = None;
        }
        (layers, states_per_depth, lease)
    }
}
