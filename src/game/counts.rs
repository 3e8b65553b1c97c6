//! Counts the states and afterstates in each layer of a game.

use serde::{Deserialize, Serialize};

use super::error::GameError;
use super::prepared::PreparedGame;
use super::settings::{Game, GameTask, Start};
use super::store::{LayerStore, LayerTally, MemoryStore};
use super::table::DiskTable;
use crate::runtime::{Place, Run, Stop, TimeFor, completion};
use crate::space::{Depth, Symmetry};

/// The number of states and afterstates that a game has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// The number of rows of the board.
    pub rows: usize,
    /// The number of columns of the board.
    pub cols: usize,
    /// The number of moves that the caller asked to count.
    pub moves: Depth,
    /// Whether the rotations and reflections of a board were counted as one state.
    pub symmetry: Symmetry,
    /// The reason why the count ended early, or `None` if the count finished. Even after an early
    /// end, every layer in `layers` is complete and exact.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The number of states in all layers together.
    pub total_states: u64,
    /// The number of afterstates in all layers together.
    pub total_afterstates: u64,
    /// The counts of each layer, from the first to the last. Layers with no states are left out.
    pub layers: Vec<LayerCounts>,
}

/// The counts of one layer: the boards that have one sum of tiles, or one depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayerCounts {
    /// The sum of tiles or the depth that identifies the layer.
    #[serde(flatten)]
    pub place: Place,
    /// The number of boards on which the player is about to move, including the dead states.
    pub states: u64,
    /// The number of distinct boards that the moves from the layer's states lead to, before a new
    /// tile appears.
    pub afterstates: u64,
    /// The number of states that allow no move.
    pub dead: u64,
}

impl Game {
    /// Calls `answer` for each item, and returns the results in order. Several items may be answered
    /// at the same time on different threads, as in [`Search::batch`](crate::Search::batch).
    pub fn batch<'a, T: Sync, R: Send>(
        &'a self,
        items: &'a [T],
        answer: impl Fn(&Self, &'a T) -> R + Sync,
    ) -> impl Iterator<Item = Result<R, Stop>> {
        let answer = move |limits, index| answer(&Self { limits, ..self.clone() }, &items[index]);
        let states = self.estimate_states();
        self.limits.answer_batch(items.len(), TimeFor::Batch, move |_| states, answer)
    }

    /// Counts the states and afterstates that the game can reach from `start`.
    ///
    /// # Errors
    /// Fails if the settings make no sense, a tile becomes too large, or the table cannot be used.
    pub fn count(&self, start: &Start) -> Result<Counts, GameError> {
        let run = Run::start(&self.limits);
        let Some(folder) = &self.table else {
            let prepared = self.prepare(GameTask::Count, start)?;
            let mut store = MemoryStore::default();
            let result = prepared.explore(&run, &mut store, self.max_layers(&prepared), |_| Ok(()));
            return self.counts(&prepared, store.tallies(), result);
        };
        let (prepared, mut table) = DiskTable::open(folder, self, GameTask::Count, start, &run)?;
        let result = table.build(&prepared, |table| {
            prepared.explore(&run, table, self.max_layers(&prepared), |_| Ok(()))
        });
        self.counts(&prepared, table.tallies(), result)
    }

    /// Returns the largest number of layers that the settings ask to count.
    fn max_layers(&self, prepared: &PreparedGame) -> usize {
        match (prepared.moves, self.max_sum) {
            (Depth::Moves(moves), _) => (moves as usize).saturating_add(1),
            (Depth::All, Some(sum)) if sum < prepared.first_sum => 0,
            (Depth::All, Some(sum)) => {
                ((sum - prepared.first_sum) / 2 + 1).min(u32::MAX.into()) as usize
            }
            (Depth::All, None) => usize::MAX,
        }
    }

    /// Builds the result of a count from the sizes of the layers, and from the way the search ended.
    fn counts(
        &self,
        prepared: &PreparedGame,
        tallies: &[LayerTally],
        search_result: Result<(), GameError>,
    ) -> Result<Counts, GameError> {
        let stopped = match search_result {
            Ok(()) => None,
            Err(GameError::Stopped(stop)) => Some(stop),
            Err(error) => return Err(error),
        };
        let mut layers = Vec::new();
        // A table may hold more layers than this call asks for.
        for (layer, tally) in tallies.iter().take(self.max_layers(prepared)).enumerate() {
            let LayerTally { states, afterstates, dead } = *tally;
            if states > 0 {
                layers.push(LayerCounts {
                    place: prepared.place(layer),
                    states,
                    afterstates,
                    dead,
                });
            }
        }
        let (rows, cols) = prepared.rules.shape();
        Ok(Counts {
            rows,
            cols,
            moves: prepared.moves,
            symmetry: prepared.rules.symmetry,
            stopped,
            total_states: layers.iter().map(|layer| layer.states).sum(),
            total_afterstates: layers.iter().map(|layer| layer.afterstates).sum(),
            layers,
        })
    }
}
