//! The version of the JSON formats.

/// The version of the JSON formats. The command gives it under the key `schema` in all its JSON,
/// and so does a serialised graph.
pub const SCHEMA: u32 = 1;
