//! Large arrays that count against the memory budget. They hold nearly all of a search's memory.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::budget::Lease;
use super::run::Run;
use super::stop::Stop;
use super::system::{HUGE_PAGE, Pages};

/// A block of at least this many bytes is mapped directly from the operating system. Dropping the
/// block then returns its memory to the system, which the heap allocator might not do.
const MAP_FROM: usize = 128 << 10;

/// An array of fixed length that starts filled with zeros and counts against the memory budget.
pub(crate) struct Block<T> {
    storage: Storage,
    /// The size of the items in bytes. The storage may be a little larger.
    bytes: usize,
    /// The block's share of the memory budget. A block made by [`Block::small`] has none.
    lease: Option<Lease>,
    items: PhantomData<T>,
}

enum Storage {
    Heap(Box<[u64]>),
    Mapped(Pages),
}

impl<T: FromBytes + IntoBytes + Immutable> Block<T> {
    /// Allocates `len` zeroed items, or fails if they do not fit the run's memory budget.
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

    /// Copies a few items into a new block. The block is so small that it is not counted against the
    /// memory budget, and so this function cannot fail.
    pub(crate) fn small(items: &[T]) -> Self {
        let bytes = size_of_val(items);
        let mut words: Box<[u64]> = vec![0; bytes.div_ceil(8)].into();
        words.as_mut_bytes()[..bytes].copy_from_slice(items.as_bytes());
        Self { storage: Storage::Heap(words), bytes, lease: None, items: PhantomData }
    }

    /// Shortens the block to `len` items. The removed items must never have been written.
    ///
    /// Mapped pages that were never written use no memory, so their bytes are returned to the budget.
    pub(crate) fn truncate(&mut self, len: usize) {
        let bytes = len * size_of::<T>();
        if let (Storage::Mapped(_), Some(lease)) = (&self.storage, &mut self.lease) {
            lease.shrink(self.bytes.saturating_sub(bytes.next_multiple_of(HUGE_PAGE)));
        }
        self.bytes = bytes;
    }

    /// Views the block as a slice of the atomic type `A`, so that several threads can write to it at
    /// the same time.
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
