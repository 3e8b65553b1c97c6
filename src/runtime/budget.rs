//! Counts the memory that a run uses, so that the run can stop with a partial result before the
//! operating system kills the process.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::stop::Stop;
use super::system;

/// A run may use this many bytes without asking the operating system how much memory is free. Asking
/// means reading several files, which takes longer than a small search does.
const ALWAYS_FREE: u64 = 8 << 20;

/// The memory that one run may use, and the memory that it uses now. All amounts are in bytes.
pub(super) struct Budget {
    /// The limit that the user asked for, if any.
    asked: Option<u64>,
    /// The limit that really applies, which takes both `asked` and the operating system's limits into
    /// account. It is computed on first use.
    allowed: OnceLock<u64>,
    /// The total of all leases and workspaces.
    used: AtomicU64,
    /// The part of `used` that is reserved for the threads' workspaces.
    workspaces: AtomicU64,
}

/// A number of bytes that count against a run's memory budget until the lease is dropped.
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

    /// Returns true if the run may use `bytes` more bytes than it uses now.
    pub(super) fn allows(&self, bytes: usize) -> bool {
        let total = self.used().saturating_add(bytes as u64);
        total <= self.asked.unwrap_or(u64::MAX) && (total <= ALWAYS_FREE || total <= self.allowed())
    }

    /// Raises the memory that is reserved for workspaces to `bytes`, and returns false if that does
    /// not fit. The reservation never shrinks, because workspaces are kept for reuse.
    pub(super) fn reserve_workspaces(&self, bytes: usize) -> bool {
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

    /// Adds `bytes` to the lease, or fails if they do not fit the budget.
    pub(crate) fn grow(&mut self, bytes: usize) -> Result<(), Stop> {
        if !self.budget.allows(bytes) {
            return Err(Stop::Memory);
        }
        self.budget.used.fetch_add(bytes as u64, Relaxed);
        self.bytes += bytes;
        Ok(())
    }

    /// Makes the lease exactly `bytes` large, or fails if the increase does not fit the budget.
    pub(crate) fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        self.shrink(self.bytes.saturating_sub(bytes));
        if bytes > self.bytes { self.grow(bytes - self.bytes) } else { Ok(()) }
    }

    /// Returns `bytes` of the lease to the budget.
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
