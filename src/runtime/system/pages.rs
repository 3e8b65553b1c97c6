//! Maps zeroed memory directly from the operating system, without the heap allocator. The memory is
//! returned to the system as soon as it is dropped.

use std::ops::{Deref, DerefMut};

use crate::runtime::stop::Stop;

/// The size of a huge page in bytes. The value is right for x86-64, and for ARM with 4 KiB pages.
pub(in crate::runtime) const HUGE_PAGE: usize = 2 << 20;
/// A mapping is refused unless this many bytes can still be allocated after it. The reserve is for
/// ordinary small allocations, which abort the process when they fail.
const HEADROOM: usize = 8 << 20;

#[cfg(not(target_family = "wasm"))]
type Mapping = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
type Mapping = Vec<u8>;

/// A region of zeroed memory. Each of its pages uses physical memory only after its first use.
#[derive(Debug)]
pub(in crate::runtime) struct Pages {
    map: Mapping,
    /// The offset in `map` at which the aligned, usable bytes begin.
    start: usize,
    /// The offset in `map` at which the usable bytes end.
    end: usize,
}

impl Pages {
    #[cfg(not(target_family = "wasm"))]
    pub(in crate::runtime) fn map(bytes: usize) -> Result<Self, Stop> {
        // Map one huge page more than is needed, so that the region can start on a huge page boundary.
        // Huge pages avoid most page faults and TLB misses.
        let map = Mapping::map_anon(bytes.saturating_add(HUGE_PAGE)).map_err(|_| Stop::Memory)?;
        Mapping::map_anon(HEADROOM).map_err(|_| Stop::Memory)?;
        let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, start, bytes);
        Ok(Self { map, start, end: start + bytes })
    }

    /// Allocates the region on the heap, because WebAssembly cannot map memory.
    #[cfg(target_family = "wasm")]
    pub(in crate::runtime) fn map(bytes: usize) -> Result<Self, Stop> {
        /// The region starts at a multiple of this many bytes, which is the size of a cache line.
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
