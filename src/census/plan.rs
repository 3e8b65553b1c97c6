//! Chooses the start boards of a census and the way to search them, and refuses a census that is too
//! large.

use serde::{Deserialize, Serialize};

use super::classes::{self, TileClass};
use super::report::CensusReport;
use super::tally::Tally;
use super::{any_shape, small_shapes};
use crate::board::{BoardError, Tile};
use crate::generate::{Family, Generator, check_size};
use crate::remedy::OptionError;
use crate::runtime::{Run, Stop};
use crate::space::{Dedup, Depth, Search};

/// A census has at most this many start boards, because many JSON readers cannot hold a larger count.
const MOST_STARTS: u64 = 1 << 53;
/// A whole census is refused if it is estimated to keep one core busy for longer than this many
/// seconds, which is two days.
const MOST_SECONDS: f64 = 2.0 * 24.0 * 3600.0;

/// Says which start boards a census covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Starts {
    /// Every board whose cells are empty or hold a tile from 2 to `max_tile`, except the empty board.
    Whole {
        /// The largest tile that a start board may have.
        max_tile: Tile,
    },
    /// The first boards that a [`Generator`] makes from `seed`.
    Sample {
        /// The number of boards.
        #[serde(rename = "sample")]
        count: u64,
        /// The kind of random board.
        family: Family,
        /// The seed of the generator.
        seed: u64,
    },
}

/// A census that has not been run yet: a size of board, and the start boards of that size to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Census {
    /// The number of rows of each start board.
    pub rows: usize,
    /// The number of columns of each start board.
    pub cols: usize,
    /// The start boards that the census covers.
    #[serde(flatten)]
    pub starts: Starts,
}

/// The reason why a census was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// No board has this number of rows or columns.
    #[error(transparent)]
    Size(#[from] BoardError),
    /// The settings of the search cannot be used together.
    #[error(transparent)]
    Options(#[from] OptionError),
    /// The largest tile is outside the range that a census allows.
    #[error("the largest tile of a census must be from 2 to {}", Tile::MAX_START)]
    MaxTile,
    /// The sample has no board, or has too many to count.
    #[error("a sample must have from 1 to {MOST_STARTS} boards")]
    SampleSize,
    /// Searching every start board would take days or longer.
    #[error(
        "there are {} starts of {rows}x{cols} with tiles up to {max_tile}, and a census of them all \
         would take days or longer",
        describe_start_count(rows * cols, *max_tile)
    )]
    TooLarge {
        /// The number of rows of each start board.
        rows: usize,
        /// The number of columns of each start board.
        cols: usize,
        /// The largest tile that a start board may have.
        max_tile: Tile,
    },
}

impl Census {
    /// The largest tile that the judge puts on a board. The front ends use it as the default for
    /// [`whole`](Self::whole).
    pub const DEFAULT_MAX_TILE: Tile = Tile::power(10);

    /// Returns the census of every board whose cells are empty or hold a tile from 2 to `max_tile`. The
    /// empty board is left out. A board and its mirror image count as two start boards.
    pub fn whole(rows: usize, cols: usize, max_tile: Tile) -> Self {
        Self { rows, cols, starts: Starts::Whole { max_tile } }
    }

    /// Returns the census of the first `count` boards that `Generator::new(seed)` makes of `family`.
    pub fn sample(rows: usize, cols: usize, count: u64, family: Family, seed: u64) -> Self {
        Self { rows, cols, starts: Starts::Sample { count, family, seed } }
    }

    /// Searches the start boards, and counts them by each measure.
    ///
    /// `search` gives the number of moves, the symmetry, the deduplication and the limits. The limits
    /// apply to the census as a whole. If one is reached, the report holds the starts that were
    /// counted until then, and is marked as stopped.
    ///
    /// # Errors
    /// Fails before any long work if the settings are invalid, or if the census would take days.
    pub fn run(&self, search: &Search) -> Result<CensusReport, CensusError> {
        search.check()?;
        check_size(self.rows, self.cols)?;
        let run = Run::start(&search.limits);
        let mut tally = Tally::default();
        let outcome = match self.starts {
            Starts::Sample { count: count @ 1..=MOST_STARTS, family, seed } => {
                let mut generator = Generator::new(seed);
                let starts = (0..count).map(|_| (generator.draw(family, self.rows, self.cols), 1));
                any_shape::count(search, &run, starts, count, &mut tally)
            }
            Starts::Sample { .. } => return Err(CensusError::SampleSize),
            Starts::Whole { max_tile } => {
                let classes = self.affordable_classes(search, max_tile)?;
                self.count_classes(search, &run, &classes, &mut tally)
            }
        };
        Ok(tally.into_report(*self, search, outcome.err()))
    }

    /// Adds every start board of the given classes to `tally`.
    fn count_classes(
        &self,
        search: &Search,
        run: &Run,
        classes: &[TileClass],
        tally: &mut Tally,
    ) -> Result<(), Stop> {
        if self.is_small_shape(search) {
            return small_shapes::count(search, run, (self.rows, self.cols), classes, tally);
        }
        let total = classes.iter().map(|class| class.arrangements * class.tile_sets).sum();
        let starts = classes.iter().flat_map(|class| any_shape::canonical_starts(class, self.cols));
        any_shape::count(search, run, starts, total, tally)
    }

