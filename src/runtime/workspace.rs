//! Scratch memory for one thread, which is reused by later jobs and later searches.
//!
//! The first write to a new page of memory can take as long as moving a thousand boards. Without
//! reuse, a short search would spend most of its time on these page faults.

use std::sync::{Mutex, PoisonError};

use zerocopy::{FromBytes, IntoBytes};

use super::stop::Stop;
use super::system::Pages;

/// The pool of scratch memory that no thread is using at the moment.
#[derive(Debug, Default)]
pub(super) struct Workspaces(Mutex<Vec<Pages>>);

/// Scratch memory that one thread has borrowed from the pool. The memory is not cleared, so it holds
/// whatever the previous user wrote.
pub(crate) struct Workspace<'w> {
    /// The memory. It is `None` only after `drop` has returned it to the pool.
    pages: Option<Pages>,
    /// The number of bytes that the borrower asked for. `pages` may be larger.
    len: usize,
    pool: &'w Workspaces,
}

impl Workspaces {
    /// Lends a workspace of `len` bytes. If the pool's next workspace is too small, or the pool is
    /// empty, `bytes_to_map` bytes of new memory are mapped.
    pub(super) fn lend(&self, len: usize, bytes_to_map: usize) -> Result<Workspace<'_>, Stop> {
        let idle = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let pages = match idle.filter(|pages| pages.len() >= len) {
            Some(pages) => pages,
            None => Pages::map(bytes_to_map)?,
        };
        Ok(Workspace { pages: Some(pages), len, pool: self })
    }
}

impl Workspace<'_> {
    pub(crate) fn items<T: FromBytes + IntoBytes>(&mut self) -> &mut [T] {
        let bytes = self.pages.as_deref_mut().map_or(&mut [][..], |pages| &mut pages[..self.len]);
        <[T]>::mut_from_bytes(bytes).expect("pages are aligned")
    }
}

impl Drop for Workspace<'_> {
    fn drop(&mut self) {
        self.pool.0.lock().unwrap_or_else(PoisonError::into_inner).extend(self.pages.take());
    }
}
