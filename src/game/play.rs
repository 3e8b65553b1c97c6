//! Playing the real game, with tiles that appear as a seed decides.

use serde::Serialize;

use super::adviser::Adviser;
use super::error::GameError;
use super::settings::{Game, Start};
use super::table::Table;
use super::terms::{Job, Terms};
use crate::board::{Board, Move, MovePath, Position, Tile};
use crate::generate::Generator;
use crate::remedy::Remedy;
use crate::runtime::{Progress, Run, Stage, Stop, completion};
use crate::space::Depth;

/// Who chooses the moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    /// The move that [`Game::odds`] gives, until the goal is reached or no move is allowed.
    Best,
    /// These moves. One that is not allowed changes nothing.
    Moves(MovePath),
}

/// A game that was played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Played {
    /// The moves.
    pub path: MovePath,
    /// The largest tile at the end.
    pub max_tile: Tile,
    /// What the merges scored.
    pub score: u64,
    /// The tile that appeared after each move, if it changed the board.
    pub spawns: Vec<Option<NewTile>>,
    /// The start, then the board after each move and its new tile.
    pub boards: Vec<Board>,
    /// Why the game was left early, if it was.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// For each move, whether it was not allowed because it would have changed a locked cell.
    #[serde(skip)]
    pub forbidden: Vec<bool>,
    /// The least tile that did not merge.
    #[serde(skip)]
    pub(crate) never_merge: Option<Tile>,
}

impl Played {
    /// For each board, the cell of the tile that has just appeared, if one has.
    pub fn new_tiles(&self) -> Vec<Vec<Position>> {
        let cells = self.spawns.iter().map(|spawn| spawn.iter().map(|new| new.cell).collect());
        std::iter::once(Vec::new()).chain(cells).collect()
    }
}

/// A tile that appeared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NewTile {
    /// Which.
    pub tile: Tile,
    /// Where.
    pub cell: Position,
}

impl Game {
    /// Plays from `start`. A seed gives the same game everywhere.
    ///
    /// # Errors
    /// As [`odds`](Self::odds).
    pub fn play(&self, start: &Start, player: &Player, seed: u64) -> Result<Played, GameError> {
        self.adviser().play(start, player, seed)
    }

    /// Returns the rules for playing given moves from `start`. Given moves need no values, so a
    /// table supplies only its rules and is never built.
    fn rules_for_given_moves(&self, start: &Start) -> Result<Terms, GameError> {
        let Some(folder) = &self.table else { return self.terms(Job::Odds, start) };
        match Table::recorded_rules(folder, self, start)? {
            Some(rules) => rules.oriented_like(start, folder),
            None => Err(GameError::Settings(
                "the folder holds no table to take the rules from, and playing given moves does not build one",
                Remedy::unset("table"),
            )),
        }
    }
}

impl Adviser {
    /// As [`Game::play`]. Many games from one start are solved only once.
    ///
    /// # Errors
    /// As [`Game::odds`].
    pub fn play(&mut self, start: &Start, player: &Player, seed: u64) -> Result<Played, GameError> {
        let run = Run::start(&self.game.limits);
        let terms = match player {
            Player::Best => self.terms_from(start, &run)?,
            Player::Moves(_) => self.game.rules_for_given_moves(start)?,
        };
        let depth = self.game.depth(start);
        let mut random = Generator::new(seed);
        let mut board = start.position().unwrap_or(&terms.locked).clone();
        if start.position().is_none() {
            // Solving from the empty board covers every opening.
            if *player == Player::Best && self.game.table.is_none() && depth == Depth::All {
                self.odds_within(terms.clone(), depth, start, &run)?;
            }
            for _ in 0..2 {
                spawn(&mut board, &terms, &mut random);
            }
        }
        let mut path = Vec::new();
        let mut spawns = Vec::new();
        let mut forbidden = Vec::new();
        let mut boards = vec![board.clone()];
        let mut score = 0;
        let stopped = loop {
            let next = match player {
                Player::Moves(moves) => Ok(moves.get(path.len()).copied()),
                Player::Best => self.best_move(&terms, depth, &board, &run),
            };
            let direction = match next {
                Ok(Some(direction)) => direction,
                Ok(None) => break None,
                Err(GameError::Stopped(stop)) => break Some(stop),
                Err(error) => return Err(error),
            };
            forbidden.push(terms.is_forbidden(&board, direction));
            spawns.push(terms.after(&board, direction).map(|after| {
                score += after.points() - board.points();
                board = after;
                spawn(&mut board, &terms, &mut random)
            }));
            path.push(direction);
            boards.push(board.clone());
            run.report(|| Progress {
                best: Some(board.max_tile()),
                ..Progress::new(Stage::Playing, path.len() as u64)
            });
        };
        let path = path.into_iter().collect();
        Ok(Played {
            path,
            max_tile: board.max_tile(),
            score,
            spawns,
            boards,
            stopped,
            forbidden,
            never_merge: terms.never_merge,
        })
    }

    /// None at the end of the game. A move that rests on a search that was cut short is not made.
    fn best_move(
        &mut self,
        terms: &Terms,
        depth: Depth,
        board: &Board,
        run: &Run,
    ) -> Result<Option<Move>, GameError> {
        if terms.is_at_limit(board) {
            return Ok(None);
        }
        run.check()?;
        let odds = self.odds_later(terms, depth, board, run)?;
        odds.stopped.map_or(Ok(odds.best), |stop| Err(stop.into()))
    }
}

/// Puts a new tile on `board`, which has an empty cell. The cell is drawn first, and then the tile.
fn spawn(board: &mut Board, terms: &Terms, random: &mut Generator) -> NewTile {
    let mut tiles = board.tiles().to_vec();
    let empty: Vec<_> = (0..tiles.len()).filter(|&cell| tiles[cell].is_empty()).collect();
    let cell = empty[random.below(empty.len())];
    let tile = Tile::power(if random.fraction() < terms.fours { 2 } else { 1 });
    tiles[cell] = tile;
    *board = Board::from_tiles(board.cols(), tiles);
    NewTile { tile, cell: board.position(cell) }
}
