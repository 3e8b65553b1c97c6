//! The walker: derives the states of each depth from the explorer's distinct boards.
//!
//! The explorer finds each board only once, at its least depth. Under [`Dedup::Global`], those
//! boards are the states. Under [`Dedup::Depth`] and [`Dedup::None`], a board can be a state many
//! times. The walker finds those states by following the links that the explorer has recorded, so
//! no board is slid or hashed twice. `mod.rs` has a worked example.
//!
//! # Orientation
//!
//! A board may come back rotated or reflected. For example, the explorer may have stored `4 .`,
//! while a later path reaches `. 4`. The walker therefore keeps an *orientation* for each state:
//! the transform that turns the explorer's board into the state's board. The move left from `. 4`
//! then follows the link of the move right from `4 .`.

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::expander::LayerGrowth;
use super::explorer::{Explorer, Recording};
use super::layers::{StateLayer, StateLayers};
use super::options::Dedup;
use super::search::Context;
use crate::board::{Move, Tile, Transform};
use crate::runtime::{Block, Stop, pieces};

/// The number of states that the walker visits between two checks of the time limit and the cancel
/// flag.
const STATES_PER_CHECK: usize = 1 << 14;

/// An edge from the current layer to the next layer, as the walker reports it.
#[derive(Clone, Copy)]
pub(crate) struct WalkedEdge {
    /// The index of the source state within its layer.
    pub(crate) source: usize,
    pub(crate) direction: Move,
    /// The index of the target state within its layer.
    pub(crate) target: usize,
    /// True if no earlier edge leads to this edge's target. Targets are numbered in the order in which
    /// they are first reached, so the edges with `is_first` set have the targets 0, 1, 2 and so on.
    pub(crate) is_first: bool,
    /// The rotation or reflection that turns the board after the move into the target's board.
    pub(crate) transform: Transform,
    /// The largest tile on the target's board.
    pub(crate) max_tile: Tile,
}

/// A board id or a state index, together with an orientation, packed into five bytes. The
/// orientation is the rotation or reflection that turns the explorer's stored board into the board
/// of the state.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable)]
#[repr(C, packed)]
struct Oriented {
    number: u32,
    orientation: u8,
}

impl Oriented {
    fn new(number: usize, orientation: Transform) -> Self {
        Self { number: number as u32, orientation: orientation as u8 }
    }

    fn split(self) -> (usize, Transform) {
        (self.number as usize, Transform::from_bits(self.orientation))
    }
}

/// Lists the states and edges of a search, one depth at a time. To go one depth further, call
/// [`discover`](Self::discover) and then [`step`](Self::step).
pub(crate) struct Walker<'c> {
    explorer: Explorer<'c>,
    dedup: Dedup,
    recording: Recording,
    /// The depth of the current layer.
    depth: u32,
    /// For each state of the current layer, the explorer's id of its board, and its orientation.
    /// This is not used under [`Dedup::Global`], where the states are the explorer's own layer.
    layer: Block<Oriented>,
    /// The counts of the new boards that the last call of [`discover`](Self::discover) found.
    discovered: LayerGrowth,
}

impl<'c> Walker<'c> {
    /// Creates a walker at depth 0.
    ///
    /// Pass false for `needs_edges` if only the counts are needed. Under [`Dedup::Global`], the
    /// walker then saves memory by not recording where each move leads, and [`step`](Self::step)
    /// reports no edges.
    pub(crate) fn new(context: &'c Context, dedup: Dedup, needs_edges: bool) -> Self {
        let needs_links = needs_edges || dedup != Dedup::Global;
        let recording = if needs_links { Recording::Links } else { Recording::FirstEdges };
        Self {
            explorer: Explorer::new(context, recording),
            dedup,
            recording,
            depth: 0,
            layer: Block::small(&[Oriented::new(0, Transform::Identity)]),
            discovered: LayerGrowth::default(),
        }
    }

    pub(crate) fn has_moves_left(&self) -> bool {
        self.explorer.context.moves.left_after(self.depth) > 0
    }

