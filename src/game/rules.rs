//! One game's rules, checked and made ready: how its boards are packed, and which layer comes when.

use std::collections::BTreeMap;

use super::{Game, GameError, Goal, Place, Start};
use crate::board::{Board, Move, Tile, Transform};
use crate::kernel::{self, BATCH, CellRole, Packed, PackedKernel, Packing};
use crate::space::{Depth, Symmetry};

const MOST_CELLS: usize = 16;
const TOP_CODE: u8 = 15;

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

/// What is asked of a game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Job {
    Count,
    Odds,
}

/// Layers are numbered from 0. Each holds states, and the afterstates that those move to.
pub(super) struct Rules {
    pub(super) game: Game,
    pub(super) job: Job,
    pub(super) start: Start,
    /// The start's locked tiles on an otherwise empty board.
    pub(super) locked: Board,
    /// The goal tile, or the tile that a count stays below. No layer holds a board that has it.
    limit: Option<Tile>,
    /// The tile whose code is 1.
    pub(super) least: Tile,
    pub(super) packing: Packing,
    pub(super) kernel: Box<dyn PackedKernel>,
    /// The lowest bit of each free cell's nibble.
    pub(super) low_bits: Packed,
    /// Those whose probability is not 0.
    pub(super) spawns: Vec<Spawn>,
    /// The states that a game may begin in, with their probabilities.
    pub(super) openings: Vec<(Board, f64)>,
    first_sum: u64,
}

impl Rules {
    pub(super) fn new(game: &Game, job: Job, start: &Start) -> Result<Self, GameError> {
        let board = check(game, job, start)?;
        let two = Tile::power(1);
        let least =
            board.tiles().iter().copied().filter(|tile| !tile.is_empty()).fold(two, Tile::min);
        let code = |tile: Tile| (tile.rank() + 1).saturating_sub(least.rank());
        if code(board.max_tile()) > TOP_CODE {
            return Err(GameError::TooLarge(Tile::from_rank(least.rank() + TOP_CODE - 1)));
        }
        let is_locked = |tile: Tile| !tile.is_empty() && game.lock.is_some_and(|lock| tile >= lock);
        let locked = Board::from_fn(board.rows(), board.cols(), |at| {
            if is_locked(board[at]) { board[at] } else { Tile::EMPTY }
        });
        let limit = match (job, game.goal) {
            (Job::Count, _) => game.below,
            (Job::Odds, Goal::Tile(tile)) => Some(tile),
            (Job::Odds, _) => None,
        };
        let role = |&tile: &Tile| {
            if tile.is_empty() { CellRole::Free } else { CellRole::Locked(code(tile)) }
        };
        let mut packing = Packing {
            cols: board.cols(),
            cells: locked.tiles().iter().map(role).collect(),
            images: Vec::new(),
            limit: limit.map(code),
        };
        let free: Vec<_> = packing.free_cells().collect();
        if game.symmetry == Symmetry::Full {
            packing.images = images(&locked, &free);
        }
        let spawn = |(tile, probability): (Tile, f64)| Spawn {
            tile,
            code: code(tile),
            probability,
            step: if game.moves == Depth::All { tile.value() as usize / 2 } else { 1 },
            is_at_limit: limit.is_some_and(|limit| tile >= limit),
        };
        let spawns = [(two, 1.0 - game.fours), (two.doubled(), game.fours)]
            .into_iter()
            .filter(|spawn| spawn.1 > 0.0)
            .map(spawn)
            .collect();
        let mut rules = Self {
            game: game.clone(),
            job,
            start: start.clone(),
            locked,
            limit,
            least,
            kernel: kernel::select_packed(game.backend, &packing),
            packing,
            low_bits: (0..free.len()).fold(0, |bits, nibble| bits | 1 << (4 * nibble)),
            spawns,
            openings: vec![(board, 1.0)],
            first_sum: 0,
        };
        if let Start::New { .. } = start {
            rules.openings = rules.with_new_tile(&rules.with_new_tile(&rules.openings));
        }
        rules.first_sum = rules.openings.iter().map(|(board, _)| board.sum()).min().unwrap_or(0);
        Ok(rules)
    }

