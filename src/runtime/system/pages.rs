//! Zeroed memory straight from the system, which gets it back when it is dropped.

use std::ops::{Deref, DerefMut};

use crate::runtime::stop::Stop;

/// That of x86-64, and of ARM with small pages of 4 KiB.
pub(in crate::runtime) const HUGE_PAGE: usize = 2 << 20;
/// What must be left for small allocations, which abort if they fail.
const HEADROOM: usize = 8 << 20;

#[cfg(not(target_family = "wasm"))]
type Mapping = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
type Mapping = Vec<u8>;

/// A page takes no memory until it is touched.
#[derive(Debug)]
pub(in crate::runtime) struct Pages {
    map: Mapping,
    start: usize,
    end: usize,
}

impl Pages {
    #[cfg(not(target_family = "wasm"))]
    pub(in crate::runtime) fn map(bytes: usize) -> Result<Self, Stop> {
        // Huge pages spare most page faults and TLB misses, but must be aligned.
        let map = Mapping::map_anon(bytes.saturating_add(HUGE_PAGE)).map_err(|_| Stop::Memory)?;
        Mapping::map_anon(HEADROOM).map_err(|_| Stop::Memory)?;
        let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, start, bytes);
        Ok(Self { map, start, end: start + bytes })
    }

    /// WebAssembly has only the heap.
    #[cfg(target_family = "wasm")]
    pub(in crate::runtime) fn map(bytes: usize) -> Result<Self, Stop> {
        /// A cache line.
        const ALIGNMENT: usize = 64;
        let mut map = Mapping::new();
        map.try_reserve_exact(bytes.saturating_add(ALIGNMENT)).map_err(|_| Stop::Memory)?;
        Mapping::new().try_reserve_exact(HEADROOM).map_err(|_| Stop::Memory)?;
        map.resize(bytes + ALIGNMENT, 0);
        let start = map.as_ptr().addr().wrapping_neg() % ALIGNMENT;
        Ok(Self { map, start, end: start + bytes })
    }
}

impl Deref for Pages {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.map[self.start..self.end]
    }
}

impl DerefMut for Pages {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.map[self.start..self.end]
    }
}
