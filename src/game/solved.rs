//! A game that has been solved, and is then asked.

use std::fmt;

use super::error::GameError;
use super::layers::is_afterstate;
use super::odds::{Odds, Rating};
use super::rules::Rules;
use super::settings::{Goal, Start};
use super::table::OpenTable;
use super::value_map::{Request, ValueMap};
use super::values::gains;
use crate::board::{Board, Move, Transform};
use crate::kernel::{BATCH, Moved, Packed, TOP_CODE};
use crate::runtime::{Run, Stop, Work};
use crate::space::Depth;

/// The values of a whole game, in memory or in a table. Any number of threads may ask it.
///
/// ```
/// use slidegraph::Board;
/// use slidegraph::game::{Game, Start};
///
/// let solved = Game::new().solve(&Start::New { rows: 2, cols: 2 })?;
/// let ratings = solved.rate(&[Board::new([[2, 2], [4, 0]])?, Board::new([[64, 0], [0, 0]])?])?;
/// assert!(ratings[0].is_some_and(|rating| rating.value > 60.0));
/// assert!(ratings[1].is_none()); // no game comes there
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SolvedGame {
    pub(super) rules: Rules,
    pub(super) values: Values,
    pub(super) layers: usize,
    /// How far the values look ahead. This is less than the rules ask if the work `stopped`.
    pub(super) moves: Depth,
    pub(super) stopped: Option<Stop>,
    pub(super) run: Run,
}

pub(super) enum Values {
    Memory(Vec<ValueMap>),
    Table(Box<OpenTable>),
}

/// The afterstates whose tiles have one sum, each as one of its images, and their values.
pub struct SolvedLayer<'g> {
    rules: &'g Rules,
    boards: Vec<Packed>,
    values: Vec<f64>,
}

impl SolvedLayer<'_> {
    /// The afterstates. Their free tiles that never merge are all the least such tile.
    pub fn afterstates(&self) -> impl ExactSizeIterator<Item = Board> {
        self.boards.iter().map(|&board| self.rules.unpack(board))
    }

    /// Their values, in the same order.
    pub fn values(&self) -> &[f64] {
        &self.values
    }
}

/// A position as the game packs it, and its layer.
#[derive(Clone, Copy)]
struct Asked {
    packed: Packed,
    layer: usize,
    is_won: bool,
}

impl SolvedGame {
    /// Returns the rules under which the game was solved.
    pub(super) fn rules(&self) -> &super::terms::Terms {
        &self.prepared().terms
    }

    /// Returns the game's openings and its way of packing boards.
    pub(super) fn prepared(&self) -> &Rules {
        &self.rules
    }

    /// What the values are of.
    pub fn goal(&self) -> Goal {
        self.rules().goal.unwrap_or_default()
    }

    /// The rows and the columns of its boards.
    pub fn shape(&self) -> (usize, usize) {
        (self.rules.terms.locked.rows(), self.rules.terms.locked.cols())
    }

    /// The value of the game's start.
    ///
    /// # Errors
    /// If the table is damaged.
    pub fn value(&self) -> Result<f64, GameError> {
        let mut sum = 0.0;
        let mut chances = 0.0;
        for opening in &self.rules.openings {
            let rating = self
                .rate_in(opening.layer, &opening.board)?
                .ok_or_else(|| self.rules.too_large())?;
            sum += opening.probability * rating.value;
            chances += opening.probability;
        }
        // The chances add up to 1 but for rounding, which would make a certainty less than certain.
        Ok(sum / chances)
    }

    /// The odds of `position`, which may be turned or mirrored, if the game has it.
    ///
    /// # Errors
    /// If the table is damaged.
    pub fn odds(&self, position: &Board) -> Result<Option<Odds>, GameError> {
        let rating = self.rate(std::slice::from_ref(position))?[0];
        Ok(rating.map(|rating| self.odds_from(position, rating)))
    }