    /// Returns true if this census can use the fast search of `small_shapes.rs`. That search needs a
    /// board that fits in 64 bits, and a move limit that is not huge. It does not support
    /// `Dedup::None`.
    fn is_small_shape(&self, search: &Search) -> bool {
        let is_supported = match search.effective_dedup() {
            Dedup::Global => true,
            Dedup::Depth => search.moves.left_after(0) <= Depth::MAX_PARSED,
            Dedup::None => false,
        };
        is_supported && self.rows * self.cols <= small_shapes::MOST_CELLS
    }

    /// Returns the classes of tile sets that a whole census must search, or an error if searching
    /// them would take days.
    fn affordable_classes(
        &self,
        search: &Search,
        max_tile: Tile,
    ) -> Result<Vec<TileClass>, CensusError> {
        if !(Tile::power(1)..=Tile::MAX_START).contains(&max_tile) {
            return Err(CensusError::MaxTile);
        }
        let too_large = CensusError::TooLarge { rows: self.rows, cols: self.cols, max_tile };
        let cells = self.rows * self.cols;
        if start_count(cells, max_tile).is_none() {
            return Err(too_large);
        }
        let cost = if self.is_small_shape(search) { Cost::SMALL_SHAPE } else { Cost::ANY_SHAPE };
        let boards_per_search = if self.rows == self.cols { 8.0 } else { 4.0 };

        // Each search has a fixed cost, even if it finds no state, so only a limited number of
        // arrangements is affordable. This limit alone rules out most large censuses, before all their
        // classes have been listed.
        let most_arrangements = MOST_SECONDS / cost.seconds_per_search * boards_per_search;
        let Some(classes) = classes::list(cells, max_tile, most_arrangements as u64) else {
            return Err(too_large);
        };
        let arrangements: u64 = classes.iter().map(|class| class.arrangements).sum();
        let searches = arrangements as f64 / boards_per_search;
        let most_states =
            (MOST_SECONDS / searches - cost.seconds_per_search) / cost.seconds_per_state;
        if self.mean_states_exceed(search, &classes, arrangements, most_states) {
            return Err(too_large);
        }
        Ok(classes)
    }

    /// Estimates whether a start board reaches more than `most_states` states on average.
    ///
    /// The estimate searches a few starts that are spread evenly over all the `arrangements` of the
    /// classes. It does not read the clock, so every machine refuses the same censuses.
    fn mean_states_exceed(
        &self,
        search: &Search,
        classes: &[TileClass],
        arrangements: u64,
        most_states: f64,
    ) -> bool {
        const TRIALS: u64 = 32;
        // The memory limit, in bytes, for the search of one sampled start. A search that reaches this
        // limit ends early, and the estimate uses the states that it found until then.
        const MEMORY_PER_TRIAL: u64 = 16 << 20;
        // Under `Dedup::None`, the library gets its counts by searching with `Dedup::Depth` and
        // counting the paths. The time therefore depends on the number of states under `Dedup::Depth`.
        let dedup = match search.effective_dedup() {
            Dedup::None => Dedup::Depth,
            dedup => dedup,
        };
        let limits = search.limits.quiet().threads(1).memory(MEMORY_PER_TRIAL);
        let search = search.clone().dedup(dedup).limits(limits);

        let trials = TRIALS.min(arrangements / TRIALS);
        let mut states = 0;
        for trial in 0..trials {
            let index = arrangements / (2 * trials) * (2 * trial + 1);
            let exponents = classes::arrangement_at(classes, index);
            states += search.stats(&classes::board_of(&exponents, self.cols)).total_states;
            if states as f64 > most_states * trials as f64 {
                return true;
            }
        }
        false
    }
}

/// The rough time that one core needs for a census. It is used only to refuse a hopeless census.
struct Cost {
    seconds_per_search: f64,
    seconds_per_state: f64,
}

impl Cost {
    /// The estimated cost of the search in `small_shapes.rs`. The figures are for the slow case, in
    /// which the search's data does not fit in the CPU's cache.
    const SMALL_SHAPE: Self = Self { seconds_per_search: 500e-9, seconds_per_state: 30e-9 };
    /// The cost of the search in `any_shape.rs`.
    const ANY_SHAPE: Self = Self { seconds_per_search: 20e-6, seconds_per_state: 100e-9 };
}

/// Returns the number of start boards of a whole census, or `None` if there are more than
/// [`MOST_STARTS`].
fn start_count(cells: usize, max_tile: Tile) -> Option<u64> {
    let count = values_per_cell(max_tile).checked_pow(cells as u32)? - 1;
    (count <= MOST_STARTS).then_some(count)
}

/// Returns how many values a cell can have: it is empty, or holds a tile from 2 to `max_tile`.
fn values_per_cell(max_tile: Tile) -> u64 {
    1 + u64::from(max_tile.value().ilog2())
}

/// Returns a rough text for the number of boards that a whole census covers, such as `about 4.6 ×
/// 10^16`.
fn describe_start_count(cells: usize, max_tile: Tile) -> String {
    let logarithm = cells as f64 * libm::log10(values_per_cell(max_tile) as f64);
    // The number is printed with one decimal, so 9.96 × 10^5 would be rounded to "10.0 × 10^5". Adding
    // 0.0022 to the logarithm makes such a number use the next exponent, as in "1.0 × 10^6".
    let exponent = (logarithm + 0.0022).floor();
    format!("about {:.1} × 10^{exponent}", libm::exp10(logarithm - exponent))
}
