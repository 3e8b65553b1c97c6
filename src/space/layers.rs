//! The storage of states, with one layer for each depth.
//!
//! A layer normally holds no boards. For each state it holds the *first edge*: the parent state and
//! the move by which the earliest path reaches the state.

use std::ops::{Deref, DerefMut, Range};

use super::packed_edge::{PackedEdge, PackedTarget, StateId};
use crate::board::{Move, MovePath, Tile, Transform};
use crate::runtime::{Block, Run, Stop};

/// All the states of one depth. Each array has one item for each state, in the order of `ids`.
pub(crate) struct StateLayer {
    /// The numbers of the states in this layer.
    pub(crate) ids: Range<StateId>,
    /// For each state, the parent and the move that first reached it.
    pub(super) first_edges: Block<PackedEdge>,
    /// For each state, the [rank](Tile::rank) of the largest tile on its board.
    pub(super) max_ranks: Block<u8>,
    /// The cells of each state's board. Only a few layers store them; see `stored_grids.rs`.
    pub(super) grids: Option<Block<u8>>,
    /// The state that each move leads to. This field is `None` until the states of the next layer
    /// have ids. It stays `None` if the search does not record the targets of moves.
    pub(super) links: Option<LayerLinks>,
}

impl StateLayer {
    /// Allocates a layer for the states `ids`. The caller must fill in its arrays.
    pub(super) fn zeroed(run: &Run, ids: Range<StateId>) -> Result<Self, Stop> {
        let first_edges = Block::zeroed(run, ids.len())?;
        let max_ranks = Block::zeroed(run, ids.len())?;
        Ok(Self { ids, first_edges, max_ranks, grids: None, links: None })
    }

    /// Creates layer 0, which holds only the start board. The layer is tiny and does not count
    /// against the memory limit, so that even a search that is stopped at once has a result.
    pub(super) fn start(max_tile: Tile, grid: &[u8]) -> Self {
        let first_edges = Block::small(&[PackedEdge::START]);
        let max_ranks = Block::small(&[max_tile.rank()]);
        Self { ids: 0..1, first_edges, max_ranks, grids: Some(Block::small(grid)), links: None }
    }

    #[inline(always)]
    pub(super) fn first_edge(&self, state: StateId) -> PackedEdge {
        self.first_edges[state - self.ids.start]
    }

    #[inline]
    pub(crate) fn max_tile(&self, state: StateId) -> Tile {
        Tile::from_rank(self.max_ranks[state - self.ids.start])
    }

    /// Returns where each move from `state` leads, in the order of [`Move::ALL`]. The item is
    /// `None` for a move that does not change the board. All four are `None` if this layer has not
    /// recorded its moves.
    #[inline]
    pub(crate) fn links(&self, state: StateId) -> [Option<MoveLink>; 4] {
        let Some(LayerLinks { targets, transforms }) = &self.links else { return [None; 4] };
        let offset = state - self.ids.start;
        let targets = targets[offset];
        let transforms = transforms[offset];
        std::array::from_fn(|i| {
            Some(MoveLink {
                target: targets[i].state()?,
                transform: Transform::from_bits(transforms[i]),
            })
        })
    }
}

/// The state that a move leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveLink {
    pub(crate) target: StateId,
    /// A rotation or reflection that turns the board after the move into the board of `target`. If
    /// that board is symmetric, several transforms do so, and this may be any of them.
    pub(crate) transform: Transform,
}

/// The target and the transform of every move from the states of one layer. They take 20 bytes for
/// each state.
pub(super) struct LayerLinks {
    /// The target of each move, indexed by the state's index in its layer and then by the move.
    pub(super) targets: Block<[PackedTarget; 4]>,
    /// The [`MoveLink::transform`] of each move, stored as its index in [`Transform::ALL`].
    pub(super) transforms: Block<[u8; 4]>,
}

impl LayerLinks {
    pub(super) fn zeroed(run: &Run, states: usize) -> Result<Self, Stop> {
        Ok(Self { targets: Block::zeroed(run, states)?, transforms: Block::zeroed(run, states)? })
    }
}

/// All layers of a search, indexed by depth. Layer 0, with the start board, is always present.
pub(crate) struct StateLayers(pub(super) Vec<StateLayer>);

impl StateLayers {
    pub(crate) fn deepest(&self) -> &StateLayer {
        &self[self.len() - 1]
    }

    pub(crate) fn state_count(&self) -> usize {
        self.deepest().ids.end
    }

    /// Returns the depth of the layer that contains `state`.
    #[inline(always)]
    pub(crate) fn depth_of(&self, state: StateId) -> usize {
        // A search asks almost only about the last two layers, so those are tried before the binary
        // search.
        let last = self.len() - 1;
        if state >= self[last].ids.start {
            last
        } else if state >= self[last - 1].ids.start {
            last - 1
        } else {
            self.partition_point(|layer| layer.ids.end <= state)
        }
    }

    /// Returns the layer that contains `state`.
    #[inline]
    pub(crate) fn of(&self, state: StateId) -> &StateLayer {
        &self[self.depth_of(state)]
    }

    /// Lists the moves from `state` that lead to the next layer, each with its target. Moves that
    /// return to the same layer or to an earlier one are left out.
    pub(super) fn forward_moves(
        &self,
        state: StateId,
    ) -> impl Iterator<Item = (Move, StateId)> + use<> {
        let layer = self.of(state);
        let next_layer_start = layer.ids.end;
        let links = Move::ALL.into_iter().zip(layer.links(state));
        links.filter_map(move |(direction, link)| match link {
            Some(link) if link.target >= next_layer_start => Some((direction, link.target)),
            _ => None,
        })
    }

    /// Returns the lowest-numbered state whose largest tile is `tile`. Panics if there is no such
    /// state.
    pub(crate) fn first_state_with(&self, tile: Tile) -> StateId {
        for layer in self.iter() {
            if let Some(index) = layer.max_ranks.iter().position(|&rank| rank == tile.rank()) {
                return layer.ids.start + index;
            }
        }
        panic!("no state has the tile {tile}")
    }

    /// Walks backwards along the first path to `state` (see `first_path`), from `state` to the start.
    /// Each item is a parent state and the move that was made from that parent.
    pub(crate) fn way_back(&self, mut state: StateId) -> impl Iterator<Item = (StateId, Move)> {
        self[..=self.depth_of(state)].iter().rev().map_while(move |layer| {
            let step = layer.first_edge(state).split()?;
            state = step.0;
            Some(step)
        })
    }

    /// Returns the first path from the start to `state`. The *first* path is the shortest, with ties
    /// broken by the move order U, D, L, R.
    pub(crate) fn first_path(&self, state: StateId) -> MovePath {
        let backwards: Vec<_> = self.way_back(state).map(|(_, direction)| direction).collect();
        backwards.into_iter().rev().collect()
    }
}

impl Deref for StateLayers {
    type Target = [StateLayer];

    fn deref(&self) -> &[StateLayer] {
        &self.0
    }
}

impl DerefMut for StateLayers {
    fn deref_mut(&mut self) -> &mut [StateLayer] {
        &mut self.0
    }
}
