//! Searching for a board that needs all of its moves.

use super::{Family, Generator, JUDGE_EXPONENTS};
use crate::board::{Board, BoardError, Tile};
use crate::runtime::{Limits, Observer, Run, Stop};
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
    limits: Limits,
    observer: Observer<(u64, u32)>,
}

/// Why no board was found for a [`Demand`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DemandError {
    /// The size is not that of a board.
    #[error(transparent)]
    Size(#[from] BoardError),
    /// The search gave up, which does not prove that there is no such board.
    #[error("gave up after {tried} boards; the most moves that any needed is {most_moves}")]
    GaveUp {
        /// How many boards were solved.
        tried: u64,
        /// The longest optimal path among them.
        most_moves: u32,
    },
    /// A limit was reached.
    #[error("{stopped}; the most moves that any board needed is {most_moves}")]
    Stopped {
        /// Which.
        stopped: Stop,
        /// The longest optimal path so far.
        most_moves: u32,
    },
}

impl Demand {
    /// A board of this size that needs so many `moves`.
    pub fn new(moves: u32, rows: usize, cols: usize) -> Self {
        Self {
            moves,
            rows,
            cols,
            family: Family::Mixed,
            limits: Limits::new(),
            observer: Observer::NONE,
        }
    }

    /// Sets the kind of board from which the search starts.
    pub fn family(self, family: Family) -> Self {
        Self { family, ..self }
    }

    /// Sets the threads and the time for the whole search.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Calls `observer` often with the number of boards tried and the most moves that any needed.
    pub fn on_progress(self, observer: impl Fn(u64, u32) + Send + Sync + 'static) -> Self {
        Self { observer: Observer::new(move |&(tried, moves)| observer(tried, moves)), ..self }
    }

    /// Climbs from random boards, keeping each change that does not shorten the optimal path. The
    /// board depends only on the state of `random`.
    ///
    /// # Errors
    /// If the size is impossible, a limit is reached, or the search gives up.
    pub fn find(&self, random: &mut Generator) -> Result<Board, DemandError> {
        let run = Run::start(&self.limits);
        let search =
            Search::new().moves(self.moves).limits(self.limits.clone().memory(MEMORY_EACH));
        let needs = |board: &Board| {
            let solution = run.check().ok().map(|()| search.solve(board))?;
            solution.stopped.is_none().then(|| solution.replay.path().len() as u32)
        };
        let (mut top, mut idle_steps, mut most_moves) = (None::<(u32, Board)>, 0, 0);
        for step in 1..=MOST_STEPS {
            let mut next = || match &top {
                Some((_, board)) => Ok(random.change(board)),
                None => random.rectangle(self.family, self.rows, self.cols),
            };
            let boards = (0..CHANGES).map(|_| next()).collect::<Result<Vec<_>, _>>()?;
            let lengths = self.limits.map(boards.iter(), needs);
            run.check().map_err(|stopped| DemandError::Stopped { stopped, most_moves })?;

            let solved =
                lengths.into_iter().zip(boards).filter_map(|(moves, board)| Some((moves?, board)));
            let before = top.as_ref().map(|&(moves, _)| moves);
            top = top.into_iter().chain(solved).max_by_key(|&(moves, _)| moves);
            let after = top.as_ref().map(|&(moves, _)| moves);
            if let Some((_, board)) = top.take_if(|(moves, _)| *moves == self.moves) {
                return Ok(board);
            }
            most_moves = most_moves.max(after.unwrap_or(0));
            idle_steps = if after > before { 0 } else { idle_steps + 1 };
            top.take_if(|_| idle_steps > PATIENCE);
            self.observer.tell(|| ((step * CHANGES) as u64, most_moves));
        }
        Err(DemandError::GaveUp { tried: (MOST_STEPS * CHANGES) as u64, most_moves })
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
