//! Writing a [`StateGraph`] as a file.
//!
//! ```
//! use slidegraph::export::Format;
//! use slidegraph::{Board, Search, View};
//!
//! let graph = Search::new().graph(&Board::new([[2, 2], [4, 0]])?).view(View::Auto);
//! let mut dot = Vec::new();
//! graph.export(Format::Dot, &mut dot)?;
//! assert!(dot.starts_with(b"digraph"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dot;
mod graphml;
mod html;
mod palette;
mod picture;
mod svg;

use std::io::{self, BufWriter, Write};

use serde::{Deserialize, Serialize};

use crate::graph::{StateGraph, View};
pub use palette::{Rgb, TileColors};

/// A kind of file. Each has the extension of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// For Graphviz
    Dot,
    /// Node-link JSON, for networkx and d3
    Json,
    /// For Gephi, Cytoscape and yEd
    Graphml,
    /// A finished picture
    Svg,
    /// A page to explore the graph in, which works offline
    Html,
}

impl Format {
    /// The view that suits the format: [`View::Auto`] for a picture, else [`View::Full`].
    pub const fn default_view(self) -> View {
        match self {
            Self::Dot | Self::Svg => View::Auto,
            Self::Json | Self::Graphml | Self::Html => View::Full,
        }
    }

    /// The most states that the programs which open this format cope with. Beyond that,
    /// [`StateGraph::auto_view`] is the remedy.
    pub const fn comfortable_states(self) -> Option<usize> {
        match self {
            Self::Dot | Self::Svg => Some(1_000),
            Self::Html => Some(30_000),
            Self::Json | Self::Graphml => None,
        }
    }
}

impl StateGraph {
    /// Streams the whole of this graph to `out`, which need not be buffered.
    ///
    /// # Errors
    /// If writing fails.
    pub fn export(&self, format: Format, mut out: impl Write) -> io::Result<()> {
        let mut out: Out = BufWriter::with_capacity(1 << 16, &mut out);
        match format {
            Format::Dot => dot::write(self, &mut out)?,
            Format::Json => {
                serde_json::to_writer(&mut out, self)?;
                writeln!(out)?;
            }
            Format::Graphml => graphml::write(self, &mut out)?,
            Format::Svg => svg::write(self, &mut out)?,
            Format::Html => html::write(self, &mut out)?,
        }
        out.flush()
    }
}

/// Where the formats write. All that they write is numbers and fixed words, never a user's text,
/// so nothing needs escaping.
type Out<'w> = BufWriter<&'w mut dyn Write>;
