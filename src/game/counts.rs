//! Counting states and afterstates by layer.

use serde::{Deserialize, Serialize};

use super::error::GameError;
use super::rules::Rules;
use super::settings::{Game, Start};
use super::store::{Memory, Store, Tally};
use super::table::Table;
use super::terms::Job;
use crate::runtime::{Place, Run, Stop, TimeFor, completion};
use crate::space::{Depth, Symmetry};

/// How many states and afterstates a game has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// The board's height.
    pub rows: usize,
    /// The board's width.
    pub cols: usize,
    /// How far the count was to go.
    pub moves: Depth,
    /// Which boards were one state.
    pub symmetry: Symmetry,
    /// Why the count ended early, if it did. The layers that it has are whole and exact.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The sum of the layers' `states`.
    pub total_states: u64,
    /// The sum of the layers' `afterstates`.
    pub total_afterstates: u64,
    /// Those that have a state, in order.
    pub layers: Vec<LayerCounts>,
}

/// The counts of one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LayerCounts {
    /// Which layer it is.
    #[serde(flatten)]
    pub place: Place,
    /// Its states, dead ones included.
    pub states: u64,
    /// The afterstates that those move to.
    pub afterstates: u64,
    /// The states that have no move.
    pub dead: u64,
}

impl Game {
    /// As [`Search::batch`](crate::Search::batch).
    pub fn batch<'a, T: Sync, R: Send>(
        &'a self,
        items: &'a [T],
        answer: impl Fn(&Self, &'a T) -> R + Sync,
    ) -> impl Iterator<Item = Result<R, Stop>> {
        let answer = move |limits, index| answer(&Self { limits, ..self.clone() }, &items[index]);
        self.limits.batch(items.len(), TimeFor::Batch, answer)
    }

    /// Counts the states and afterstates from `start`.
    ///
    /// # Errors
    /// If the settings make no sense, a tile outgrows its cell, or the table cannot be used.
    pub fn count(&self, start: &Start) -> Result<Counts, GameError> {
        let run = Run::start(&self.limits);
        let (rules, table) = match &self.table {
            Some(folder) => Table::open(folder, self, Job::Count, start, &run)
                .map(|(rules, table)| (rules, Some(table)))?,
            None => (Rules::of(self, Job::Count, start)?, None),
        };
        let count = match (rules.moves, self.max_sum) {
            (Depth::Moves(moves), _) => (moves as usize).saturating_add(1),
            (Depth::All, Some(sum)) if sum < rules.first_sum => 0,
            (Depth::All, Some(sum)) => {
                ((sum - rules.first_sum) / 2 + 1).min(u32::MAX.into()) as usize
            }
            (Depth::All, None) => usize::MAX,
        };
        let explore = |store: &mut dyn Store| rules.explore(&run, store, count, |_| Ok(()));
        let (explored, tallies) = if let Some(mut table) = table {
            (table.build(&rules, |table| explore(table)), table.tallies().to_vec())
        } else {
            let mut memory = Memory::default();
            (explore(&mut memory), memory.tallies)
        };
        let stopped = match explored {
            Err(GameError::Stopped(stop)) => Some(stop),
            other => other.map(|()| None)?,
        };
        let layer = |(layer, Tally { states, afterstates, dead })| LayerCounts {
            place: rules.place(layer),
            states,
            afterstates,
            dead,
        };
        let layers: Vec<_> = tallies
            .into_iter()
            .take(count)
            .enumerate()
            .map(layer)
            .filter(|layer| layer.states > 0)
            .collect();
        Ok(Counts {
            rows: rules.terms.locked.rows(),
            cols: rules.terms.locked.cols(),
            moves: rules.moves,
            symmetry: rules.terms.symmetry,
            stopped,
            total_states: layers.iter().map(|layer| layer.states).sum(),
            total_afterstates: layers.iter().map(|layer| layer.afterstates).sum(),
            layers,
        })
    }
}
