//! The formats, and the choices that they offer.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::space::View;

/// A kind of file. Each has the extension of its name, but for Mermaid, whose is `mmd`.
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
    /// A table of nodes or of edges, for pandas and DuckDB
    Csv,
    /// The same picture in pixels
    Png,
    /// A flowchart for a README
    Mermaid,
}

impl Format {
    /// Whether the format is a picture, to which the options of style apply.
    pub const fn is_picture(self) -> bool {
        matches!(self, Self::Dot | Self::Svg | Self::Png | Self::Mermaid)
    }

    /// The view that suits the format: [`View::Auto`] for a picture, else [`View::Full`].
    pub const fn default_view(self) -> View {
        if self.is_picture() { View::Auto } else { View::Full }
    }

    /// The most states that the programs which open this format cope with. Beyond that,
    /// [`Space::auto_view`](crate::space::Space::auto_view) is the remedy.
    pub const fn comfortable_states(self) -> Option<usize> {
        match self {
            Self::Dot | Self::Svg | Self::Png | Self::Mermaid => Some(1_000),
            Self::Html => Some(30_000),
            Self::Json | Self::Graphml | Self::Csv => None,
        }
    }

    /// The most states that the command puts in this format, if it is laid out in memory and not
    /// streamed.
    pub const fn most_states(self) -> Option<usize> {
        match self {
            Self::Svg | Self::Html => Some(30_000),
            Self::Png | Self::Mermaid => Some(10_000),
            Self::Dot | Self::Json | Self::Graphml | Self::Csv => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The colours of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Theme {
    /// Dark on white
    #[default]
    Light,
    /// Light on nearly black
    Dark,
    /// No background, and greys that show on a light or a dark page
    Transparent,
}

/// Which way depth runs in a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Direction {
    /// From left to right
    #[default]
    Right,
    /// From top to bottom
    Down,
}

/// How a picture draws a state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Nodes {
    /// As its board, for a few dozen states
    #[default]
    Boards,
    /// As a dot, coloured by the best tile in reach, for up to thousands
    Dots,
}

/// Which part of a graph a CSV file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Table {
    /// A row for each node
    #[default]
    Nodes,
    /// A row for each edge
    Edges,
}
