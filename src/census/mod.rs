//! Counts the states of every start board of a given size, or of a random sample of them.
//!
//! A *start board*, or *start* for short, is a board from which a search begins. A *census* searches
//! many starts, and takes three *measures* of each: its number of states, the length of its optimal
//! path, and how many times that path doubles the largest tile. The result says how many starts have
//! each value of each measure.
//!
//! ```
//! use slidegraph::{Depth, Search, Tile, census::Census};
//!
//! let census = Census::whole(2, 2, Tile::new(4)?);
//! let report = census.run(&Search::new().moves(Depth::All))?;
//! assert_eq!(report.starts, 80);
//! assert_eq!(report.by_states.median(), Some(2));
//! assert_eq!(report.by_path_length.largest(), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Read `plan.rs` first. It chooses the starts, and the way to search them.
//
// A whole census would be far too slow if it searched every start. Four ideas make it fast:
//
// 1. `classes.rs` groups the sets of tiles into classes that behave alike. Only one set of each class
//    is placed on the board, in each of its arrangements (`arrangements.rs`).
// 2. Of an arrangement and its rotations and reflections, only the canonical form is searched.
// 3. Starts with the same tiles lead to many of the same boards, so `move_cache.rs` makes the moves
//    of each board only once, with the code in `packed.rs`.
// 4. `group_search.rs` searches from 64 starts at once. `small_shapes.rs` feeds it on every core.
//
// A sample, or a board of more than 16 cells, goes through the ordinary search in `any_shape.rs`.
// Both ways add their results to the tally in `tally.rs`, which becomes the report in `report.rs`.

mod any_shape;
mod arrangements;
mod classes;
mod group_search;
mod histogram;
mod move_cache;
mod packed;
mod plan;
mod report;
mod small_shapes;
mod tally;

pub use histogram::{Bin, Histogram};
pub use plan::{Census, CensusError, Starts};
pub use report::{CensusReport, LongestPath, Measure, MostStates};

/// The hash function for the maps of a census. Its seeds are fixed, so it needs no random numbers.
const HASHER: ahash::RandomState = ahash::RandomState::with_seeds(2, 4, 8, 16);
