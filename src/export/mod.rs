//! Writing graphs, paths and counts as files.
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

mod csv;
mod dot;
mod drawn;
mod fit;
mod graph_scene;
mod graphml;
mod growth;
mod html;
mod json;
mod mermaid;
mod options;
mod out;
mod palette;
mod path_scene;
mod picture;
mod png;
mod records;
mod settings;
mod svg;
mod value;
mod wording;
mod write;

pub use options::{Direction, Format, FormatError, Nodes, Table, Theme};
pub use out::{Cap, Written};
pub use palette::{Rgb, TileColors};
pub use settings::{Export, Topic};
pub use value::Value;
pub use write::Subject;