    /// Returns true if every reachable board has been found.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.explorer.is_exhausted()
    }

    /// Makes the explorer find the boards that first occur at the next depth, and returns their
    /// number.
    pub(crate) fn discover(&mut self) -> Result<u64, Stop> {
        let context = self.explorer.context;
        let depth = self.depth + 1;
        let best = self.explorer.max_tile;
        self.discovered = self
            .explorer
            .advance(None, |states, tile| context.report(depth, states, tile.max(best)))?;
        if context.moves.left_after(depth) == 0 || self.is_exhausted() {
            self.explorer.drop_table();
        }
        if self.recording == Recording::Links {
            self.explorer.number_frontier()?;
        }
        Ok(self.discovered.states)
    }

    /// Returns an upper bound on the number of states at the next depth. Call this after
    /// [`discover`](Self::discover).
    pub(crate) fn most_states(&self) -> usize {
        match self.dedup {
            Dedup::Global => self.discovered.states as usize,
            Dedup::Depth => (4 * self.layer.len()).min(self.explorer.state_count() as usize),
            Dedup::None => 4 * self.layer.len(),
        }
    }

    /// Moves on to the next depth, and returns the counts of its layer. `visit` is called for each
    /// edge into that layer, in the order of the sources and then of the moves.
    pub(crate) fn step(&mut self, visit: impl FnMut(WalkedEdge)) -> Result<LayerGrowth, Stop> {
        let growth = match (self.dedup, self.recording) {
            (Dedup::Global, Recording::FirstEdges) => self.discovered,
            (Dedup::Global, Recording::Links) => self.step_to_new_boards(visit)?,
            (Dedup::Depth, _) => self.step_to_any_boards(true, visit)?,
            (Dedup::None, _) => self.step_to_any_boards(false, visit)?,
        };
        self.depth += 1;
        Ok(growth)
    }

    /// Takes a step under [`Dedup::Global`]. The next layer is the explorer's deepest layer, and a
    /// move that returns to an older board is not an edge.
    fn step_to_new_boards(&self, mut visit: impl FnMut(WalkedEdge)) -> Result<LayerGrowth, Stop> {
        let [.., sources, targets] = &self.explorer.layers()[..] else {
            unreachable!("a layer was discovered")
        };
        let mut targets_reached = 0;
        for piece in pieces(sources.ids.clone(), STATES_PER_CHECK) {
            self.explorer.context.run.check()?;
            for state in piece {
                for (direction, link) in Move::ALL.into_iter().zip(sources.links(state)) {
                    let Some(link) = link else { continue };
                    if link.target < targets.ids.start {
                        continue;
                    }
                    let target = link.target - targets.ids.start;
                    let is_first = target == targets_reached;
                    targets_reached += usize::from(is_first);
                    visit(WalkedEdge {
                        source: state - sources.ids.start,
                        direction,
                        target,
                        is_first,
                        transform: link.transform,
                        max_tile: targets.max_tile(link.target),
                    });
                }
            }
        }
        Ok(self.discovered)
    }

    /// Takes a step in which a board from an earlier depth becomes a state again.
    ///
    /// If `merges_equal_boards` is true, all edges to one board share one state, as
    /// [`Dedup::Depth`] requires. Otherwise each edge gets its own state, as [`Dedup::None`]
    /// requires.
    fn step_to_any_boards(
        &mut self,
        merges_equal_boards: bool,
        mut visit: impl FnMut(WalkedEdge),
    ) -> Result<LayerGrowth, Stop> {
        let context = self.explorer.context;
        let boards = self.explorer.layers();
        let run = &context.run;
        if self.most_states() >= u32::MAX as usize {
            return Err(Stop::Capacity);
        }
        // The last layer is never walked from, so its states are not stored.
        let is_last_layer = context.moves.left_after(self.depth) <= 1;
        let mut next_layer =
            Block::zeroed(run, if is_last_layer { 0 } else { self.most_states() })?;
        // For each of the explorer's boards, this array holds the index of its state in the next
        // layer plus one, and the orientation of that state. The number 0 means that the board has
        // no state yet. The array is empty if equal boards are not merged.
        let board_count = if merges_equal_boards { boards.state_count() } else { 0 };
        let mut state_of_board = Block::<Oriented>::zeroed(run, board_count)?;

        let states = &*self.layer;
        let next_states = &mut *next_layer;
        let state_of_board = &mut *state_of_board;
        let mut growth = LayerGrowth::default();
        for piece in pieces(0..states.len(), STATES_PER_CHECK) {
            run.check()?;
            context.report(self.depth + 1, self.explorer.state_count(), self.explorer.max_tile);
            for source in piece {
                let (board, orientation) = states[source].split();
                let links = boards.of(board).links(board);
                let to_explorer = orientation.inverse();
                for direction in Move::ALL {
                    let Some(link) = links[to_explorer.turn(direction) as usize] else { continue };
                    let child = link.target;
                    // `child_orientation` turns the stored board `child` into the board that this
                    // move really produces.
                    let child_orientation = link.transform.inverse().then(orientation);

                    let next_index = growth.states as usize;
                    let mut unshared_state = Oriented::new(0, child_orientation);
                    let state = state_of_board.get_mut(child).unwrap_or(&mut unshared_state);
                    let is_first = state.number == 0;
                    if is_first {
                        *state = Oriented::new(next_index + 1, child_orientation);
                        if let Some(next_state) = next_states.get_mut(next_index) {
                            *next_state = Oriented::new(child, child_orientation);
                        }
                    }
                    let (index_plus_one, target_orientation) = state.split();
                    let max_tile = boards.of(child).max_tile(child);
                    growth += LayerGrowth { states: is_first.into(), transitions: 1, max_tile };
                    visit(WalkedEdge {
                        source,
                        direction,
                        target: index_plus_one - 1,
                        is_first,
                        transform: child_orientation.inverse().then(target_orientation),
                        max_tile,
                    });
                }
            }
        }
        next_layer.truncate(next_layer.len().min(growth.states as usize));
        self.layer = next_layer;
        Ok(growth)
    }

    /// Returns the number of bytes that the explorer's layers and their links take.
    pub(crate) fn bytes_of_boards(&self) -> usize {
        self.explorer.layers().iter().map(bytes_of_layer).sum()
    }

    /// Ends the walk, and returns the explorer's layers of distinct boards with their links.
    pub(crate) fn into_boards(self) -> StateLayers {
        self.explorer.layers
    }
}

/// Returns the number of bytes that a layer takes, not counting any stored grids.
fn bytes_of_layer(layer: &StateLayer) -> usize {
    let mut bytes = size_of_val(&*layer.first_edges) + size_of_val(&*layer.max_ranks);
    if let Some(links) = &layer.links {
        bytes += size_of_val(&*links.targets) + size_of_val(&*links.transforms);
    }
    bytes
}
