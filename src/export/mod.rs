//! Writing graphs, paths and counts as files.
//!
//! An [`Export`] holds a [`Format`] and its options, and writes any [`Subject`].
//!
//! ```
//! use slidegraph::export::{Export, Format, Theme};
//! use slidegraph::{Board, Search, View};
//!
//! let space = Search::new().explore(&Board::new([[2, 2], [4, 0]])?);
//! let (mut picture, mut table) = (Vec::new(), Vec::new());
//! Export::new(Format::Svg).theme(Theme::Dark).write(&space.view(View::Auto), &mut picture)?;
//! Export::new(Format::Csv).write(&space.view(View::Full), &mut table)?;
//! assert!(picture.starts_with(b"<svg") && table.starts_with(b"id,depth"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod csv;
mod dot;
mod graphml;
mod html;
mod json;
mod mermaid;
mod options;
mod out;
mod palette;
mod picture;
mod png;
mod records;
mod subjects;
mod svg;

use std::io::{self, Write};
use std::time::Instant;

use crate::board::Board;
use crate::graph::StateGraph;
use crate::runtime::{Limits, Observer};
use crate::space::{Allowance, Search, Space, View};
pub use options::{Direction, Format, Nodes, Table, Theme};
use out::Out;
pub use palette::{Rgb, TileColors};
use picture::{Scene, Style};
use records::Records;
pub use subjects::Subject;

/// A format and its options. Options that do not apply to the format are ignored.
#[derive(Clone, Debug)]
#[must_use]
pub struct Export {
    format: Format,
    style: Style,
    boards: bool,
    table: Table,
    animate: bool,
    observer: Observer<f64>,
}

/// What was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The width and height, in pixels, of a picture that was laid out.
    pub size: Option<(u32, u32)>,
    /// How many edges a picture has.
    pub edges: usize,
    /// How long the file is.
    pub bytes: u64,
}

impl Export {
    /// `format` with the default options.
    pub fn new(format: Format) -> Self {
        let (style, table) = (Style::default(), Table::default());
        Self { format, style, boards: true, table, animate: false, observer: Observer::NONE }
    }

    /// Sets a picture's colours.
    pub fn theme(self, theme: Theme) -> Self {
        Self { style: Style { theme, ..self.style }, ..self }
    }

    /// Sets which way depth runs in a picture.
    pub fn direction(self, direction: Direction) -> Self {
        Self { style: Style { direction, ..self.style }, ..self }
    }

    /// Sets how a picture draws states.
    pub fn nodes(self, nodes: Nodes) -> Self {
        Self { style: Style { nodes, ..self.style }, ..self }
    }

    /// Sets whether a picture has its title and legend, as it does by default.
    pub fn caption(self, shown: bool) -> Self {
        Self { style: Style { no_caption: !shown, ..self.style }, ..self }
    }

    /// Sets whether the SVG of a path is one board whose tiles move.
    pub fn animate(self, animate: bool) -> Self {
        Self { animate, ..self }
    }

    /// Sets whether JSON, GraphML and CSV give each state's board, as they do by default, or only
    /// its first path.
    pub fn boards(self, boards: bool) -> Self {
        Self { boards, ..self }
    }

    /// Sets which table a CSV file holds.
    pub fn table(self, table: Table) -> Self {
        Self { table, ..self }
    }

    /// Calls `observer` during a long export with the share of the current list, of nodes or of
    /// edges, that has been written.
    pub fn on_progress(self, observer: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { observer: Observer::new(move |&share| observer(share)), ..self }
    }

    /// [Explores](Search::explore) as deep as leaves time, within the search's limit, to write
    /// every state in this format. That time is estimated from the first few layers.
    pub fn explore(&self, search: &Search, board: &Board) -> Space {
        const SAMPLE_MOVES: u32 = 6;
        /// Writing to a file or a pipe is slower than writing to nowhere.
        const MARGIN: u32 = 2;
        search.explore_allowing(board, |board| {
            if !search.limits.has_time_limit() {
                return Allowance::default();
            }
            let moves = search.moves.left_after(0).min(SAMPLE_MOVES);
            let sample = search.clone().moves(moves).on_progress(|_| ()).explore(board);
            let time = |view| {
                let (selection, started) = (sample.view(view), Instant::now());
                let _ =
                    Self { observer: Observer::NONE, ..self.clone() }.write(&selection, io::sink());
                started.elapsed()
            };
            // What any export costs, however small, is no part of what a state costs.
            let time = time(View::Full).min(time(View::Full)).saturating_sub(time(View::Path));
            Allowance { bytes: 0, time: MARGIN * time / sample.summary().total_states as u32 }
        })
    }

    /// Streams `subject` to `out`, which need not be buffered.
    ///
    /// # Errors
    /// If writing fails, or with [`io::ErrorKind::Unsupported`] if the subject has no such format.
    pub fn write(&self, subject: &impl Subject, mut out: impl Write) -> io::Result<Written> {
        let mut out = Out::new(&mut out, subject.limits(), self.observer.clone());
        subject.write(self, &mut out)?;
        out.finish()
    }

    fn write_graph(&self, graph: &(impl Records + Scene), out: &mut Out) -> io::Result<()> {
        match self.format {
            Format::Json => json::write(graph, out),
            Format::Graphml => graphml::write(graph, out),
            Format::Csv => csv::write(graph, self.table, out),
            _ => self.write_scene(graph, out),
        }
    }

    fn write_scene(&self, scene: &dyn Scene, out: &mut Out) -> io::Result<()> {
        match self.format {
            Format::Dot => dot::write(scene, self.style, out),
            Format::Mermaid => mermaid::write(scene, self.style, out),
            _ => self.write_drawing(out, |out| svg::write_scene(scene, self.style, out)),
        }
    }

    /// Writes what `draw` gives as SVG.
    fn write_drawing(
        &self,
        out: &mut Out,
        draw: impl FnOnce(&mut Out) -> io::Result<()>,
    ) -> io::Result<()> {
        match self.format {
            Format::Svg => draw(out),
            Format::Png => {
                let mut svg = Vec::new();
                let mut inner = Out::new(&mut svg, Limits::new(), Observer::NONE);
                draw(&mut inner)?;
                out.written = Written { bytes: 0, ..inner.finish()? };
                png::write(&svg, out)
            }
            format => Err(unsupported(format!("this cannot be written as {format}"))),
        }
    }
}

fn unsupported(why: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, why.into())
}

impl StateGraph {
    /// Streams the whole of this graph to `out`, with the format's default options. JSON is the
    /// graph's serde form, on one line; [`Export::write`] gives a line for each node and edge.
    ///
    /// # Errors
    /// If writing fails.
    pub fn export(&self, format: Format, out: impl Write) -> io::Result<()> {
        if format != Format::Json {
            return Export::new(format).write(self, out).map(drop);
        }
        let mut out = io::BufWriter::new(out);
        serde_json::to_writer(&mut out, self)?;
        writeln!(out)?;
        out.flush()
    }
}
