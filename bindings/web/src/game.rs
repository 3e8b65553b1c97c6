//! Answers the page's questions about the real game, in which a new tile appears after each move.

use std::cell::RefCell;
use std::time::Duration;

use serde_json::{Value, json};
use slidegraph::game::{Adviser, Game, Goal, Player, Start};
use slidegraph::{Board, Depth, Move, MovePath};

use crate::limits::{limits, time_limit};
use crate::reading::read_moves;
use crate::refusal::Refusal;

/// By default, the page solves a game to its end if the board has at most this many cells. A 2x4
/// game takes a few seconds in a browser, but a 3x3 game would keep the user waiting too long.
const MAX_CELLS_SOLVED_BY_DEFAULT: usize = 8;

/// The settings of the cached [`Adviser`]. The adviser is reused only while these settings stay the
/// same. If `moves` is `None`, the library chooses how far to look ahead.
#[derive(Clone, Copy, PartialEq)]
struct AdviserSettings {
    moves: Option<Depth>,
    goal: Goal,
    time_limit: Duration,
}

thread_local! {
    /// The adviser that answered the previous question. An adviser keeps a game that it has solved
    /// to the end, so reusing the adviser answers the later positions of that game at once.
    static ADVISER: RefCell<Option<(AdviserSettings, Adviser)>> = const { RefCell::new(None) };
}

pub fn new_game(rows: usize, cols: usize, seed: u64) -> Result<Value, Refusal> {
    let no_moves = Player::Moves(MovePath::default());
    Ok(json!(Game::new().play(&Start::New { rows, cols }, &no_moves, seed)?.boards[0]))
}

/// Makes one move. The answer has the points that the move scores, and two boards: `with_new_tile` has
/// a random new tile, and `slid` has no new tile yet. The page uses `slid` if the user places each new
/// tile, to follow a game that is played elsewhere.
pub fn play(board: Board, direction: Move, seed: u64) -> Result<Value, Refusal> {
    let slid = board.slide(direction);
    let player = Player::Moves([direction].into_iter().collect());
    let played = Game::new().play(&board.into(), &player, seed)?;
    Ok(json!({
        "points": played.score,
        "slid": slid,
        "with_new_tile": played.boards[1],
        "new_tile": played.spawns[0],
    }))
}

/// Computes the value of each move from `board`. The answer holds the library's `Odds`, and also
/// each value formatted as the command prints it.
pub fn odds(board: Board, moves: &str, goal: &str) -> Result<Value, Refusal> {
    let goal: Goal = goal.parse().map_err(|_| Refusal::new("bad_goal"))?;
    let moves = match moves.trim() {
        "" => default_lookahead(&board, goal),
        moves => Some(read_moves(moves)?),
    };
    if moves == Some(Depth::All) && goal == Goal::Survive {
        return Err(Refusal::new("endless_survival"));
    }
    let fewest_moves = goal.fewest_moves_from(&board);
    let settings = AdviserSettings { moves, goal, time_limit: time_limit() };
    let odds = ADVISER.with_borrow_mut(|latest| {
        latest.take_if(|(latest_settings, _)| *latest_settings != settings);
        let (_, adviser) = latest.get_or_insert_with(|| (settings, new_adviser(settings)));
        adviser.odds(&board.into())
    })?;
    let as_text = |value: &Option<f64>| value.map(|value| goal.format(value));
    Ok(json!({
        "odds": odds,
        "indifference": odds.indifference,
        "fewest_moves": fewest_moves,
        "value": as_text(&odds.value),
        "options": odds.options.values().map(as_text).collect::<Vec<_>>(),
    }))
}

/// Chooses how far to look ahead when the user has not said. A small board is solved to the end of
/// the game. For a larger board the result is `None`, which selects the library's default.
fn default_lookahead(board: &Board, goal: Goal) -> Option<Depth> {
    let is_small = board.tiles().len() <= MAX_CELLS_SOLVED_BY_DEFAULT;
    // The chance of surviving forever is always 0, so that goal needs a limited number of moves.
    if is_small && goal != Goal::Survive { Some(Depth::All) } else { None }
}

fn new_adviser(settings: AdviserSettings) -> Adviser {
    let game = Game::new().goal(settings.goal).limits(limits());
    match settings.moves {
        Some(moves) => game.moves(moves).adviser(),
        None => game.adviser(),
    }
}