    /// The boards after a new tile on each of `boards`, each once, with their probabilities.
    fn with_new_tile(&self, boards: &[(Board, f64)]) -> Vec<(Board, f64)> {
        let mut chances = BTreeMap::new();
        for (board, probability) in boards {
            for (.., child, chance) in self.outcomes(board) {
                *chances.entry(child.tiles().to_vec()).or_insert(0.0) += probability * chance;
            }
        }
        chances
            .into_iter()
            .map(|(tiles, chance)| (Board::from_tiles(self.locked.cols(), tiles), chance))
            .collect()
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

    /// The board after a move, if that is allowed.
    pub(super) fn after(&self, state: &Board, direction: Move) -> Option<Board> {
        let after = state.slide(direction);
        let keeps_locks = self
            .locked
            .tiles()
            .iter()
            .zip(after.tiles())
            .all(|(lock, tile)| lock.is_empty() || lock == tile);
        (keeps_locks && after != *state).then_some(after)
    }

    pub(super) fn is_at_limit(&self, board: &Board) -> bool {
        self.limit.is_some_and(|limit| {
            self.packing.free_cells().any(|cell| board.tiles()[cell] >= limit.max(Tile::power(0)))
        })
    }

    /// Whether an opening's moves are wanted. Those of one that has its goal are still rated.
    pub(super) fn is_explored(&self, opening: &Board) -> bool {
        !self.is_at_limit(opening)
            || (self.job == Job::Odds && matches!(self.start, Start::Position(_)))
    }

    /// The least image of `board`, unless it has a tile that cannot be packed.
    pub(super) fn canonical(&self, board: &Board) -> Option<Packed> {
        let mut batch = [[0; BATCH]];
        for (nibble, cell) in self.packing.free_cells().enumerate() {
            let code = (board.tiles()[cell].rank() + 1).saturating_sub(self.least.rank());
            batch[0][0] |=
                Packed::from(Some(code).filter(|&code| code <= TOP_CODE)?) << (4 * nibble);
        }
        self.kernel.canonicalise(&mut batch);
        Some(batch[0][0])
    }

    pub(super) fn too_large(&self) -> GameError {
        GameError::TooLarge(Tile::from_rank(self.least.rank() + TOP_CODE - 1))
    }

    /// The layer of a state that the game begins in.
    pub(super) fn layer_of_opening(&self, board: &Board) -> usize {
        if self.game.moves == Depth::All {
            ((board.sum() - self.first_sum) / 2) as usize
        } else {
            0
        }
    }

    pub(super) fn place(&self, layer: usize) -> Place {
        match self.game.moves {
            Depth::All => Place::Sum(self.first_sum + 2 * layer as u64),
            Depth::Moves(_) => Place::Depth(layer as u64),
        }
    }

    /// The logarithm of a low estimate of the afterstates, if the game does not soon end. Of all the
    /// ways to fill the free cells, the games that are known reach one in 10 to one in 150.
    pub(super) fn magnitude(&self) -> f64 {
        let cells = self.packing.free_cells().count() as f64;
        let codes =
            self.packing.limit.map_or(cells + 2.0, |limit| f64::from(limit).min(cells + 2.0));
        cells * libm::log10(codes) - libm::log10(200.0 * (self.packing.images.len() + 1) as f64)
    }
}

/// The board before any new tile, if the settings make sense.
fn check(game: &Game, job: Job, start: &Start) -> Result<Board, GameError> {
    let (cells, fewest) = match *start {
        Start::Position(ref board) => (board.tiles().len(), 1),
        Start::New { rows, cols } => (rows.saturating_mul(cols), 2),
    };
    let (is_endless, is_new) = (game.moves == Depth::All, fewest == 2);
    let conflicts = [
        (
            is_endless && job == Job::Odds && game.goal == Goal::Survive,
            "every game ends, so surviving needs a number of moves",
        ),
        (
            !is_endless && game.table.is_some(),
            "a table is of the whole game, not of a number of moves",
        ),
        (
            !is_endless && game.max_sum.is_some(),
            "layers are sums only in the whole game, not in a number of moves",
        ),
        (is_new && game.lock.is_some(), "a new game has no tiles to lock"),
        (
            job == Job::Odds && (game.below.is_some() || game.max_sum.is_some()),
            "only a count can leave boards out",
        ),
    ];
    if let Some((_, conflict)) = conflicts.into_iter().find(|&(holds, _)| holds) {
        return Err(GameError::Settings(conflict));
    }
    match *start {
        _ if !(fewest..=MOST_CELLS).contains(&cells) => Err(GameError::Cells(cells)),
        _ if !(0.0..=1.0).contains(&game.fours) => Err(GameError::Fours(game.fours)),
        Start::Position(ref board) => Ok(board.clone()),
        Start::New { rows, cols } => Ok(Board::from_fn(rows, cols, |_| Tile::EMPTY)),
    }
}

/// For each turn or mirroring that leaves the `locked` tiles as they are: where it takes each of
/// the `free` cells from, as a place among them.
fn images(locked: &Board, free: &[usize]) -> Vec<Vec<usize>> {
    let (rows, cols) = (locked.rows(), locked.cols());
    let fitting = Transform::ALL[1..].iter().filter(|&&transform| {
        (rows == cols || !transform.transposes()) && locked.transformed(transform) == *locked
    });
    let source = |transform: Transform, cell| {
        let (row, col) = transform.source(locked.position(cell), rows, cols);
        free.partition_point(|&other| other < row * cols + col)
    };
    fitting.map(|&transform| free.iter().map(|&cell| source(transform, cell)).collect()).collect()
}
