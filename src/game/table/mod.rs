//! Stores the layers of a whole game on disk, so that the work can be resumed and its values reused.
//!
//! A *table* is a folder with these files. `docs/table-format.md` describes their bytes.
//!
//! - The *manifest* records the game's rules and its start. It is written once (`manifest.rs`).
//! - `boards` holds the afterstates of each layer, and `values` holds their values. Both files are
//!   split into *blocks* of 1,024 entries, and each block has a checksum (`blocks.rs`).
//! - The *journal* lists the layers that have been written completely (`journal.rs`). After a crash,
//!   the work continues from the last layer in the journal.
//! - A lock file keeps other processes out while one process writes (`folder.rs`).
//!
//! Read `disk_table.rs` first, which opens a table. `layers.rs` writes and reads complete layers, and
//! `lookup.rs` looks up single boards in a finished table.

mod blocks;
mod contents;
mod disk_table;
mod file;
mod folder;
mod journal;
mod layers;
mod lookup;
mod manifest;

pub(super) use disk_table::DiskTable;
pub(super) use lookup::TableReader;
