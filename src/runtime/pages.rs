//! Zeroed memory straight from the system, which gets it back when it is dropped.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use super::Stop;

pub(super) const HUGE_PAGE: usize = 2 << 20;
const HEADROOM: usize = 8 << 20;

/// A page takes no memory until it is touched.
#[derive(Debug)]
pub(super) struct Pages {
    map: MmapMut,
    start: usize,
    end: usize,
}

impl Pages {
    pub(super) fn map(bytes: usize) -> Result<Self, Stop> {
        // Huge pages spare most page faults and TLB misses, but must be aligned.
        let map = MmapMut::map_anon(bytes.saturating_add(HUGE_PAGE)).map_err(|_| Stop::Memory)?;
        // If that took the last of the address space, the next small allocation would abort.
        MmapMut::map_anon(HEADROOM).map_err(|_| Stop::Memory)?;
        let start = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        #[cfg(target_os = "linux")]
        let _ = map.advise_range(memmap2::Advice::HugePage, start, bytes);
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
