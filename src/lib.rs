//! Explores the state space of a 2048 board to which no tile is ever added: the puzzle of Baekjoon
//! problems 12100 and 12094. The real game, in which a tile appears after each move, is in [`game`].
//!
//! Make a [`Board`], or [read](input::read) one from text, and give it to a [`Search`]:
//!
//! ```
//! use slidegraph::{Board, Search, export::Format};
//!
//! let board = Board::new([[2, 2, 2], [4, 4, 4], [8, 8, 8]])?;
//! let search = Search::new().moves(5);
//!
//! let solution = search.solve(&board);
//! assert_eq!(solution.replay.max_tile().value(), 16);
//! assert_eq!(solution.replay.path().to_string(), "L");
//!
//! let stats = search.stats(&board);
//! assert_eq!(stats.layers[1].states, 1); // left and right give mirror images
//!
//! search.graph(&board).export(Format::Json, std::io::sink())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Search::explore`] stores all the states in a [`Space`]. You can [export](export::Export) a space,
//! take several views of it, or run petgraph's algorithms on it. The module [`trace`] records a plain
//! search call by call, and the module [`census`] counts the states of every board of one size.
//!
//! A search canonicalises each board, so that rotations and reflections count as one. It then hashes
//! the board, and uses a transposition table to merge equal boards at each depth. To read the code,
//! start with `src/trace/search.rs`, which shows this idea in one short file.
//!
//! Results are exact, and are the same on every CPU and for every number of threads. If a search
//! reaches one of its [`Limits`], it returns the part that it has finished, together with a [`Stop`].
//!
//! # Features
//!
//! - `cli` builds the `slidegraph` command, and turns on the other two features. It is on by default.
//!   Turn it off if you need only the library.
//! - `check` adds the `check` module, which finds a board on which a program is wrong.
//! - `png` lets you write pictures as PNG, with a font that is built in.

mod analysis;
mod board;
pub mod census;
#[cfg(feature = "check")]
pub mod check;
pub mod export;
pub mod game;
pub mod generate;
mod graph;
pub mod input;
mod kernel;
mod numbers;
mod remedy;
mod runtime;
mod schema;
mod solver;
mod space;
pub mod trace;

pub use analysis::{LayerDetail, LayerStats, Stats, Study};
pub use board::{
    Board, BoardError, Move, MovePath, ParseMovesError, Position, Replay, Tile, TileError,
    Transform,
};
pub use graph::{Dag, Edge, Edges, Node, Selection, StateGraph};
pub use kernel::Backend;
pub use numbers::grouped;
pub use petgraph;
pub use remedy::{OptionError, Remedy};
pub use runtime::*;
pub use schema::SCHEMA;
pub use solver::{AllPaths, Dispute, FirstMove, Solution, Standstill, Unproven};
pub use space::{
    Dedup, Depth, NodeId, ParseDepthError, PathCount, Search, Space, SpaceEdge, Summary, Symmetry,
    View,
};

/// Makes the Rust examples in the README run as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
