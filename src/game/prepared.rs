//! Everything that the search computes once, before it explores the first layer of a game.

use std::collections::BTreeMap;

use super::error::GameError;
use super::goal::Goal;
use super::packing::BoardPacker;
use super::rules::Rules;
use super::settings::{Game, GameTask, Start};
use crate::board::{Board, Tile};
use crate::kernel::{self, Backend, PACK, Packed, PackedKernel};
use crate::runtime::Place;
use crate::space::Depth;

/// A kind of tile that can appear after a move: a 2 or a 4.
#[derive(Clone, Copy)]
pub(super) struct Spawn {
    pub(super) tile: Tile,
    /// The four bits that stand for the tile in a packed board.
    pub(super) code: u8,
    pub(super) probability: f64,
    /// The number of layers by which this new tile advances a board. In a whole game, each layer's sum
    /// of tiles is 2 more than the last, so a new 2 advances by one layer and a new 4 by two. If the
    /// number of moves is limited, either tile advances by one layer.
    pub(super) step: usize,
    /// True if this new tile is so large that the search stops at it, as a 4 is when the goal tile is 4.
    pub(super) is_at_limit: bool,
}

/// A state in which a game can begin.
pub(super) struct Opening {
    pub(super) board: Board,
    /// The probability that a new game begins in this state. It is 1 for a given position.
    pub(super) probability: f64,
    pub(super) layer: usize,
}

/// A game that is ready to be searched: its rules, its first states, and a kernel that makes moves
/// on its packed boards.
pub(super) struct PreparedGame {
    pub(super) rules: Rules,
    /// How many moves to look ahead.
    pub(super) moves: Depth,
    /// Whether the game starts from an empty board, and not from given positions.
    pub(super) is_new: bool,
    pub(super) packer: BoardPacker,
    pub(super) kernel: Box<dyn PackedKernel>,
    /// A mask that has the lowest of the four bits of each cell in a packed board.
    pub(super) low_bits: Packed,
    /// A lookup table of the points that merges score, or `None` if the goal is not the score. The
    /// index is a byte that describes up to two merges. Each half of the byte is the four-bit code of
    /// the two equal tiles that merge, or 0 for no merge.
    pub(super) scores: Option<[u32; 256]>,
    /// The kinds of new tile that have a probability above 0.
    pub(super) spawns: Vec<Spawn>,
    /// The states in which the game can begin. Positions that the caller supplied are sorted by layer.
    /// The first states of a new game are sorted by their tiles, so that their values are always summed
    /// in the same order.
    pub(super) openings: Vec<Opening>,
    /// The sum of the tiles on each board of layer 0, in a whole game.
    pub(super) first_sum: u64,
}

impl Game {
    /// Checks the settings, and prepares the game from `start` for a search.
    pub(super) fn prepare(&self, task: GameTask, start: &Start) -> Result<PreparedGame, GameError> {
        let rules = self.rules(task, start)?;
        PreparedGame::new(rules, self.depth(start), self.backend, start.positions())
    }
}

impl PreparedGame {
    /// Prepares the game that starts from `positions`, or a new game if the list is empty. The tile
    /// sums of the positions must be all even or all odd.
    pub(super) fn new(
        rules: Rules,
        moves: Depth,
        backend: Backend,
        positions: Vec<Board>,
    ) -> Result<Self, GameError> {
        let packer = BoardPacker::new(&rules, &positions);
        let scores =
            if rules.goal == Some(Goal::Score) { Some(merge_scores(packer.least)) } else { None };
        let mut game = Self {
            moves,
            is_new: positions.is_empty(),
            kernel: kernel::select_packed(backend, &packer.packing(&rules)),
            low_bits: (0..packer.free_cells.len()).map(|nibble| 1 << (4 * nibble)).sum(),
            scores,
            spawns: spawns(&rules, moves, &packer),
            openings: Vec::new(),
            first_sum: 0,
            packer,
            rules,
        };
        if game.is_new {
            game.set_openings(game.boards_with_two_new_tiles())?;
        } else {
            game.set_openings(positions.into_iter().map(|board| (board, 1.0)).collect())?;
            game.openings.sort_by_key(|opening| opening.layer);
        }
        Ok(game)
    }

    /// Stores the states in which the game can begin. Each board comes with its probability.
    fn set_openings(&mut self, boards: Vec<(Board, f64)>) -> Result<(), GameError> {
        let mut sums = Vec::with_capacity(boards.len());
        for (board, _) in &boards {
            let (_, sum) = self.packer.pack(board).ok_or_else(|| self.packer.too_large())?;
            sums.push(sum);
        }
        self.first_sum = sums.iter().copied().min().unwrap_or(0);
        for ((board, probability), sum) in boards.into_iter().zip(sums) {
            let layer = self.layer_of(sum).unwrap_or(0);
            self.openings.push(Opening { board, probability, layer });
        }
        Ok(())
    }

