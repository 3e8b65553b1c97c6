//! States stored by depth, as the moves that first reach them.

use std::ops::{Deref, DerefMut, Range};

use super::edge::{Edge, StateId, Target};
use crate::board::{Move, MovePath, Tile, Transform};
use crate::runtime::{Block, Run, Stop};

/// The states of one depth.
pub(crate) struct Layer {
    pub(crate) ids: Range<StateId>,
    pub(super) first_edges: Block<Edge>,
    /// The rank of each state's largest tile.
    pub(super) max_ranks: Block<u8>,
    /// Each state's board, where that is worth its memory.
    pub(super) grids: Option<Block<u8>>,
    /// Where the moves lead, once the next layer is known, if they are kept.
    pub(super) links: Option<Links>,
}

impl Layer {
    /// A layer whose states are yet to be filled in.
    pub(super) fn blank(run: &Run, ids: Range<StateId>) -> Result<Self, Stop> {
        let first_edges = Block::zeroed(run, ids.len())?;
        let max_ranks = Block::zeroed(run, ids.len())?;
        Ok(Self { ids, first_edges, max_ranks, grids: None, links: None })
    }

    /// The layer of the start alone. It is so small that it is granted under any limit.
    pub(super) fn start(max_tile: Tile, grid: &[u8]) -> Self {
        let first_edges = Block::small(&[Edge::START]);
        let max_ranks = Block::small(&[max_tile.rank()]);
        Self { ids: 0..1, first_edges, max_ranks, grids: Some(Block::small(grid)), links: None }
    }

    #[inline(always)]
    pub(super) fn first_edge(&self, state: StateId) -> Edge {
        self.first_edges[state - self.ids.start]
    }

    #[inline]
    pub(crate) fn max_tile(&self, state: StateId) -> Tile {
        Tile::from_rank(self.max_ranks[state - self.ids.start])
    }

    /// Where each move of `state` leads.
    #[inline]
    pub(crate) fn links(&self, state: StateId) -> [Option<Link>; 4] {
        let Some(Links { targets, transforms }) = &self.links else { return [None; 4] };
        let offset = state - self.ids.start;
        let targets = targets[offset];
        let transforms = transforms[offset];
        std::array::from_fn(|i| {
            Some(Link {
                target: targets[i].state()?,
                transform: Transform::from_bits(transforms[i]),
            })
        })
    }
}

/// Where a move that changes a board leads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) target: StateId,
    /// Turns the board after the move into the target's. If that board is symmetric, others do too.
    pub(crate) transform: Transform,
}

/// The [`Link`]s of a layer, four for each state.
pub(super) struct Links {
    pub(super) targets: Block<[Target; 4]>,
    pub(super) transforms: Block<[u8; 4]>,
}

impl Links {
    pub(super) fn blank(run: &Run, states: usize) -> Result<Self, Stop> {
        Ok(Self { targets: Block::zeroed(run, states)?, transforms: Block::zeroed(run, states)? })
    }
}

/// The layers by depth. There is always the start's.
pub(crate) struct Layers(pub(super) Vec<Layer>);

impl Layers {
    pub(crate) fn newest(&self) -> &Layer {
        &self[self.len() - 1]
    }

    pub(crate) fn state_count(&self) -> usize {
        self.newest().ids.end
    }

    #[inline(always)]
    pub(crate) fn depth_of(&self, state: StateId) -> usize {
        // Nearly all questions are about the last two layers.
        let newest = self.len() - 1;
        if state >= self[newest].ids.start {
            newest
        } else if state >= self[newest - 1].ids.start {
            newest - 1
        } else {
            self.partition_point(|layer| layer.ids.end <= state)
        }
    }

    #[inline]
    pub(crate) fn of(&self, state: StateId) -> &Layer {
        &self[self.depth_of(state)]
    }

    /// The moves of `state` that lead to the next layer, and their targets.
    pub(super) fn forward(&self, state: StateId) -> impl Iterator<Item = (Move, StateId)> + use<> {
        let layer = self.of(state);
        let end = layer.ids.end;
        let links = Move::ALL.into_iter().zip(layer.links(state));
        links.filter_map(move |(direction, link)| {
            Some((direction, link.filter(|link| link.target >= end)?.target))
        })
    }

    /// The first state whose largest tile is `tile`, which some state must have.
    pub(crate) fn first_with(&self, tile: Tile) -> StateId {
        let in_layer = |layer: &Layer| {
            Some(layer.ids.start + layer.max_ranks.iter().position(|&rank| rank == tile.rank())?)
        };
        self.iter().find_map(in_layer).expect("some state has the tile")
    }

    /// The states and moves of the first path to `state`, from its end back to the start.
    pub(crate) fn way_back(&self, mut state: StateId) -> impl Iterator<Item = (StateId, Move)> {
        self[..=self.depth_of(state)].iter().rev().map_while(move |layer| {
            let step = layer.first_edge(state).split()?;
            state = step.0;
            Some(step)
        })
    }

    pub(crate) fn first_path(&self, state: StateId) -> MovePath {
        let backwards: Vec<_> = self.way_back(state).map(|(_, direction)| direction).collect();
        backwards.into_iter().rev().collect()
    }
}

impl Deref for Layers {
    type Target = [Layer];

    fn deref(&self) -> &[Layer] {
        &self.0
    }
}

impl DerefMut for Layers {
    fn deref_mut(&mut self) -> &mut [Layer] {
        &mut self.0
    }
}
