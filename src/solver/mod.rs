//! Finding the largest tile and the first path to it.
//!
//! The solver keeps asking one question: can the best tile so far be doubled within so many moves?
//! It asks for a few more moves each time. Once it has such a path it goes on looking only for
//! shorter or earlier ones, and so it ends with the first of the shortest.
//!
//! The explorer supplies the distinct boards a few moves short of the full length, and a
//! [`Probe`](probe::Probe) searches the rest of the way from each. Nothing is lost by dropping
//! duplicates: if an earlier path reached a board on the first path, or an image of it, then going on
//! from there would give an earlier path to the same tile. A [`short`] search needs no explorer.

mod all_paths;
mod beam;
mod deepening;
mod found;
mod lookahead;
mod probe;
mod queue;
mod remarks;
mod route;
mod short;
mod solution;
mod sweep;
#[cfg(test)]
mod tests;
mod trail;
mod witness;

pub use remarks::{Dispute, Standstill};
pub use solution::{AllPaths, FirstMove, Solution, Unproven};
