//! The arrays that hold nearly all of a search's memory.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::{Lease, Run, Stop};

const HUGE_PAGE: usize = 2 << 20;
/// From this size on a block is mapped, so that dropping it gives the memory back to the system.
const MAP_FROM: usize = 128 << 10;
const HEADROOM: usize = 8 << 20;

/// A zeroed array of fixed length that counts against the budget.
pub(crate) struct Block<T> {
    storage: Storage,
    /// Where the items lie in the storage's bytes.
    start: usize,
    end: usize,
    lease: Option<Lease>,
    items: PhantomData<T>,
}

enum Storage {
    Heap(Box<[u64]>),
    Mapped(MmapMut),
}

impl<T: FromBytes + IntoBytes + Immutable> Block<T> {
    pub(crate) fn zeroed(run: &Run, len: usize) -> Result<Self, Stop> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(Stop::Memory)?;
        let mut lease = run.lease();
        lease.grow(bytes.saturating_add(size_of::<Self>()))?;
        let (storage, start) = if bytes < MAP_FROM {
            (Storage::Heap(vec![0; bytes.div_ceil(8)].into()), 0)
        } else {
            // Huge pages spare a table most of its page faults and TLB misses, but must be aligned.
            // The slack is never touched, so it takes no memory.
            let map =
                MmapMut::map_anon(bytes.saturating_add(HUGE_PAGE)).map_err(|_| Stop::Memory)?;
            // If that took the last of the address space, the next small allocation would abort.
            MmapMut::map_anon(HEADROOM).map_err(|_| Stop::Memory)?;
            let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
            #[cfg(target_os = "linux")]
            let _ = map.advise_range(memmap2::Advice::HugePage, start, bytes);
            (Storage::Mapped(map), start)
        };
        Ok(Self { storage, start, end: start + bytes, lease: Some(lease), items: PhantomData })
    }

    /// A copy of a few items, which is too small to count.
    pub(crate) fn small(items: &[T]) -> Self {
        let end = size_of_val(items);
        let mut words: Box<[u64]> = vec![0; end.div_ceil(8)].into();
        words.as_mut_bytes()[..end].copy_from_slice(items.as_bytes());
        Self { storage: Storage::Heap(words), start: 0, end, lease: None, items: PhantomData }
    }

    /// Gives up the items from `len` on, which must never have been written. A mapped block takes
    /// no memory for them, so they no longer count.
    pub(crate) fn truncate(&mut self, len: usize) {
        let end = self.start + len * size_of::<T>();
        if let (Storage::Mapped(_), Some(lease)) = (&self.storage, &mut self.lease) {
            let touched = self.start + (end - self.start).next_multiple_of(HUGE_PAGE);
            lease.shrink(self.end.saturating_sub(touched));
        }
        self.end = end;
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
        <[A]>::mut_from_bytes(&mut bytes[self.start..self.end]).expect("blocks are aligned")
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
        <[T]>::ref_from_bytes(&bytes[self.start..self.end])
            .unwrap_or_else(|_| unreachable!("blocks are aligned"))
    }
}

impl<T: FromBytes + IntoBytes + Immutable> DerefMut for Block<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.view_mut()
    }
}
