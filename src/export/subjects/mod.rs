//! The things that can be exported. Each file here tells the writers about one kind of subject.
//!
//! A graph describes itself by implementing [`Records`] for the data formats, and
//! [`Scene`](super::picture::Scene) for the pictures. Read `puzzle.rs` first. A new kind of graph
//! needs a new file here, and no change to any writer.

mod census;
mod game;
mod growth;
mod path;
mod puzzle;
mod trace;
mod wording;

use std::io;

use super::records::Records;
use super::settings::Export;
use super::sink::Sink;
use super::svg::BarChart;

/// Something that an [`Export`] can write.
///
/// | Subject | What is written | Formats |
/// | --- | --- | --- |
/// | [`Space`](crate::Space) | the export's view of the graph, trimmed to fit | all |
/// | [`Selection`](crate::Selection), [`StateGraph`](crate::StateGraph) | the graph as it is | all |
/// | [`GameGraph`](crate::game::GameGraph) | the graph, trimmed to fit | all but HTML |
/// | [`Trace`](crate::trace::Trace) | the tree of calls; a picture shows only the first calls | all but HTML |
/// | [`Replay`](crate::Replay), [`Solution`](crate::Solution), [`Played`](crate::game::Played) | the boards of the path | the pictures |
/// | [`Stats`](crate::Stats), [`Counts`](crate::game::Counts) | a chart of the counts by layer | SVG and PNG |
/// | [`Comparison`](crate::trace::Comparison) | a bar chart or a table of the techniques | SVG, PNG, JSON and CSV |
/// | [`CensusReport`](crate::census::CensusReport) | a chart or a table of the histograms | SVG, PNG, JSON and CSV |
/// | [`BarChart`] | the chart | SVG and PNG |
pub trait Subject: Sealed {}

impl<T: Sealed> Subject for T {}

/// The methods of a [`Subject`]. Other crates cannot name this trait, so the methods may change.
pub trait Sealed {
    /// Writes the subject in the format of `export`.
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()>;

    /// Returns the tables of nodes and edges, or `None` if the subject is not a graph.
    fn records(&self, _export: &Export, _out: &mut Sink) -> Option<Box<dyn Records + '_>> {
        None
    }

    /// Returns the bytes that the subject holds, which count against the export's memory limit.
    fn memory_used(&self) -> u64 {
        0
    }
}

impl Sealed for BarChart {
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        export.write_drawing(out, |out| self.write(export.style(), out))
    }
}

/// A legend is based on at most this many nodes, so that a huge DOT file starts without delay.
const MOST_NODES_FOR_LEGEND: usize = 30_000;
