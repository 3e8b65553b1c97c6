//! The arrays that hold nearly all of a search's memory.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::budget::Lease;
use super::run::Run;
use super::stop::Stop;
use super::system::{HUGE_PAGE, Pages};

/// From this size on a block is mapped, so that dropping it gives the memory back to the system.
const MAP_FROM: usize = 128 << 10;

/// A zeroed array of fixed length that counts against the budget.
pub(crate) struct Block<T> {
    storage: Storage,
    /// How much of the storage the items take.
    bytes: usize,
    lease: Option<Lease>,
    items: PhantomData<T>,
}

enum Storage {
    Heap(Box<[u64]>),
    Mapped(Pages),
}

impl<T: FromBytes + IntoBytes + Immutable> Block<T> {
    pub(crate) fn zeroed(run: &Run, len: usize) -> Result<Self, Stop> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(Stop::Memory)?;
        let lease = run.lease_of(bytes.saturating_add(size_of::<Self>()))?;
        let storage = if bytes < MAP_FROM {
            Storage::Heap(vec![0; bytes.div_ceil(8)].into())
        } else {
            Storage::Mapped(Pages::map(bytes)?)
        };
        Ok(Self { storage, bytes, lease: Some(lease), items: PhantomData })
    }

    /// A copy of a few items, which is too small to count.
    pub(crate) fn small(items: &[T]) -> Self {
        let bytes = size_of_val(items);
        let mut words: Box<[u64]> = vec![0; bytes.div_ceil(8)].into();
        words.as_mut_bytes()[..bytes].copy_from_slice(items.as_bytes());
        Self { storage: Storage::Heap(words), bytes, lease: None, items: PhantomData }
    }

    /// Gives up the items from `len` on, which must never have been written. A mapped block takes
    /// no memory for them, so they no longer count.
    pub(crate) fn truncate(&mut self, len: usize) {
        let bytes = len * size_of::<T>();
        if let (Storage::Mapped(_), Some(lease)) = (&self.storage, &mut self.lease) {
            lease.shrink(self.bytes.saturating_sub(bytes.next_multiple_of(HUGE_PAGE)));
        }
        self.bytes = bytes;
    }

    /// The items' bytes as the atomic type `A`, for several threads to write at once.
    pub(crate) fn atomics<A: FromBytes + IntoBytes>(&mut self) -> &[A] {
        const { assert!(size_of::<T>().is_multiple_of(size_of::<A>())) };
        self.view_mut()
    }

    #[inline]
    fn view_mut<A: FromBytes + IntoBytes>(&mut self) -> &mut [A] {
        let bytes = match &mut self.storage {
            Storage::Heap(words) => words.as_mut_bytes(),
            Storage::Mapped(map) => map,
        };
        <[A]>::mut_from_bytes(&mut bytes[..self.bytes]).expect("blocks are aligned")
    }
}

impl<T: FromBytes + Immutable> Deref for Block<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        let bytes = match &self.storage {
            Storage::Heap(words) => words.as_bytes(),
            Storage::Mapped(map) => map,
        };
        <[T]>::ref_from_bytes(&bytes[..self.bytes])
            .unwrap_or_else(|_| unreachable!("blocks are aligned"))
    }
}

impl<T: FromBytes + IntoBytes + Immutable> DerefMut for Block<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.view_mut()
    }
}
