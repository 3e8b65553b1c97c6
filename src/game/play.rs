//! Plays one game, with new tiles that a seeded random generator chooses.

use serde::Serialize;

use super::adviser::Adviser;
use super::error::GameError;
use super::rules::Rules;
use super::settings::{Game, GameTask, Start};
use super::table::DiskTable;
use crate::board::{Board, Move, MovePath, Position, Tile};
use crate::generate::Generator;
use crate::remedy::Remedy;
use crate::runtime::{Progress, Run, Stage, Stop, completion};
use crate::space::Depth;

/// The way in which the moves of a game are chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    /// Make the best move that [`Game::odds`] finds, until the goal tile is reached or no move is
    /// allowed.
    Best,
    /// Make these moves in order. A move that is not allowed leaves the board unchanged.
    Moves(MovePath),
}

/// The record of one game that was played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Played {
    /// The moves that the player made.
    pub path: MovePath,
    /// The largest tile on the last board.
    pub max_tile: Tile,
    /// The total number of points that the merges scored.
    pub score: u64,
    /// For each move, the tile that appeared after it, or `None` if the move changed nothing.
    pub spawns: Vec<Option<NewTile>>,
    /// The first board, followed by the board after each move. Each board includes its new tile.
    pub boards: Vec<Board>,
    /// The reason why the play ended early, or `None` if the play finished.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// For each move, whether it was not allowed because it would have changed a locked cell.
    #[serde(skip)]
    pub forbidden: Vec<bool>,
    /// In this game, tiles at least this large slid but never merged.
    #[serde(skip)]
    pub(crate) never_merge: Option<Tile>,
}

impl Played {
    /// Returns one list for each board in `boards`. The list holds the cell of the tile that appeared
    /// after the move that led to that board. The list is empty for the first board, and if no tile
    /// appeared.
    pub fn new_tiles(&self) -> Vec<Vec<Position>> {
        let cells = self.spawns.iter().map(|spawn| spawn.iter().map(|new| new.cell).collect());
        std::iter::once(Vec::new()).chain(cells).collect()
    }
}

/// A tile that appeared after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NewTile {
    /// The new tile, which is a 2 or a 4.
    pub tile: Tile,
    /// The row and the column in which the tile appeared.
    pub cell: Position,
}

impl Game {
    /// Plays one game from `start`. The same `seed` gives the same new tiles on every machine.
    ///
    /// # Errors
    /// Fails in the same cases as [`odds`](Self::odds).
    pub fn play(&self, start: &Start, player: &Player, seed: u64) -> Result<Played, GameError> {
        self.adviser().play(start, player, seed)
    }

    /// Returns the rules for a game from `start` in which the caller supplies the moves
    /// (`Player::Moves`). Such a game needs no values. If a table is set, only its rules are read, and
    /// the table is never built.
    fn rules_for_given_moves(&self, start: &Start) -> Result<Rules, GameError> {
        let Some(folder) = &self.table else { return self.rules(GameTask::Odds, start) };
        match DiskTable::recorded_rules(folder, self, start)? {
            Some(rules) => rules.of_table_for(start, folder),
            None => Err(GameError::Settings(
                "the folder holds no table to take the rules from, and playing given moves does not build one",
                Remedy::unset("table"),
            )),
        }
    }
}

impl Adviser {
    /// Plays one game, as [`Game::play`] does. If many games are played from the same start, the
    /// adviser solves the game only once.
    ///
    /// # Errors
    /// Fails in the same cases as [`Game::odds`].
    pub fn play(&mut self, start: &Start, player: &Player, seed: u64) -> Result<Played, GameError> {
        let run = Run::start(&self.game.limits);
        let rules = match player {
            Player::Best => self.prepare_best_play(start, &run)?,
            Player::Moves(_) => self.game.rules_for_given_moves(start)?,
        };
        let depth = self.game.depth(start);
        let mut random = Generator::new(seed);
        let mut board = start.board();
        if start.position().is_none() {
            for _ in 0..2 {
                add_random_tile(&mut board, &rules, &mut random);
            }
        }
        let mut path = Vec::new();
        let mut spawns = Vec::new();
        let mut forbidden = Vec::new();
        let mut boards = vec![board.clone()];
        let mut score = 0;
        let stopped = loop {
            let next_move = match player {
                Player::Moves(moves) => Ok(moves.get(path.len()).copied()),
                Player::Best => self.best_move(&rules, depth, &board, &run),
            };
            let direction = match next_move {
                Ok(Some(direction)) => direction,
                Ok(None) => break None,
                Err(GameError::Stopped(stop)) => break Some(stop),
                Err(error) => return Err(error),
            };
            forbidden.push(rules.is_forbidden(&board, direction));
            if let Some(after) = rules.after(&board, direction) {
                score += after.points() - board.points();
                board = after;
                spawns.push(Some(add_random_tile(&mut board, &rules, &mut random)));
            } else {
                spawns.push(None);
            }
            path.push(direction);
            boards.push(board.clone());
            run.report(|| Progress {
                best: Some(board.max_tile()),
                ..Progress::new(Stage::Playing, path.len() as u64)
            });
        };
        Ok(Played {
            path: path.into_iter().collect(),
            max_tile: board.max_tile(),
            score,
            spawns,
            boards,
            stopped,
            forbidden,
            never_merge: rules.never_merge,
        })
    }

    /// Opens the game's table if it has one, and returns the rules of the game from `start`.
    fn prepare_best_play(&mut self, start: &Start, run: &Run) -> Result<Rules, GameError> {
        self.look_up(start, run)?;
        let rules = self.rules(start)?;
        let is_new_whole_game = start.position().is_none() && self.game.depth(start) == Depth::All;
        if is_new_whole_game && self.game.table.is_none() {
            // A new game begins with two random tiles. The game is solved once from the empty board,
            // and that solution covers every pair of tiles that a seed can give.
            self.odds_in_memory(rules.clone(), Depth::All, start, run)?;
        }
        Ok(rules)
    }

    /// Returns the best move from `board`, or `None` if the game is over. If the search reaches a
    /// limit, the function fails, because a shorter search might choose a different move.
    fn best_move(
        &mut self,
        rules: &Rules,
        depth: Depth,
        board: &Board,
        run: &Run,
    ) -> Result<Option<Move>, GameError> {
        if rules.is_at_limit(board) {
            return Ok(None);
        }
        run.check()?;
        let position = Start::Position(board.clone());
        let odds = match self.look_up(&position, run)? {
            Some(odds) => odds,
            None => self.odds_in_memory(rules.clone(), depth, &position, run)?,
        };
        match odds.stopped {
            Some(stop) => Err(stop.into()),
            None => Ok(odds.best),
        }
    }
}

/// Puts a random new tile on `board`, which must have an empty cell. The generator chooses the cell
/// first and the tile second. Changing that order would change the game of every seed.
fn add_random_tile(board: &mut Board, rules: &Rules, random: &mut Generator) -> NewTile {
    let mut tiles = board.tiles().to_vec();
    let empty_cells: Vec<_> = (0..tiles.len()).filter(|&cell| tiles[cell].is_empty()).collect();
    let cell = empty_cells[random.below(empty_cells.len())];
    let [two, four] = Game::NEW_TILES;
    let tile = if random.fraction() < rules.fours { four } else { two };
    tiles[cell] = tile;
    *board = Board::from_tiles(board.cols(), tiles);
    NewTile { tile, cell: board.position(cell) }
}
