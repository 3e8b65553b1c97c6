//! Keeping count of memory, so that a search stops before the system stops it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Stop;

/// Up to this many bytes are granted without asking the system, which would slow small searches.
const ALWAYS_FREE: u64 = 8 << 20;

pub(crate) struct Budget {
    limit: OnceLock<u64>,
    used: AtomicU64,
}

/// Bytes that count against a [`Budget`] until this is dropped.
pub(crate) struct Lease<'b> {
    budget: &'b Budget,
    bytes: u64,
}

impl Budget {
    pub(super) fn new(limit: Option<u64>) -> Self {
        Self { limit: limit.map(OnceLock::from).unwrap_or_default(), used: AtomicU64::new(0) }
    }

    pub(super) fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }

    /// A lease of no bytes yet.
    pub(crate) fn lease(&self) -> Lease<'_> {
        Lease { budget: self, bytes: 0 }
    }

    pub(crate) fn allows(&self, bytes: usize) -> bool {
        let total = self.used().saturating_add(bytes as u64);
        (total <= ALWAYS_FREE && self.limit.get().is_none())
            || total <= *self.limit.get_or_init(default_limit)
    }
}

impl Lease<'_> {
    pub(crate) fn grow(&mut self, bytes: usize) -> Result<(), Stop> {
        if !self.budget.allows(bytes) {
            return Err(Stop::Memory);
        }
        self.budget.used.fetch_add(bytes as u64, Relaxed);
        self.bytes += bytes as u64;
        Ok(())
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes, Relaxed);
    }
}

/// Three quarters of what the machine, or the container if that is less, has free.
fn default_limit() -> u64 {
    /// For systems that do not say.
    const ASSUMED_FREE: u64 = 1 << 30;
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let free = match system.available_memory() {
        0 => ASSUMED_FREE,
        // A container's file cache gives way when needed, so only its resident memory counts.
        machine => system.cgroup_limits().map_or(machine, |container| {
            machine.min(container.total_memory.saturating_sub(container.rss))
        }),
    };
    free / 4 * 3
}
