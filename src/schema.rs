//! The version of the JSON formats.

/// The version number of the JSON formats. Every JSON output of the command, and every serialised
/// graph, stores this number under the key `schema`.
pub const SCHEMA: u32 = 1;
