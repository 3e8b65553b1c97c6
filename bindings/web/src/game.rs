//! The questions about the real game, in which a tile appears after each move.

use std::cell::RefCell;
use std::time::Duration;

use serde_json::{Value, json};
use slidegraph::game::{Adviser, Game, Goal, Player, Start};
use slidegraph::{Board, Depth, Move, MovePath};

use crate::limits::{limits, time_limit};
use crate::reading::read_moves;
use crate::refusal::Refusal;

/// A game on this many cells or fewer is solved to its end by default. 2x4 takes a few seconds in
/// a browser, and 3x3 takes ten times as long.
const MAX_CELLS_SOLVED_BY_DEFAULT: usize = 8;

/// The settings that an adviser was made with. `moves` is `None` for the library's default.
#[derive(Clone, Copy, PartialEq)]
struct AdviserSettings {
    moves: Option<Depth>,
    goal: Goal,
    time_limit: Duration,
}

thread_local! {
    /// The latest adviser. It remembers a game that it has solved to the end, so the later
    /// positions of that game are answered at once.
    static ADVISER: RefCell<Option<(AdviserSettings, Adviser)>> = const { RefCell::new(None) };
}

pub fn new_game(rows: usize, cols: usize, seed: u64) -> Result<Value, Refusal> {
    let no_moves = Player::Moves(MovePath::default());
    Ok(json!(Game::new().play(&Start::New { rows, cols }, &no_moves, seed)?.boards[0]))
}

/// Makes one move. The answer has the points that the move scores, and the board both before and
/// after a random new tile. A user who follows a game elsewhere places the new tile instead.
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

/// Rates each move from `board`. The answer has the library's odds, and their values as text.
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

/// Looks to the end of the game on a small board, and otherwise leaves the choice to the library.
fn default_lookahead(board: &Board, goal: Goal) -> Option<Depth> {
    let is_small = board.tiles().len() <= MAX_CELLS_SOLVED_BY_DEFAULT;
    // Every game ends, so surviving can only be asked of a number of moves.
    if is_small && goal != Goal::Survive { Some(Depth::All) } else { None }
}

fn new_adviser(settings: AdviserSettings) -> Adviser {
    let game = Game::new().goal(settings.goal).limits(limits());
    match settings.moves {
        Some(moves) => game.moves(moves).adviser(),
        None => game.adviser(),
    }
}
