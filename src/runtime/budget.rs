//! Keeping count of memory, so that a search stops before the system stops it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::stop::Stop;
use super::system;

/// Up to this many bytes are granted without asking the system, which would slow small searches.
const ALWAYS_FREE: u64 = 8 << 20;

pub(super) struct Budget {
    asked: Option<u64>,
    allowed: OnceLock<u64>,
    used: AtomicU64,
    /// The part of that which is set aside for workspaces.
    workspaces: AtomicU64,
}

/// Bytes that count against a budget until this is dropped.
pub(crate) struct Lease {
    budget: Arc<Budget>,
    bytes: usize,
}

impl Budget {
    pub(super) fn new(asked: Option<u64>) -> Self {
        Self { asked, allowed: OnceLock::new(), used: 0.into(), workspaces: 0.into() }
    }

    pub(super) fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }

    pub(super) fn allowed(&self) -> u64 {
        *self.allowed.get_or_init(|| system::allowance(self.asked).0)
    }

    pub(super) fn allows(&self, bytes: usize) -> bool {
        let total = self.used().saturating_add(bytes as u64);
        total <= self.asked.unwrap_or(u64::MAX) && (total <= ALWAYS_FREE || total <= self.allowed())
    }

    /// Sets aside at least so many bytes for workspaces, if it can. They are never given back,
    /// since a workspace is kept.
    pub(super) fn set_aside(&self, bytes: usize) -> bool {
        let more = (bytes as u64).saturating_sub(self.workspaces.load(Relaxed));
        let is_allowed = more == 0 || self.allows(more as usize);
        if is_allowed {
            self.workspaces.fetch_add(more, Relaxed);
            self.used.fetch_add(more, Relaxed);
        }
        is_allowed
    }
}

impl Lease {
    pub(super) fn new(budget: Arc<Budget>) -> Self {
        Self { budget, bytes: 0 }
    }

    pub(crate) fn grow(&mut self, bytes: usize) -> Result<(), Stop> {
        if !self.budget.allows(bytes) {
            return Err(Stop::Memory);
        }
        self.budget.used.fetch_add(bytes as u64, Relaxed);
        self.bytes += bytes;
        Ok(())
    }

    pub(crate) fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        self.shrink(self.bytes.saturating_sub(bytes));
        if bytes > self.bytes { self.grow(bytes - self.bytes) } else { Ok(()) }
    }

    pub(crate) fn shrink(&mut self, bytes: usize) {
        self.bytes -= bytes;
        self.budget.used.fetch_sub(bytes as u64, Relaxed);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shrink(self.bytes);
    }
}
