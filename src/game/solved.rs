//! A game whose values have all been computed, and the ways to read those values.

use std::fmt;

use super::error::GameError;
use super::goal::Goal;
use super::odds::Odds;
use super::packing::BoardPacker;
use super::prepared::PreparedGame;
use super::rules::Rules;
use super::settings::Start;
use super::table::TableReader;
use super::value_map::ValueMap;
use crate::board::Board;
use crate::kernel::Packed;
use crate::runtime::{Run, Stop};
use crate::space::Depth;

/// The values of a whole game, in memory or in a table on disk. Several threads may use one
/// `SolvedGame` at the same time.
///
/// ```
/// use slidegraph::Board;
/// use slidegraph::game::{Game, Start};
///
/// let solved = Game::new().solve(&Start::New { rows: 2, cols: 2 })?;
/// let ratings = solved.rate(&[Board::new([[2, 2], [4, 0]])?, Board::new([[64, 0], [0, 0]])?])?;
/// assert!(ratings[0].is_some_and(|rating| rating.value > 60.0));
/// // No 2x2 game makes a 64, so the second board has no rating.
/// assert!(ratings[1].is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SolvedGame {
    pub(super) prepared: PreparedGame,
    pub(super) values: ValueSource,
    /// The number of layers whose values can be read.
    pub(super) layers: usize,
    /// How many moves the values look ahead. If the work was stopped, this is fewer moves than the
    /// caller asked for.
    pub(super) moves: Depth,
    pub(super) stopped: Option<Stop>,
    pub(super) run: Run,
}

/// The place where a solved game keeps the values of its afterstates.
pub(super) enum ValueSource {
    /// The values are in memory, in one hash map for each layer.
    Memory(Vec<ValueMap>),
    /// The values are in a table on disk.
    Table(Box<TableReader>),
}

/// The afterstates whose tiles have one particular sum, together with their values. With full
/// symmetry, the layer holds only one of the rotations and reflections of each afterstate.
pub struct SolvedLayer<'g> {
    packer: &'g BoardPacker,
    boards: Vec<Packed>,
    values: Vec<f64>,
}

impl SolvedLayer<'_> {
    /// Returns the afterstates. If the game has [tiles that never merge](super::Game::never_merge),
    /// each such tile outside the locked cells is shown as the smallest tile that never merges.
    pub fn afterstates(&self) -> impl ExactSizeIterator<Item = Board> {
        self.boards.iter().map(|&board| self.packer.unpack(board))
    }

    /// Returns the value of each afterstate, in the order of [`afterstates`](Self::afterstates).
    pub fn values(&self) -> &[f64] {
        &self.values
    }
}

impl SolvedGame {
    /// Returns the rules under which the game was solved.
    pub(super) fn rules(&self) -> &Rules {
        &self.prepared().rules
    }

    /// Returns the states in which the game begins, and the kernel that makes its moves.
    pub(super) fn prepared(&self) -> &PreparedGame {
        &self.prepared
    }

    /// Returns the goal that the values measure.
    pub fn goal(&self) -> Goal {
        self.rules().goal.unwrap_or_default()
    }

    /// Returns the number of rows and the number of columns of the game's boards.
    pub fn shape(&self) -> (usize, usize) {
        self.rules().shape()
    }

    /// Returns the value of the game's start. For a new game, that is the weighted mean over all
    /// the ways in which the first two tiles can appear.
    ///
    /// # Errors
    /// Fails if the table is damaged.
    pub fn value(&self) -> Result<f64, GameError> {
        let mut sum = 0.0;
        let mut total_probability = 0.0;
        for opening in &self.prepared.openings {
            let Some(rating) = self.rate_in(opening.layer, &opening.board)? else {
                return Err(self.prepared.packer.too_large());
            };
            sum += opening.probability * rating.value;
            total_probability += opening.probability;
        }
        // Rounding can make the probabilities add up to slightly less than 1. Dividing by their total
        // makes a certain win come out as exactly 1.
        Ok(sum / total_probability)
    }

    /// Returns the odds of `position`, or `None` if the game does not contain the position. The
    /// position may be a rotation or reflection of a position of the game.
    ///
    /// # Errors
    /// Fails if the table is damaged.
    pub fn odds(&self, position: &Board) -> Result<Option<Odds>, GameError> {
        let Some(rating) = self.rate(std::slice::from_ref(position))?[0] else { return Ok(None) };
        let odds = Odds::unknown(self.goal(), self.moves, self.stopped).rated(rating);
        if self.rules().has_locks()
            && let Some(rules) = self.rules().oriented_like(position)
        {
            return Ok(Some(odds.with_locks(rules, position)));
        }
        Ok(Some(odds))
    }

    /// Returns the odds of `start`, or `None` if the game does not contain that start. Only a game
    /// that was solved from an empty board has the odds of a new game.
    pub(super) fn odds_of(&self, start: &Start) -> Result<Option<Odds>, GameError> {
        if let Some(position) = start.position() {
            return self.odds(position);
        }
        if !self.prepared.is_new || start.shape() != self.shape() {
            return Ok(None);
        }
        let odds = Odds::unknown(self.goal(), self.moves, self.stopped);
        Ok(Some(Odds { value: Some(self.value()?), ..odds }))
    }

    /// Returns the value of an afterstate of `layer`, or `None` if the layer does not contain it.
    /// `board` must be a packed canonical form that has not reached the goal tile.
    pub(super) fn afterstate_value(
        &self,
        layer: usize,
        board: Packed,
    ) -> Result<Option<f64>, GameError> {
        if self.moves.left_after(layer as u32) <= 1 {
            return Ok(Some(self.prepared.last_value()));
        }
        match &self.values {
            ValueSource::Memory(maps) => Ok(maps.get(layer).and_then(|map| map.get(board))),
            ValueSource::Table(reader) => Ok(reader.get(layer, board)?),
        }
    }

    /// Returns each layer that has afterstates, from the smallest sum of tiles to the largest. The
    /// iterator loads one layer at a time.
    pub fn layers(&self) -> impl Iterator<Item = Result<SolvedLayer<'_>, GameError>> {
        (0..self.layers).filter_map(|number| match self.layer(number) {
            Ok(Some(layer)) if layer.values.is_empty() => None,
            result => result.transpose(),
        })
    }

    /// Returns the layer with the given `number`, or `None` if the game ends before that layer.
    /// Layer 0 has the smallest sum of tiles, and each later layer has a sum that is larger by 2.
    ///
    /// # Errors
    /// Fails if the table is damaged, or if the layer does not fit within the memory limit.
    pub fn layer(&self, number: usize) -> Result<Option<SolvedLayer<'_>>, GameError> {
        if number >= self.layers {
            return Ok(None);
        }
        let (boards, values) = match &self.values {
            ValueSource::Memory(maps) => {
                // The entries are held twice: as sorted pairs, and then as two lists.
                let bytes = 2 * maps[number].len() * size_of::<(Packed, f64)>();
                let _lease = self.run.lease_of(bytes)?;
                maps[number].entries().into_iter().unzip()
            }
            ValueSource::Table(reader) => {
                let boards = reader.table.read_boards(&self.run, number)?;
                (boards.items, reader.table.read_layer_values(&self.run, number)?.items)
            }
        };
        Ok(Some(SolvedLayer { packer: &self.prepared.packer, boards, values }))
    }
}

impl fmt::Debug for SolvedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SolvedGame").field("rules", self.rules()).finish_non_exhaustive()
    }
}
