//! Memory for one thread to work in, kept from one job and search to the next.
//!
//! Touching a page for the first time can take as long as moving a thousand boards, so a short
//! search would otherwise spend most of its time on that.

use std::sync::{Mutex, PoisonError};

use zerocopy::{FromBytes, IntoBytes};

use super::stop::Stop;
use super::system::Pages;

/// The workspaces that no thread is using.
#[derive(Debug, Default)]
pub(super) struct Workspaces(Mutex<Vec<Pages>>);

/// Bytes that hold whatever their last user left there.
pub(crate) struct Workspace<'w> {
    pages: Option<Pages>,
    len: usize,
    home: &'w Workspaces,
}

impl Workspaces {
    /// At least `bytes` are mapped if a new one is needed, of which `len` are lent.
    pub(super) fn lend(&self, len: usize, bytes: usize) -> Result<Workspace<'_>, Stop> {
        let idle = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let pages =
            idle.filter(|pages| pages.len() >= len).map_or_else(|| Pages::map(bytes), Ok)?;
        Ok(Workspace { pages: Some(pages), len, home: self })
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
        self.home.0.lock().unwrap_or_else(PoisonError::into_inner).extend(self.pages.take());
    }
}