    /// Returns each board with which a new game can begin, together with its probability.
    fn boards_with_two_new_tiles(&self) -> Vec<(Board, f64)> {
        let empty = &self.rules.locked;
        let mut boards = vec![(empty.clone(), 1.0)];
        for _ in 0..2 {
            let mut probabilities = BTreeMap::new();
            for (board, board_probability) in &boards {
                for (_, _, child, probability) in self.outcomes(board) {
                    *probabilities.entry(child.tiles().to_vec()).or_insert(0.0) +=
                        board_probability * probability;
                }
            }
            boards = probabilities
                .into_iter()
                .map(|(tiles, probability)| (Board::from_tiles(empty.cols(), tiles), probability))
                .collect();
        }
        boards
    }

    /// Returns every way in which a new tile can appear on `board`. Each item holds the kind of
    /// tile, the index of its cell, the resulting board, and the probability of that outcome.
    pub(super) fn outcomes(
        &self,
        board: &Board,
    ) -> impl Iterator<Item = (Spawn, usize, Board, f64)> {
        let empty_cells = (0..board.tiles().len()).filter(|&cell| board.tiles()[cell].is_empty());
        let empty_count = empty_cells.clone().count() as f64;
        empty_cells.flat_map(move |cell| {
            self.spawns.iter().map(move |&spawn| {
                let mut tiles = board.tiles().to_vec();
                tiles[cell] = spawn.tile;
                let state = Board::from_tiles(board.cols(), tiles);
                (spawn, cell, state, spawn.probability / empty_count)
            })
        })
    }

    /// Returns the states of `layer` in which the game can begin.
    pub(super) fn openings_in(&self, layer: usize) -> impl Iterator<Item = &Opening> {
        let mut candidates = &self.openings[..];
        if !self.is_new {
            // There may be a million given positions. They are sorted by layer, so a binary search
            // finds the positions of this layer.
            let first = candidates.partition_point(|opening| opening.layer < layer);
            let end = candidates.partition_point(|opening| opening.layer <= layer);
            candidates = &candidates[first..end];
        }
        candidates.iter().filter(move |opening| opening.layer == layer)
    }

    /// Returns the packed canonical form of `board`, or `None` if a tile is too large to be packed.
    /// The canonical form is the smallest packed board among the rotations and reflections.
    pub(super) fn canonical_form(&self, board: &Board) -> Option<Packed> {
        let mut packs = [[0; PACK]];
        (packs[0][0], _) = self.packer.pack(board)?;
        self.kernel.canonicalise(&mut packs);
        Some(packs[0][0])
    }

    /// Returns the layer of a position whose tiles add up to `sum`, or `None` if no layer has that sum.
    /// If the number of moves is limited, the result is always 0: layers then count the moves from the
    /// start, and the position is taken to be the start.
    pub(super) fn layer_of(&self, sum: u64) -> Option<usize> {
        if self.moves != Depth::All {
            return Some(0);
        }
        let increase = sum.checked_sub(self.first_sum)?;
        if increase.is_multiple_of(2) { usize::try_from(increase / 2).ok() } else { None }
    }

    /// Returns the label that users see for `layer`: its sum of tiles, or its depth.
    pub(super) fn place(&self, layer: usize) -> Place {
        match self.moves {
            Depth::All => Place::Sum(self.first_sum + 2 * layer as u64),
            Depth::Moves(_) => Place::Depth(layer as u64),
        }
    }
}

/// Returns the kinds of new tile that have a probability above 0 under `rules`.
fn spawns(rules: &Rules, moves: Depth, packer: &BoardPacker) -> Vec<Spawn> {
    let mut spawns = Vec::new();
    for (tile, probability) in Game::NEW_TILES.into_iter().zip([1.0 - rules.fours, rules.fours]) {
        if probability > 0.0 {
            spawns.push(Spawn {
                tile,
                code: packer.code(tile),
                probability,
                step: if moves == Depth::All { tile.value() as usize / 2 } else { 1 },
                is_at_limit: rules.limit().is_some_and(|limit| tile >= limit),
            });
        }
    }
    spawns
}

/// Returns the points for each byte of merges that a kernel can report. Each half of the byte is the
/// four-bit code of two tiles that merged, or 0 for no merge. The tile `least` has the code 1.
fn merge_scores(least: Tile) -> [u32; 256] {
    let points = |code: usize| if code == 0 { 0 } else { (least.value() as u32) << code };
    std::array::from_fn(|byte| points(byte % 16) + points(byte / 16))
}
