//! Where finished layers are kept.

use std::ops::Deref;
use std::sync::Arc;

use super::error::GameError;
use crate::kernel::Packed;
use crate::runtime::{Lease, Run, Stop};

/// How much a layer holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tally {
    pub(super) states: u64,
    pub(super) afterstates: u64,
    pub(super) dead: u64,
}

/// A list that counts against the memory limit.
pub(super) struct Leased<T> {
    pub(super) items: Vec<T>,
    _lease: Lease,
}

impl<T: Clone + Default> Leased<T> {
    pub(super) fn zeroed(run: &Run, len: usize) -> Result<Self, Stop> {
        let lease = run.lease_of(len * size_of::<T>() + size_of::<Self>())?;
        Ok(Self { items: vec![T::default(); len], _lease: lease })
    }
}

impl<T> Deref for Leased<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

/// Where finished layers are kept: in memory, or in a table on disk.
pub(super) trait Store {
    /// Of the layers that are kept, in order.
    fn tallies(&self) -> &[Tally];
    /// Keeps the next layer, whose afterstates it may first put in another order.
    fn push(
        &mut self,
        run: &Run,
        tally: Tally,
        afterstates: Leased<Packed>,
    ) -> Result<Arc<Leased<Packed>>, GameError>;
    fn afterstates(&mut self, run: &Run, layer: usize) -> Result<Arc<Leased<Packed>>, GameError>;

    /// The values of a layer's afterstates, if they are kept.
    fn values(&mut self, run: &Run, layer: usize) -> Result<Option<Leased<f64>>, GameError>;
    /// The first layer whose values are kept, as are those of all later ones.
    fn first_valued(&self) -> usize;
    /// Offers the values of the layer before that.
    fn push_values(&mut self, values: &[f64]) -> Result<(), GameError>;

    fn disk_used(&self) -> u64;
}

/// Layers in memory. It keeps no values.
#[derive(Default)]
pub(super) struct Memory {
    pub(super) tallies: Vec<Tally>,
    /// If they are wanted again.
    pub(super) afterstates: Option<Vec<Arc<Leased<Packed>>>>,
}

impl Store for Memory {
    fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    fn push(
        &mut self,
        _: &Run,
        tally: Tally,
        afterstates: Leased<Packed>,
    ) -> Result<Arc<Leased<Packed>>, GameError> {
        let afterstates = Arc::new(afterstates);
        self.tallies.push(tally);
        if let Some(kept) = &mut self.afterstates {
            kept.push(afterstates.clone());
        }
        Ok(afterstates)
    }

    fn afterstates(&mut self, _: &Run, layer: usize) -> Result<Arc<Leased<Packed>>, GameError> {
        Ok(self.afterstates.as_ref().expect("they were wanted")[layer].clone())
    }

    fn values(&mut self, _: &Run, _: usize) -> Result<Option<Leased<f64>>, GameError> {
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
