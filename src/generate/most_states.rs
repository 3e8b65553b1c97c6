//! Searches for a board that has as many states as possible.

use super::climb::{BOARDS_PER_STEP, Climb, ScoredBoard};
use super::generator::{Family, Generator};
use super::study_each;
use crate::board::{Board, BoardError};
use crate::runtime::{Progress, Run, Stage, Stop};
use crate::space::{Depth, Search};

/// The hill climb in `most_states` ends after at most this many steps.
const MOST_STEPS: usize = 10_000;
/// The hill climb in `most_states` ends once the state counts of all the boards that it has tried add
/// up to this number. The limit is on states and not on time, so that every machine gives the same
/// result.
const MOST_STATES_SEARCHED: u64 = 100_000_000;
/// On a board with more cells than this, the hill climb may change the board by writing a *cascade*: a
/// run of tiles such as 2 2 4 8. On a small board, a cascade would overwrite too much of what the climb
/// has gained.
const MOST_CELLS_WITHOUT_CASCADES: usize = 100;

/// The result of [`most_states`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RichBoard {
    /// The board with the most states that was found. It is `None` only if a limit was reached before
    /// any board had been counted.
    pub board: Option<Board>,
    /// The total number of states of `board`.
    pub states: u64,
    /// True if every sequence of moves gives a state of its own, so that no board can have more states.
    /// Otherwise a board with more states may exist.
    pub is_maximum: bool,
    /// The limit that ended the climb early, if any did.
    pub stopped: Option<Stop>,
}

/// Searches by hill climbing for a board with as many states as possible, counted as `search` counts
/// them. The board has tiles from 2 to 1024.
///
/// The climb starts from random boards of `family`. Unless a limit is reached, the result depends only
/// on the arguments and not on the machine.
///
/// ```
/// use slidegraph::Search;
/// use slidegraph::generate::{Family, Generator, most_states};
///
/// let found = most_states(&Search::new().moves(2), &mut Generator::new(1), Family::Mixed, 5, 5)?;
/// assert_eq!((found.states, found.is_maximum), (1 + 4 + 16, true));
/// # Ok::<(), slidegraph::BoardError>(())
/// ```
///
/// # Errors
/// Fails if no board has this number of rows or columns.
pub fn most_states(
    search: &Search,
    random: &mut Generator,
    family: Family,
    rows: usize,
    cols: usize,
) -> Result<RichBoard, BoardError> {
    let mut climb = Climb::new(random, family, rows, cols)?;
    climb.adds_cascades = rows * cols > MOST_CELLS_WITHOUT_CASCADES;
    let maximum = move_sequences(search.moves);
    let stopped = climb_toward(maximum, &mut climb, search).err();
    let states = climb.best_score();
    let board = climb.best.map(|best| best.board);
    Ok(RichBoard { board, states, is_maximum: Some(states) == maximum, stopped })
}

/// Takes steps of the hill climb until a board has the `maximum` number of states. Gives up after
/// `MOST_STEPS` steps, or after counting `MOST_STATES_SEARCHED` states.
fn climb_toward(maximum: Option<u64>, climb: &mut Climb, search: &Search) -> Result<(), Stop> {
    let run = Run::start(&search.limits);
    let mut states_searched = 0;
    for step in 1..=MOST_STEPS {
        let candidates = climb.candidates();
        let mut scored = Vec::new();
        let outcome = study_each(search, &run, &candidates, |index, study| {
            states_searched += study.total_states;
            scored
                .push(ScoredBoard { score: study.total_states, board: candidates[index].clone() });
        });
        climb.accept(scored);
        outcome?;
        if Some(climb.best_score()) == maximum || states_searched >= MOST_STATES_SEARCHED {
            break;
        }
        run.report(|| Progress::new(Stage::Trying, (step * BOARDS_PER_STEP) as u64));
    }
    Ok(())
}

/// Returns the number of sequences of at most `moves` moves, which is 1 + 4 + 16 + ... + 4^moves.
/// Returns `None` if that number is infinite or does not fit in 64 bits.
fn move_sequences(moves: Depth) -> Option<u64> {
    match moves {
        Depth::Moves(moves) => Some((4_u64.checked_pow(moves.checked_add(1)?)? - 1) / 3),
        Depth::All => None,
    }
}
