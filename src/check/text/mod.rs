//! A report in words, in English or Korean.

mod catalogue;
mod passages;

pub(super) use catalogue::Catalogue;
pub use catalogue::Lang;
pub use passages::{Panel, Passage};
