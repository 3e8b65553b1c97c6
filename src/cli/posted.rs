//! Answers that came with the boards.

use slidegraph::input::Entry;
use slidegraph::{Depth, Search, Tile};

use crate::options::Moves;
use crate::session::Session;

/// A wrong answer is looked for this deep, which covers both judges and being off by one.
const OTHER_MOVES: u32 = 11;

/// What to tell the user if the answer posted with `entry` is not `answer`.
pub fn dispute(entry: &Entry, answer: Tile, moves: &Moves, session: &Session) -> Vec<String> {
    let Some(posted) = entry.posted_answer.filter(|&posted| posted != answer.value()) else {
        return Vec::new();
    };
    let note = format!(
        "line {}: the posted answer {posted} is wrong for {}, where it is {answer}",
        entry.line,
        moves.get()
    );
    let search = session.watch(moves.search());
    vec![
        match Tile::new(posted).ok().and_then(|posted| right_for(entry, posted, answer, &search)) {
            Some(depths) => format!("{note}; it is right for {depths}"),
            None => note,
        },
    ]
}

/// The numbers of moves for which `posted` is the answer, in words.
fn right_for(entry: &Entry, posted: Tile, answer: Tile, search: &Search) -> Option<String> {
    let search = if posted > answer { search.clone().moves(OTHER_MOVES) } else { search.clone() };
    let first_path = |target| {
        Some(search.solve_to(&entry.board, target)).filter(|solution| solution.stopped.is_none())
    };
    let first = first_path(posted)
        .filter(|solution| solution.replay.max_tile() == posted)?
        .replay
        .path()
        .len() as u32;
    let last = match first_path(Tile::new((2 * posted.value()).max(1)).ok()?)? {
        next if next.reached == Some(true) => next.replay.path().len() as u32 - 1,
        _ => OTHER_MOVES,
    };
    Some(if first == last {
        Depth::Moves(first).to_string()
    } else {
        format!("{first} to {last} moves")
    })
}
