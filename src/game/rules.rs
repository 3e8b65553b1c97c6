//! One game made ready: how its boards are packed, and which layer comes when.

use std::collections::BTreeMap;

use super::error::GameError;
use super::settings::{Game, Goal, Start};
use super::store::Tally;
use super::terms::{Job, Terms};
use crate::board::{Board, Tile, Transform};
use crate::kernel::{self, BATCH, Backend, CellRole, Packed, PackedKernel, Packing, TOP_CODE};
use crate::runtime::Place;
use crate::space::{Depth, Symmetry};

const TWO: Tile = Tile::power(1);

/// A kind of new tile.
#[derive(Clone, Copy)]
pub(super) struct Spawn {
    pub(super) tile: Tile,
    pub(super) code: u8,
    pub(super) probability: f64,
    /// How many layers on it leads.
    pub(super) step: usize,
    /// Whether it reaches the limit by itself.
    pub(super) is_at_limit: bool,
}

/// A state that a game may begin in.
pub(super) struct Opening {
    pub(super) board: Board,
    pub(super) probability: f64,
    pub(super) layer: usize,
}

/// Layers are numbered from 0. Each holds states, and the afterstates that those move to.
pub(super) struct Rules {
    pub(super) terms: Terms,
    pub(super) moves: Depth,
    pub(super) is_new: bool,
    /// The tile whose code is 1.
    pub(super) least: Tile,
    /// What any free tile that never merges is packed as. Their values make no difference.
    large: Option<Tile>,
    pub(super) packing: Packing,
    /// The places of the free cells, by nibble.
    pub(super) free: Vec<usize>,
    pub(super) kernel: Box<dyn PackedKernel>,
    /// The lowest bit of each free cell's nibble.
    pub(super) low_bits: Packed,
    /// If the score counts: by a byte of the kernel's merges, what its two merges score.
    pub(super) scores: Option<[u32; 256]>,
    /// Those whose probability is not 0.
    pub(super) spawns: Vec<Spawn>,
    /// A new game's are in the order in which their values are added up, and positions in the order
    /// of their layers.
    pub(super) openings: Vec<Opening>,
    pub(super) first_sum: u64,
}

/// The tile whose code is 1 in a game that has `board`.
pub(super) fn least_tile(board: &Board) -> Tile {
    if board.min_tile() == Tile::power(0) { Tile::power(0) } else { TWO }
}

impl Rules {
    /// More bytes than any disk holds.
    pub(super) const ANY_DISK: u64 = 1 << 46;

    pub(super) fn of(game: &Game, job: Job, start: &Start) -> Result<Self, GameError> {
        Self::new(game.terms(job, start)?, game.depth(start), game.backend, start.positions())
    }

    /// The game from one start, or from several positions whose sums are all odd or all even.
    pub(super) fn new(
        terms: Terms,
        moves: Depth,
        backend: Backend,
        positions: Vec<Board>,
    ) -> Result<Self, GameError> {
        let least = positions.iter().map(least_tile).min().unwrap_or(TWO);
        let code = |tile: Tile| (tile.rank() + 1).saturating_sub(least.rank());
        let role = |&tile: &Tile| {
            if tile.is_empty() { CellRole::Free } else { CellRole::Locked(code(tile)) }
        };
        let mut packing = Packing {
            cols: terms.locked.cols(),
            cells: terms.locked.tiles().iter().map(role).collect(),
            images: Vec::new(),
            limit: terms.limit().map(code),
            never_merge: None,
        };
        let free: Vec<_> = packing.free_cells().collect();
        if terms.symmetry == Symmetry::Full {
            packing.images = images(&terms.locked, &free);
        }
        let top = Tile::from_rank(least.rank() + TOP_CODE - 1);
        let has_free = |large: Tile| {
            positions.iter().any(|board| free.iter().any(|&cell| board.tiles()[cell] >= large))
        };
        let large = terms
            .never_merge
            .filter(|&large| large <= top || has_free(large))
            .map(|large| large.min(top));
        packing.never_merge = large.or(terms.never_merge).map(code);

        let spawn = |(tile, probability): (Tile, f64)| Spawn {
            tile,
            code: code(tile),
            probability,
            step: if moves == Depth::All { tile.value() as usize / 2 } else { 1 },
            is_at_limit: terms.limit().is_some_and(|limit| tile >= limit),
        };
        let kinds = Game::NEW_TILES.into_iter().zip([1.0 - terms.fours, terms.fours]);
        let spawns = kinds.filter(|&(_, probability)| probability > 0.0).map(spawn).collect();
        let score = |code: usize| if code == 0 { 0 } else { (least.value() as u32) << code };
        let scores = (terms.goal == Some(Goal::Score))
            .then(|| std::array::from_fn(|byte| score(byte % 16) + score(byte / 16)));
        let mut rules = Self {
            scores,
            terms,
            moves,
            is_new: positions.is_empty(),
            least,
            large,
            kernel: kernel::select_packed(backend, &packing),
            packing,
            low_bits: (0..free.len()).map(|nibble| 1 << (4 * nibble)).sum(),
            free,
            spawns,
            openings: Vec::new(),
            first_sum: 0,
        };
        let boards = if rules.is_new {
            rules.new_games()
        } else {
            positions.into_iter().map(|board| (board, 1.0)).collect()
        };
        let sums = boards.iter().map(|(board, _)| rules.pack(board).map(|(_, sum)| sum));
        let sums = sums.collect::<Option<Vec<_>>>().ok_or_else(|| rules.too_large())?;
        rules.first_sum = sums.iter().copied().min().unwrap_or(0);
        for ((board, probability), sum) in boards.into_iter().zip(sums) {
            let layer = rules.layer_of(sum).unwrap_or(0);
            rules.openings.push(Opening { board, probability, layer });
        }
        if !rules.is_new {
            rules.openings.sort_by_key(|opening| opening.layer);
        }
        Ok(rules)
    }

