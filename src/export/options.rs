//! The file formats, and the options that say how a picture or a table looks.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// A file format. The usual extension is the format's name, except that Mermaid files end in `.mmd`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// Input for Graphviz
    Dot,
    /// Node-link JSON, for networkx and d3
    Json,
    /// A graph for Gephi, Cytoscape and yEd
    Graphml,
    /// A finished picture
    Svg,
    /// A web page on which you can explore the graph, also offline
    Html,
    /// A table of nodes or of edges, for pandas and DuckDB
    Csv,
    /// The same picture as SVG, but made of pixels
    Png,
    /// A flowchart for a README
    Mermaid,
}

impl Format {
    /// Returns true if the format is a picture. Options such as the theme apply only to pictures.
    pub const fn is_picture(self) -> bool {
        matches!(self, Self::Dot | Self::Svg | Self::Png | Self::Mermaid)
    }

    /// Returns the file extensions of this format, with the usual extension first.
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

    /// Chooses the format of the file `path`. The choice is the format that was `asked` for, or else
    /// the format of the file's extension. A file with no extension gets the first of `formats`, which
    /// lists the formats that the subject can be written in.
    ///
    /// # Errors
    /// Fails if the extension names a format other than `asked`, or a well-known format that this
    /// library does not write, such as PDF. If `asked` is `None`, also fails on any extension that does
    /// not belong to one of `formats`.
    pub fn for_file(
        path: &Path,
        asked: Option<Self>,
        formats: &[Self],
    ) -> Result<Self, FormatError> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let advice = match (Self::with_extension(&extension), asked, conversion_advice(&extension))
        {
            (Some(named), Some(asked), _) if named != asked => {
                format!("the format is {asked}, so end the name in .{}", asked.extensions()[0])
            }
            (None, _, Some(advice)) => advice,
            (_, Some(asked), _) => return Ok(asked),
            (Some(named), None, _) if formats.contains(&named) => return Ok(named),
            _ if extension.is_empty() && !formats.is_empty() => return Ok(formats[0]),
            _ => {
                let endings: Vec<_> =
                    formats.iter().map(|format| format!(".{}", format.extensions()[0])).collect();
                format!("end the name in one of {}", endings.join(" "))
            }
        };
        Err(FormatError { extension, advice })
    }

    fn with_extension(extension: &str) -> Option<Self> {
        use Format::*;
        let all = [Dot, Json, Graphml, Svg, Html, Csv, Png, Mermaid];
        all.into_iter().find(|format| format.extensions().contains(&extension))
    }
}

/// The error for a file name whose extension does not match any format that could be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this cannot be written as .{extension}; {advice}")]
pub struct FormatError {
    extension: String,
    advice: String,
}

/// Returns advice on how to make a file of a well-known format that this library does not write.
/// Returns `None` for any other extension.
fn conversion_advice(extension: &str) -> Option<String> {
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
    /// Dark text on a white background
    #[default]
    Light,
    /// Light text on a nearly black background
    Dark,
    /// No background, and grey text that can be read on a light or a dark page
    Transparent,
}

/// The direction in which the depth increases in a picture.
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

/// How a picture draws each node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Nodes {
    /// As a board, which suits a few dozen nodes
    #[default]
    Boards,
    /// As a coloured dot, which suits up to thousands of nodes
    Dots,
}

/// One of the two tables of a graph. A CSV file holds only one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GraphTable {
    /// A row for each node
    #[default]
    Nodes,
    /// A row for each edge
    Edges,
}
