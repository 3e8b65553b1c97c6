//! Turns the report of a check into English or Korean text.
//!
//! Read `passages.rs` first. It decides which messages a report shows, and in which order. A
//! *catalogue* holds the messages of one language in the Fluent format. The catalogues are `en.ftl`
//! and `ko.ftl`, and `catalogue.rs` looks messages up in them.

mod catalogue;
mod passages;

pub(super) use catalogue::Catalogue;
pub use catalogue::Lang;
pub use passages::{Panel, Passage};