    /// The boards on which two tiles have appeared, each once, with their probabilities.
    fn new_games(&self) -> Vec<(Board, f64)> {
        let mut boards = vec![(self.terms.locked.clone(), 1.0)];
        for _ in 0..2 {
            let mut chances = BTreeMap::new();
            for (board, probability) in &boards {
                for (.., child, chance) in self.outcomes(board) {
                    *chances.entry(child.tiles().to_vec()).or_insert(0.0) += probability * chance;
                }
            }
            let board = |(tiles, chance)| (Board::from_tiles(self.packing.cols, tiles), chance);
            boards = chances.into_iter().map(board).collect();
        }
        boards
    }

    /// Each tile that may appear: its kind, its cell, the board with it, and its probability.
    pub(super) fn outcomes(
        &self,
        board: &Board,
    ) -> impl Iterator<Item = (Spawn, usize, Board, f64)> {
        let empty = || (0..board.tiles().len()).filter(|&cell| board.tiles()[cell].is_empty());
        let count = empty().count() as f64;
        empty().flat_map(move |cell| {
            self.spawns.iter().map(move |&spawn| {
                let mut tiles = board.tiles().to_vec();
                tiles[cell] = spawn.tile;
                (spawn, cell, Board::from_tiles(board.cols(), tiles), spawn.probability / count)
            })
        })
    }

    pub(super) fn openings_in(&self, layer: usize) -> impl Iterator<Item = &Opening> {
        let before = |layer| self.openings.partition_point(|opening| opening.layer < layer);
        let near = if self.is_new {
            &self.openings[..]
        } else {
            &self.openings[before(layer)..before(layer + 1)]
        };
        near.iter().filter(move |opening| opening.layer == layer)
    }

    /// Whether an opening's moves are wanted. Those of a position that has its goal are still rated.
    pub(super) fn is_explored(&self, opening: &Board) -> bool {
        !self.terms.is_at_limit(opening) || (self.terms.goal.is_some() && !self.is_new)
    }

    /// The free cells of a board that has the locked tiles, and the sum of all its tiles as they are
    /// packed, unless one cannot be.
    #[inline]
    pub(super) fn pack(&self, board: &Board) -> Option<(Packed, u64)> {
        let mut packed = 0;
        let mut sum = board.sum();
        for (nibble, &cell) in self.free.iter().enumerate() {
            let mut tile = board.tiles()[cell];
            if let Some(large) = self.large.filter(|&large| tile >= large) {
                // The top code is taken, so a tile that would have it and still merges does not fit.
                self.terms.never_merge.filter(|&never_merge| tile >= never_merge)?;
                sum -= tile.value() - large.value();
                tile = large;
            }
            let code = (tile.rank() + 1).saturating_sub(self.least.rank());
            if code > TOP_CODE || (code == 0 && !tile.is_empty()) {
                return None;
            }
            packed |= Packed::from(code) << (4 * nibble);
        }
        Some((packed, sum))
    }

    /// A board that packs as this. Its free tiles that never merge are all the least such tile.
    pub(super) fn unpack(&self, packed: Packed) -> Board {
        let mut tiles = self.terms.locked.tiles().to_vec();
        for (nibble, &cell) in self.free.iter().enumerate() {
            let code = (packed >> (4 * nibble)) as u8 & TOP_CODE;
            let tile =
                if code == 0 { Tile::EMPTY } else { Tile::from_rank(self.least.rank() + code - 1) };
            tiles[cell] =
                self.terms.never_merge.filter(|_| self.large == Some(tile)).unwrap_or(tile);
        }
        Board::from_tiles(self.packing.cols, tiles)
    }

