//! Layers on disk. `docs/tables.md` describes the format.

mod blocks;
mod file;
mod folder;
mod journal;
mod lookup;
mod manifest;
#[allow(clippy::module_inception, reason = "each file here is named for its type")]
mod table;

pub(super) use lookup::OpenTable;
pub(super) use table::Table;
