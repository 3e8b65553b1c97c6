//! The formats, and the choices that they offer.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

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

    /// The usual extension, and any other.
    const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Dot => &["dot", "gv"],
            Self::Json => &["json"],
            Self::Graphml => &["graphml"],
            Self::Svg => &["svg"],
            Self::Html => &["html", "htm"],
            Self::Csv => &["csv"],
            Self::Png => &["png"],
            Self::Mermaid => &["mmd", "mermaid"],
        }
    }

    /// The format for a file: the one that is `asked` for, else that of its extension, else the first
    /// of `formats`. No format is written under the extension of another, whether or not it is ours.
    ///
    /// # Errors
    /// If the extension is another format's, or is not known and no format is asked for.
    pub fn for_file(
        path: &Path,
        asked: Option<Self>,
        formats: &[Self],
    ) -> Result<Self, FormatError> {
        use Format::*;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let all = [Dot, Json, Graphml, Svg, Html, Csv, Png, Mermaid];
        let named =
            all.into_iter().find(|format| format.extensions().contains(&extension.as_str()));
        let refuse = |advice: String| Err(FormatError { extension: extension.clone(), advice });
        let endings: Vec<_> =
            formats.iter().map(|format| format!(".{}", format.extensions()[0])).collect();
        match (named, asked, conversion(&extension)) {
            (Some(named), Some(asked), _) if named != asked => refuse(format!(
                "the format is {asked}, so end the name in .{}",
                asked.extensions()[0]
            )),
            (None, _, Some(advice)) => refuse(advice),
            (_, Some(asked), _) => Ok(asked),
            (Some(named), None, _) if formats.contains(&named) => Ok(named),
            _ if extension.is_empty() && !formats.is_empty() => Ok(formats[0]),
            _ => refuse(format!("end the name in one of {}", endings.join(" "))),
        }
    }
}

/// A file's extension that does not say what would be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this cannot be written as .{extension}; {advice}")]
pub struct FormatError {
    extension: String,
    advice: String,
}

/// How to get what `extension` names, if that is a well-known format but not one of ours.
fn conversion(extension: &str) -> Option<String> {
    Some(match extension {
        "pdf" | "ps" | "eps" => format!("write x.svg, then run `rsvg-convert -f {extension} x.svg -o x.{extension}`"),
        "jpg" | "jpeg" | "gif" | "webp" | "bmp" | "tif" | "tiff" | "avif" => format!("write x.png, then run `magick x.png x.{extension}`"),
        "tex" | "tikz" | "pgf" => "write x.svg, run `rsvg-convert -f pdf x.svg -o x.pdf`, and use \\includegraphics{x.pdf}".to_owned(),
        "md" | "markdown" => "write x.mmd, and put its text in a ```mermaid fence".to_owned(),
        "gml" => "write x.dot, then run `gv2gml x.dot -o x.gml`".to_owned(),
        "parquet" | "xlsx" => format!("write x.csv, then run `duckdb -c \"COPY (FROM 'x.csv') TO 'x.{extension}'\"`"),
        "gz" | "zst" | "xz" | "bz2" | "zip" | "svgz" => "write a plain file, and compress it".to_owned(),
        _ => return None,
    })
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
