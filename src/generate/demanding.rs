//! Searching for a board that needs all of its moves.

use super::generator::{Family, Generator, JUDGE_EXPONENTS};
use crate::board::{Board, BoardError, Tile};
use crate::runtime::{Limits, Place, Progress, Run, Stage, Stop, Work, limit_methods};
use crate::space::Search;

/// So many changes to the board are tried at each step of the climb.
const CHANGES: usize = 16;
/// The climb starts afresh after so many steps that gain nothing, and gives up after so many in all.
const PATIENCE: usize = 150;
const MOST_STEPS: usize = 20_000;
/// A board whose solution needs more is passed over. Unlike time, this is the same on any machine.
const MEMORY_EACH: u64 = 4 << 20;

/// A kind of board whose optimal path has a given number of moves, when that many are allowed.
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
    pub(crate) limits: Limits,
}

/// Why no board was found for a [`Demand`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DemandError {
    /// The size is not that of a board.
    #[error(transparent)]
    Size(#[from] BoardError),
    /// The search gave up, which does not prove that there is no such board, or reached a limit.
    #[error("{}; the most moves that any board needed is {most_moves}", .stopped.map_or("gave up".to_owned(), |stop| stop.to_string()))]
    NotFound {
        /// The limit, if one was reached.
        stopped: Option<Stop>,
        /// The first board with the longest optimal path, if any was solved.
        best: Option<Board>,
        /// The length of that path.
        most_moves: u32,
    },
}

impl Demand {
    /// A board of this size that needs so many `moves`.
    pub fn new(moves: u32, rows: usize, cols: usize) -> Self {
        Self { moves, rows, cols, family: Family::Mixed, limits: Limits::default() }
    }

    /// Sets the kind of board from which the search starts.
    pub fn family(self, family: Family) -> Self {
        Self { family, ..self }
    }

    limit_methods!();

    /// Climbs from random boards, keeping each change that does not shorten the optimal path. The
    /// board depends only on the state of `random`.
    ///
    /// # Errors
    /// If the size is impossible, a limit is reached, or the search gives up.
    pub fn find(&self, random: &mut Generator) -> Result<Board, DemandError> {
        let run = Run::start(&self.limits);
        let mut search = Search::new().moves(self.moves);
        search.limits = self.limits.quiet();
        let search = search.memory(MEMORY_EACH);
        let needs = |board: &Board| {
            let solution = run.check().ok().map(|()| search.solve(board))?;
            solution.stopped.is_none().then(|| solution.replay.path().len() as u32)
        };
        // A solve's work grows with the cells, and with the moves until the board runs out of them.
        let work =
            Work::of(self.rows.saturating_mul(self.cols), (CHANGES * 50) << self.moves.min(12));
        let mut top: Option<(u32, Board)> = None;
        let mut best = None;
        let mut most_moves = 0;
        let mut idle_steps = 0;
        for step in 1..=MOST_STEPS {
            let mut next = || match &top {
                Some((_, board)) => Ok(random.change(board)),
                None => random.rectangle(self.family, self.rows, self.cols),
            };
            let boards = (0..CHANGES).map(|_| next()).collect::<Result<Vec<_>, _>>()?;
            let lengths = self.limits.map(work, boards.iter(), needs);
            if let Err(stop) = run.check() {
                return Err(DemandError::NotFound { stopped: Some(stop), best, most_moves });
            }

            let solved =
                lengths.into_iter().zip(boards).filter_map(|(moves, board)| Some((moves?, board)));
            let before = top.as_ref().map(|&(moves, _)| moves);
            top = top.into_iter().chain(solved).max_by_key(|&(moves, _)| moves);
            match &top {
                Some((moves, board)) if *moves == self.moves => return Ok(board.clone()),
                Some((moves, board)) if *moves > most_moves || best.is_none() => {
                    most_moves = *moves;
                    best = Some(board.clone());
                }
                _ => {}
            }
            let has_gained = top.as_ref().map(|&(moves, _)| moves) > before;
            idle_steps = if has_gained { 0 } else { idle_steps + 1 };
            if idle_steps > PATIENCE {
                top = None;
            }
            let place = Some(Place::Depth(most_moves.into()));
            run.report(|| Progress {
                place,
                ..Progress::new(Stage::Trying, (step * CHANGES) as u64)
            });
        }
        Err(DemandError::NotFound { stopped: None, best, most_moves })
    }
}

impl Generator {
    /// `board` with two cells swapped, or one set anew. It keeps at least one tile.
    fn change(&mut self, board: &Board) -> Board {
        let mut tiles = board.tiles().to_vec();
        for _ in 0..=self.below(2) {
            let [a, b] = [(); 2].map(|()| self.below(board.tiles().len()));
            match self.below(8) {
                0..=3 => tiles.swap(a, b),
                4 => tiles[a] = Tile::EMPTY,
                _ => tiles[a] = self.tile(JUDGE_EXPONENTS),
            }
        }
        Some(Board::from_tiles(board.cols(), tiles))
            .filter(|changed| changed.sum() > 0)
            .unwrap_or_else(|| board.clone())
    }
}
