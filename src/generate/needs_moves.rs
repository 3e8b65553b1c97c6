//! Searches for a board whose optimal path uses every allowed move.

use super::climb::{BOARDS_PER_STEP, Climb, ScoredBoard};
use super::generator::{Family, Generator};
use crate::board::{Board, BoardError};
use crate::runtime::{Limits, Place, Progress, Run, Stage, Stop, Work, limit_methods};
use crate::space::Search;

/// The search gives up after this many steps of the climb.
const MOST_STEPS: usize = 20_000;
/// A board is skipped if solving it needs more than this many bytes. A limit on time would also skip
/// the hard boards, but its effect would differ from one machine to another.
const MEMORY_PER_BOARD: u64 = 4 << 20;

/// A request for a board whose optimal path has exactly as many moves as are allowed.
///
/// ```
/// use slidegraph::Search;
/// use slidegraph::generate::{Demand, Generator};
///
/// let board = Demand::new(7, 3, 4).find(&mut Generator::new(1))?;
/// assert_eq!(Search::new().moves(7).solve(&board).replay.path().len(), 7);
/// # Ok::<(), slidegraph::generate::DemandError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Demand {
    moves: u32,
    rows: usize,
    cols: usize,
    family: Family,
    limits: Limits,
}

/// The reason why no board was found for a [`Demand`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DemandError {
    /// No board has this number of rows or columns.
    #[error(transparent)]
    Size(#[from] BoardError),
    /// The search gave up or reached a limit. This does not prove that no such board exists.
    #[error("{}; the most moves that any board needed is {most_moves}", describe_end(*.stopped))]
    NotFound {
        /// The limit that was reached, or `None` if the search gave up.
        stopped: Option<Stop>,
        /// The board with the longest optimal path that was found, if any board was solved.
        best: Option<Board>,
        /// The number of moves in the optimal path of `best`.
        most_moves: u32,
    },
}

fn describe_end(stopped: Option<Stop>) -> String {
    match stopped {
        Some(stop) => stop.to_string(),
        None => "gave up".to_owned(),
    }
}

impl Demand {
    /// Requests a board of this size whose optimal path has this number of `moves`.
    pub fn new(moves: u32, rows: usize, cols: usize) -> Self {
        Self { moves, rows, cols, family: Family::Mixed, limits: Limits::default() }
    }

    /// Sets the kind of random board from which the search starts.
    pub fn family(self, family: Family) -> Self {
        Self { family, ..self }
    }

    limit_methods!();

    /// Searches for the board by hill climbing. The result depends only on the state of `random`.
    ///
    /// # Errors
    /// Fails if the size is impossible, a limit is reached, or the search gives up.
    pub fn find(&self, random: &mut Generator) -> Result<Board, DemandError> {
        let mut climb = Climb::new(random, self.family, self.rows, self.cols)?;
        let run = Run::start(&self.limits);
        let limits = self.limits.quiet().memory(MEMORY_PER_BOARD);
        let search = Search::new().moves(self.moves).limits(limits);
        // This estimate of the work decides whether threads are used. The work of solving a board is
        // proportional to its number of cells, and roughly doubles with each allowed move, up to a
        // limit.
        let work = Work::of(self.rows * self.cols, (BOARDS_PER_STEP * 50) << self.moves.min(12));

        let mut stopped = None;
        for step in 1..=MOST_STEPS {
            let candidates = climb.candidates().into_iter();
            let scored = self.limits.map(work, candidates, |board| score(&search, &run, board));
            if let Err(stop) = run.check() {
                stopped = Some(stop);
                break;
            }
            climb.accept(scored.into_iter().flatten().collect());
            if let Some(found) = climb.best.take_if(|best| best.score == u64::from(self.moves)) {
                return Ok(found.board);
            }
            run.report(|| Progress {
                place: Some(Place::Depth(climb.best_score())),
                ..Progress::new(Stage::Trying, (step * BOARDS_PER_STEP) as u64)
            });
        }
        let most_moves = climb.best_score() as u32;
        Err(DemandError::NotFound { stopped, best: climb.best.map(|best| best.board), most_moves })
    }
}

/// Scores `board` by the length of its optimal path. Returns `None` if the board could not be solved
/// within the limits.
fn score(search: &Search, run: &Run, board: Board) -> Option<ScoredBoard> {
    run.check().ok()?;
    let solution = search.solve(&board);
    if solution.stopped.is_some() {
        return None;
    }
    Some(ScoredBoard { score: solution.replay.path().len() as u64, board })
}
