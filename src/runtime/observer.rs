//! Telling a caller how far the work has come.

use std::fmt;
use std::sync::Arc;

type Callback<P> = dyn Fn(&P) + Send + Sync;

/// A function that wants reports of type `P`, or none.
pub(crate) struct Observer<P>(Option<Arc<Callback<P>>>);

impl<P> Observer<P> {
    pub(crate) const NONE: Self = Self(None);

    pub(crate) fn new(callback: impl Fn(&P) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(callback)))
    }

    /// The report is made only if it is wanted.
    pub(crate) fn tell(&self, report: impl FnOnce() -> P) {
        if let Some(callback) = &self.0 {
            callback(&report());
        }
    }
}

impl<P> Clone for Observer<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<P> fmt::Debug for Observer<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Some(..)" } else { "None" })
    }
}
