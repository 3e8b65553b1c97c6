//! The arrays that hold nearly all of a search's memory.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::{Budget, Lease, Stop};

const HUGE_PAGE: usize = 2 << 20;
/// From this size on a block is mapped, so that dropping it gives the memory back to the system.
const MAP_FROM: usize = 128 << 10;

/// A zeroed array of fixed length that counts against the budget.
pub(crate) struct Block<'b, T> {
    storage: Storage,
    /// Where the items lie in the storage's bytes.
    start: usize,
    end: usize,
    _lease: Lease<'b>,
    items: PhantomData<T>,
}

enum Storage {
    Heap(Box<[u64]>),
    Mapped(MmapMut),
}

impl<'b, T: FromBytes + IntoBytes + Immutable> Block<'b, T> {
    pub(crate) fn zeroed(budget: &'b Budget, len: usize) -> Result<Self, Stop> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(Stop::Memory)?;
        let mut lease = budget.lease();
        lease.grow(bytes.saturating_add(size_of::<Self>()))?;
        let (storage, start) = if bytes < MAP_FROM {
            (Storage::Heap(vec![0; bytes.div_ceil(8)].into()), 0)
        } else {
            // Huge pages spare a table most of its page faults and TLB misses, but must be aligned.
            // The slack is never touched, so it takes no memory.
            let map =
                MmapMut::map_anon(bytes.saturating_add(HUGE_PAGE)).map_err(|_| Stop::Memory)?;
            let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
            #[cfg(target_os = "linux")]
            let _ = map.advise_range(memmap2::Advice::HugePage, start, bytes);
            (Storage::Mapped(map), start)
        };
        Ok(Self { storage, start, end: start + bytes, _lease: lease, items: PhantomData })
    }

    /// The items as the atomic type `A` of the same size, for several threads to write at once.
    pub(crate) fn atomics<A: FromBytes + IntoBytes>(&mut self) -> &[A] {
        const { assert!(size_of::<A>() == size_of::<T>()) };
        self.view_mut()
    }

    #[inline]
    fn view_mut<A: FromBytes + IntoBytes>(&mut self) -> &mut [A] {
        let bytes = match &mut self.storage {
            Storage::Heap(words) => words.as_mut_bytes(),
            Storage::Mapped(map) => map,
        };
        <[A]>::mut_from_bytes(&mut bytes[self.start..self.end]).expect("blocks are aligned")
    }
}

impl<T: FromBytes + Immutable> Deref for Block<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        let bytes = match &self.storage {
            Storage::Heap(words) => words.as_bytes(),
            Storage::Mapped(map) => map,
        };
        <[T]>::ref_from_bytes(&bytes[self.start..self.end])
            .unwrap_or_else(|_| unreachable!("blocks are aligned"))
    }
}

impl<T: FromBytes + IntoBytes + Immutable> DerefMut for Block<'_, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.view_mut()
    }
}
