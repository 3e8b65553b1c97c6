//! The interface through which the search stores its finished layers, in memory or on disk.

use std::ops::Deref;
use std::sync::Arc;

use super::error::GameError;
use crate::kernel::Packed;
use crate::runtime::{Lease, Run, Stop};

/// The number of boards of each kind in one layer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct LayerTally {
    pub(super) states: u64,
    pub(super) afterstates: u64,
    /// The number of states that allow no move.
    pub(super) dead: u64,
}

/// A vector whose bytes count against the memory limit until the vector is dropped.
pub(super) struct LeasedVec<T> {
    pub(super) items: Vec<T>,
    _lease: Lease,
}

impl<T: Clone + Default> LeasedVec<T> {
    pub(super) fn zeroed(run: &Run, len: usize) -> Result<Self, Stop> {
        let lease = run.lease_of(len * size_of::<T>() + size_of::<Self>())?;
        Ok(Self { items: vec![T::default(); len], _lease: lease })
    }
}

impl<T> Deref for LeasedVec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

/// The afterstates of one layer. The search and an in-memory store share the same list.
pub(super) type Afterstates = Arc<LeasedVec<Packed>>;

/// Stores the finished layers of a game. Layers are added from the first to the last. Their values
/// are added afterwards, from the last layer to the first.
pub(super) trait LayerStore {
    /// Returns the sizes of the layers that have been stored, from the first layer on.
    fn tallies(&self) -> &[LayerTally];

    /// Stores the next layer, and returns its afterstates. The store may reorder the afterstates.
    fn push(
        &mut self,
        run: &Run,
        tally: LayerTally,
        afterstates: LeasedVec<Packed>,
    ) -> Result<Afterstates, GameError>;

    /// Returns the afterstates of a stored layer.
    fn afterstates(&mut self, run: &Run, layer: usize) -> Result<Afterstates, GameError>;

    /// Returns the values of the afterstates of `layer`, or `None` if the store has no such values.
    fn values(&mut self, run: &Run, layer: usize) -> Result<Option<LeasedVec<f64>>, GameError>;

    /// Returns the index of the first layer whose values are stored. All later layers have values
    /// too. If no values are stored, the result is the number of layers.
    fn first_valued(&self) -> usize;

    /// Stores the values of one more layer. Values arrive from the last layer to the first. A store
    /// that has no use for values may throw them away.
    fn push_values(&mut self, values: &[f64]) -> Result<(), GameError>;

    /// Returns the number of bytes that the stored layers take on disk.
    fn disk_used(&self) -> u64;
}

/// Keeps the boards of each layer in memory. Values that are given to this store are thrown away,
/// because a search in memory keeps its own hash maps of the values.
#[derive(Default)]
pub(super) struct MemoryStore {
    pub(super) tallies: Vec<LayerTally>,
    /// The afterstates of each layer. A count never reads them again, so a count leaves this `None`.
    pub(super) afterstates: Option<Vec<Afterstates>>,
}

impl LayerStore for MemoryStore {
    fn tallies(&self) -> &[LayerTally] {
        &self.tallies
    }

    fn push(
        &mut self,
        _: &Run,
        tally: LayerTally,
        afterstates: LeasedVec<Packed>,
    ) -> Result<Afterstates, GameError> {
        let afterstates = Arc::new(afterstates);
        self.tallies.push(tally);
        if let Some(kept) = &mut self.afterstates {
            kept.push(afterstates.clone());
        }
        Ok(afterstates)
    }

    fn afterstates(&mut self, _: &Run, layer: usize) -> Result<Afterstates, GameError> {
        Ok(self.afterstates.as_ref().expect("a count never reads a layer again")[layer].clone())
    }

    fn values(&mut self, _: &Run, _: usize) -> Result<Option<LeasedVec<f64>>, GameError> {
        Ok(None)
    }

    fn first_valued(&self) -> usize {
        self.tallies.len()
    }

    fn push_values(&mut self, _: &[f64]) -> Result<(), GameError> {
        Ok(())
    }

    fn disk_used(&self) -> u64 {
        0
    }
}
