//! Writing graphs, paths and charts as files.
//!
//! An [`Export`] holds a [`Format`] and its options, and writes any [`Subject`].
//!
//! ```
//! use slidegraph::export::{Export, Format, Theme};
//! use slidegraph::{Board, Search, View};
//!
//! let space = Search::new().explore(&Board::new([[2, 2], [4, 0]])?);
//! let mut picture = Vec::new();
//! Export::new(Format::Svg).theme(Theme::Dark).write(&space.view(View::Auto), &mut picture)?;
//! let table = Export::new(Format::Csv).to_bytes(&space)?;
//! assert!(picture.starts_with(b"<svg") && table.starts_with(b"id,depth"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Read `write.rs` first. It passes a subject to the writer of the chosen format.
//
// The writers never ask what kind of graph they have. Each kind of graph describes itself in
// `subjects/`, in two forms:
//
// - Its *records* (`records.rs`) are a table of nodes and a table of edges. The writers of JSON,
//   GraphML and CSV read the records.
// - Its *scene* (`picture/`) is a description of a picture: boards in layers, labelled edges and a
//   caption. The writers of DOT, SVG, PNG and Mermaid read the scene.

mod csv;
mod dot;
mod fit;
mod graphml;
mod html;
mod json;
mod mermaid;
mod options;
mod palette;
mod picture;
mod png;
mod records;
mod settings;
mod sink;
mod subjects;
mod svg;
mod value;
mod write;

pub use options::{Direction, Format, FormatError, GraphTable, Nodes, Theme};
pub use palette::{Rgb, TileColors};
pub use settings::{Export, Topic};
pub use sink::{Cap, Written};
pub use subjects::Subject;
pub use svg::{BarChart, BarPanel};
pub use value::Value;