    pub(super) fn odds_from(&self, position: &Board, rating: Rating) -> Odds {
        let terms = &self.rules.terms;
        let odds = Odds::unknown(self.goal(), self.moves, self.stopped).rated(rating);
        match terms.orientations(position).next() {
            Some(transform) if terms.locked.sum() > 0 => {
                let locked = terms.locked.transformed(transform.inverse());
                odds.with_locks(super::terms::Terms { locked, ..terms.clone() }, position)
            }
            _ => odds,
        }
    }

    /// The same for a start. A new game is known only to the game that was solved from it.
    pub(super) fn odds_of(&self, start: &Start) -> Result<Option<Odds>, GameError> {
        match start.position() {
            Some(position) => self.odds(position),
            None if self.rules.is_new && start.shape() == self.shape() => Ok(Some(Odds {
                value: Some(self.value()?),
                ..Odds::unknown(self.goal(), self.moves, self.stopped)
            })),
            None => Ok(None),
        }
    }

    /// The rating of each of `positions` that the game has, on all threads.
    ///
    /// # Errors
    /// If the table is damaged.
    pub fn rate(&self, positions: &[Board]) -> Result<Vec<Option<Rating>>, GameError> {
        /// A few batches, so that handing out a job costs little beside it.
        const PER_JOB: usize = 16 * BATCH;
        let rate_job = |positions: &[Board]| {
            let mut ratings = Vec::with_capacity(positions.len());
            for batch in positions.chunks(BATCH) {
                self.rate_turned(batch, &mut ratings)?;
            }
            Ok::<_, GameError>(ratings)
        };
        let mut ratings = Vec::with_capacity(positions.len());
        for job in
            self.run.limits.map(Work::of(positions.len(), 200), positions.chunks(PER_JOB), rate_job)
        {
            ratings.extend(job?);
        }
        Ok(ratings)
    }

    /// Adds the ratings of one batch. Each position is tried as it is, and then in each other way
    /// that puts its locked tiles in place.
    fn rate_turned(
        &self,
        positions: &[Board],
        ratings: &mut Vec<Option<Rating>>,
    ) -> Result<(), GameError> {
        let terms = &self.rules.terms;
        let as_it_is = |position: &Board| {
            let fits =
                (position.rows(), position.cols()) == self.shape() && terms.keeps_locks(position);
            fits.then(|| self.ask(position, None)).flatten()
        };
        let asked: [_; BATCH] =
            std::array::from_fn(|index| positions.get(index).and_then(as_it_is));
        for (position, mut rating) in
            positions.iter().zip(self.rate_batch(&asked[..positions.len()])?)
        {
            let mut turns =
                terms.orientations(position).filter(|&turn| turn != Transform::Identity);
            while rating.is_none()
                && let Some(turn) = turns.next()
            {
                let turned = self.rate_batch(&[self.ask(&position.transformed(turn), None)])?[0];
                rating = turned.map(|turned| {
                    let options =
                        Move::ALL.map(|direction| turned.options[turn.turn(direction) as usize]);
                    Rating { options, ..turned }
                });
            }
            ratings.push(rating);
        }
        Ok(())
    }

    /// The rating of a state of `layer`, if the game has it.
    pub(super) fn rate_in(&self, layer: usize, state: &Board) -> Result<Option<Rating>, GameError> {
        Ok(self.rate_batch(&[self.ask(state, Some(layer))])?[0])
    }

    fn ask(&self, board: &Board, layer: Option<usize>) -> Option<Asked> {
        let (packed, sum) = self.rules.pack(board)?;
        let layer = layer.or_else(|| self.rules.layer_of(sum))?;
        Some(Asked { packed, layer, is_won: self.rules.terms.is_at_limit(board) })
    }