    /// The least image of `board`, unless it has a tile that cannot be packed.
    pub(super) fn canonical_form(&self, board: &Board) -> Option<Packed> {
        let mut batch = [[0; BATCH]];
        batch[0][0] = self.pack(board)?.0;
        self.kernel.canonicalise(&mut batch);
        Some(batch[0][0])
    }

    // TEMPORARY: canonical -> canonical_form
    #[allow(dead_code)]
    pub(super) fn canonical(&self, board: &Board) -> Option<Packed> {
        self.canonical_form(board)
    }

    pub(super) fn too_large(&self) -> GameError {
        let codes = if self.large.is_some() && self.large != self.terms.never_merge {
            TOP_CODE - 1
        } else {
            TOP_CODE
        };
        GameError::TooLarge(Tile::from_rank(self.least.rank() + codes - 1))
    }

    /// Where the top code stands for larger tiles that never merge, the kernel cannot tell them from
    /// a tile that has grown to that code. So this fails once the other tiles could make one.
    pub(super) fn check_size(&self, layer: usize) -> Result<(), GameError> {
        let Some(large) = self.large.filter(|&large| Some(large) != self.terms.never_merge) else {
            return Ok(());
        };
        let could_make_it = |opening: &Opening| {
            let tiles = self.free.iter().map(|&cell| opening.board.tiles()[cell]);
            let mass: u64 = tiles.filter(|&tile| tile < large).map(Tile::value).sum();
            mass + 4 * (layer + 1).saturating_sub(opening.layer) as u64 >= large.value()
        };
        let is_stopped_sooner = self.terms.limit().is_some_and(|limit| limit < large);
        if !is_stopped_sooner && self.openings.iter().any(could_make_it) {
            Err(self.too_large())
        } else {
            Ok(())
        }
    }

    /// The layer of a position whose tiles add up to `sum`. With a number of moves that is the first.
    pub(super) fn layer_of(&self, sum: u64) -> Option<usize> {
        if self.moves != Depth::All {
            return Some(0);
        }
        let rise = sum.checked_sub(self.first_sum).filter(|rise| rise % 2 == 0)?;
        usize::try_from(rise / 2).ok()
    }

    pub(super) fn place(&self, layer: usize) -> Place {
        match self.moves {
            Depth::All => Place::Sum(self.first_sum + 2 * layer as u64),
            Depth::Moves(_) => Place::Depth(layer as u64),
        }
    }

    /// Refuses a whole game that is plainly too large for `room` bytes, once it is clear that it
    /// does not soon end.
    pub(super) fn check_reach(
        &self,
        tallies: &[Tally],
        room: impl Fn() -> u64,
    ) -> Result<(), GameError> {
        /// A game that is about to end has no layer of this size.
        const LARGE_LAYER: u64 = 1 << 20;
        /// Any machine has room for 10^9 bytes or so, and then the system need not be asked.
        const ALWAYS_FITS: f64 = 9.0;
        let is_lasting =
            self.is_new || tallies.last().is_some_and(|last| last.afterstates > LARGE_LAYER);
        let magnitude = self.magnitude();
        let is_too_large = || magnitude > ALWAYS_FITS && magnitude > libm::log10(room() as f64);
        if self.moves == Depth::All && is_lasting && is_too_large() {
            return Err(GameError::OutOfReach { magnitude: magnitude as u32 });
        }
        Ok(())
    }

    /// The logarithm of a low estimate of the afterstates, if the game does not soon end. Of all the
    /// ways to fill the free cells, the games that are known reach one in 10 to one in 150.
    fn magnitude(&self) -> f64 {
        let cells = self.free.len() as f64;
        let codes =
            self.packing.limit.map_or(cells + 2.0, |limit| f64::from(limit).min(cells + 2.0));
        cells * libm::log10(codes) - libm::log10(200.0 * (self.packing.images.len() + 1) as f64)
    }
}

/// For each turn or mirroring that leaves the `locked` tiles as they are: where it takes each of
/// the `free` cells from, as a place among them.
fn images(locked: &Board, free: &[usize]) -> Vec<Vec<usize>> {
    let rows = locked.rows();
    let cols = locked.cols();
    let fitting =
        Transform::ALL[1..].iter().filter(|&&transform| locked.transformed(transform) == *locked);
    let source = |transform: Transform, cell| {
        let (row, col) = transform.source(locked.position(cell), rows, cols);
        free.partition_point(|&other| other < row * cols + col)
    };
    fitting.map(|&transform| free.iter().map(|&cell| source(transform, cell)).collect()).collect()
}