    fn rate_batch(&self, asked: &[Option<Asked>]) -> Result<[Option<Rating>; BATCH], GameError> {
        let states: [Packed; BATCH] = std::array::from_fn(|index| {
            asked.get(index).copied().flatten().map_or(0, |asked| asked.packed)
        });
        let mut moved = Moved::BLANK;
        self.rules.kernel.make_moves(&states, true, &mut moved);
        let present =
            || asked.iter().enumerate().filter_map(|(index, asked)| Some((index, (*asked)?)));
        if let Values::Memory(maps) = &self.values {
            for (index, asked) in present() {
                let requests =
                    moved.after.each_ref().map(|after| Request { board: after[index], place: 0 });
                maps.get(asked.layer).inspect(|map| map.prefetch(&requests));
            }
        }
        let mut ratings = [None; BATCH];
        for (index, asked) in present() {
            let after = moved.after.each_ref().map(|after| after[index]);
            ratings[index] = self.rating(asked, after, moved.merges[index])?;
        }
        Ok(ratings)
    }

    /// There is no rating if the game lacks one of the boards `after` the moves.
    fn rating(
        &self,
        asked: Asked,
        after: [Packed; 4],
        merges: u64,
    ) -> Result<Option<Rating>, GameError> {
        let left = self.moves.left_after(asked.layer as u32);
        let gains = self.rules.scores.as_ref().map_or([0.0; 2], |scores| gains(merges, scores));
        let mut options = [None; 4];
        for direction in Move::ALL.into_iter().filter(|_| left > 0) {
            let board = after[direction as usize];
            let codes = (merges >> (32 * direction.axis())) as u32;
            let overflows =
                (0..8).any(|nibble| (codes >> (4 * nibble)) as u8 & TOP_CODE == TOP_CODE);
            let later = match board {
                Moved::BARRED => continue,
                _ if !is_afterstate(board) => Some(1.0),
                _ if overflows && left > 1 => None,
                _ => self.afterstate_value(asked.layer, board)?,
            };
            let Some(later) = later else { return Ok(None) };
            options[direction as usize] = Some(later + gains[direction.axis()]);
        }
        let is_certain = asked.is_won || (left == 0 && self.goal() == Goal::Survive);
        let value =
            if is_certain { 1.0 } else { options.into_iter().flatten().fold(0.0, f64::max) };
        Ok(Some(Rating { value, options, is_won: asked.is_won }))
    }

    /// The value of a canonical afterstate of `layer` that is below the limit.
    pub(super) fn afterstate_value(
        &self,
        layer: usize,
        board: Packed,
    ) -> Result<Option<f64>, GameError> {
        if self.moves.left_after(layer as u32) <= 1 {
            return Ok(Some(self.rules.last_value()));
        }
        Ok(match &self.values {
            Values::Memory(maps) => maps.get(layer).and_then(|map| map.get(board)),
            Values::Table(table) => table.get(layer, board)?,
        })
    }

    /// The layers that have afterstates, from the least sum up. One is held at a time.
    pub fn layers(&self) -> impl Iterator<Item = Result<SolvedLayer<'_>, GameError>> {
        let layers = (0..self.layers).filter_map(|layer| self.layer(layer).transpose());
        layers.filter(|layer| !layer.as_ref().is_ok_and(|layer| layer.values.is_empty()))
    }

    /// The layer of this number, whose sum is the start's and twice the number, unless the game has
    /// ended before it.
    ///
    /// # Errors
    /// If the table is damaged, or the layer does not fit the memory.
    pub fn layer(&self, number: usize) -> Result<Option<SolvedLayer<'_>>, GameError> {
        let (boards, values) = match &self.values {
            _ if number >= self.layers => return Ok(None),
            Values::Memory(maps) => {
                // The entries are held twice: as sorted pairs, and then as two lists.
                let bytes = 2 * maps[number].len() * size_of::<(Packed, f64)>();
                let _lease = self.run.lease_of(bytes)?;
                maps[number].entries().into_iter().unzip()
            }
            Values::Table(open) => {
                let boards = open.table.read_boards(&self.run, number)?;
                (boards.items, open.table.read_layer_values(&self.run, number)?.items)
            }
        };
        Ok(Some(SolvedLayer { rules: &self.rules, boards, values }))
    }
}

impl fmt::Debug for SolvedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SolvedGame").field("terms", &self.rules.terms).finish_non_exhaustive()
    }
}
