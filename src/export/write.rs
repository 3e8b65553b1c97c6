//! From a subject to the writer of its format.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::drawn::{Drawn, Of};
use super::graph_scene::GraphScene;
use super::options::{Format, Table};
use super::out::{Cap, MemoryFile, Out, Written, unsupported};
use super::path_scene::PathScene;
use super::picture::Scene;
use super::records::Records;
use super::settings::Export;
use super::svg::Chart;
use super::value::Value;
use super::{csv, dot, graphml, growth, html, json, mermaid, png, svg};
use crate::analysis::Stats;
use crate::board::Replay;
use crate::game::{Counts, GameGraph, Played};
use crate::graph::{Layered, Selection, StateGraph};
use crate::runtime::{Run, Stop, pieces};
use crate::solver::Solution;
use crate::space::{Space, View};

/// Something that an [`Export`] can write.
///
/// | Subject | Formats |
/// | --- | --- |
/// | a [`Space`], in the export's view and trimmed to fit | all |
/// | a [`Selection`] or a [`StateGraph`], as it is | all |
/// | a [`GameGraph`], trimmed to fit | all but HTML |
/// | a [`Replay`], a [`Solution`] or a [`Played`] game: the boards of its path | the pictures |
/// | [`Stats`] or [`Counts`]: a chart of their growth | SVG and PNG |
pub trait Subject: Sealed {}

impl<T: Sealed> Subject for T {}

/// This cannot be named outside the crate, so subjects can be added and changed freely.
pub trait Sealed {
    fn content(&self, export: &Export, out: &mut Out) -> Content<'_>;

    /// What it holds, which counts against the export's limit.
    fn memory_used(&self) -> u64 {
        0
    }
}

/// What a subject is written from.
pub struct Content<'s>(Kind<'s>);

enum Kind<'s> {
    Graph(Drawn<'s>),
    Path(PathScene<'s>),
    Chart(Chart),
}

impl Sealed for Space {
    fn content(&self, export: &Export, out: &mut Out) -> Content<'_> {
        let mut selection = self.view(View::Full);
        (selection.part, out.written.cap) = export.fit(self, &out.run);
        Content(Kind::Graph(Drawn::puzzle(selection)))
    }

    fn memory_used(&self) -> u64 {
        self.memory_used()
    }
}

impl Sealed for GameGraph {
    fn content(&self, export: &Export, out: &mut Out) -> Content<'_> {
        let view = self.summary().view;
        let export =
            if view == export.chosen_view() { export.clone() } else { export.clone().view(view) };
        let (part, cap) = export.fit(self as &dyn Layered, &out.run);
        out.written.cap = cap;
        Content(Kind::Graph(Drawn::game(self, part)))
    }

    fn memory_used(&self) -> u64 {
        self.memory_used()
    }
}

impl Sealed for Selection<'_> {
    fn content(&self, _: &Export, _: &mut Out) -> Content<'_> {
        Content(Kind::Graph(Drawn::puzzle(self.clone())))
    }
}

impl Sealed for StateGraph {
    fn content(&self, _: &Export, _: &mut Out) -> Content<'_> {
        Content(Kind::Graph(Drawn::puzzle(self.whole())))
    }
}

impl Sealed for Replay {
    fn content(&self, _: &Export, _: &mut Out) -> Content<'_> {
        Content(Kind::Path(PathScene::of_replay(self, "Largest tile")))
    }
}

impl Sealed for Solution {
    fn content(&self, _: &Export, _: &mut Out) -> Content<'_> {
        let claim = match (self.stopped, self.reached) {
            (Some(_), _) => "Incomplete: best tile found",
            (None, Some(false)) => "Out of reach: largest tile",
            (None, _) => "Largest tile",
        };
        Content(Kind::Path(PathScene::of_replay(&self.replay, claim)))
    }
}

impl Sealed for Played {
    fn content(&self, _: &Export, _: &mut Out) -> Content<'_> {
        Content(Kind::Path(PathScene::of_game(self)))
    }
}

impl Sealed for Stats {
    fn content(&self, _: &Export, _: &mut Out) -> Content<'_> {
        Content(Kind::Chart(growth::of_puzzle(self)))
    }
}

impl Sealed for Counts {
    fn content(&self, _: &Export, _: &mut Out) -> Content<'_> {
        Content(Kind::Chart(growth::of_game(self)))
    }
}

impl Export {
    /// Streams `subject` to `out`, which need not be buffered.
    ///
    /// # Errors
    /// If writing fails; with [`io::ErrorKind::Unsupported`] if the subject has no such format; or
    /// with a [`Stop`] [inside](Stop::inside) if a limit cuts the writing short.
    pub fn write(&self, subject: &impl Subject, mut out: impl Write) -> io::Result<Written> {
        self.write_within(Run::start(&self.limits), subject, &mut out)
    }

    /// The whole of what [`write`](Self::write) would give. It counts against the memory limit.
    ///
    /// # Errors
    /// As that, and also where a limit would have left a smaller picture.
    pub fn to_bytes(&self, subject: &impl Subject) -> io::Result<Vec<u8>> {
        let run = Run::start(&self.limits);
        let mut file = MemoryFile { bytes: Vec::new(), lease: run.lease() };
        match self.write_within(run, subject, &mut file)?.stopped {
            Some(stop) => Err(io::Error::other(stop)),
            None => Ok(file.bytes),
        }
    }

    fn write_within(
        &self,
        run: Run,
        subject: &impl Subject,
        out: &mut dyn Write,
    ) -> io::Result<Written> {
        // The subject is there already, so it counts as far as it fits.
        let held = subject.memory_used().min(self.limits.memory.unwrap_or(0));
        let _held = run.lease_of(held as usize);
        let mut out = Out::new(out, run);
        match subject.content(self, &mut out).0 {
            Kind::Graph(graph) => self.write_graph(&graph, &mut out)?,
            Kind::Path(path) if !self.animate => self.write_scene(&path, &mut out)?,
            Kind::Path(path) if self.format == Format::Svg => {
                path.write_animation(self.style(), &mut out)?
            }
            Kind::Path(_) => return Err(unsupported("only an SVG can move")),
            Kind::Chart(chart) => {
                self.write_drawing(&mut out, |out| chart.write(self.style(), out))?
            }
        }
        if out.written.cap == Some(Cap::Memory) {
            out.written.stopped = Some(Stop::Memory);
        }
        out.finish()
    }

    /// Tells `visit` of each row that a CSV of this graph would have, and gives the columns' names.
    /// Anything but a graph has none.
    ///
    /// # Errors
    /// If a limit is reached.
    pub fn rows(
        &self,
        subject: &impl Subject,
        mut visit: impl FnMut(&[Value]),
    ) -> Result<Vec<&'static str>, Stop> {
        /// So many take a few milliseconds.
        const BETWEEN_CHECKS: usize = 1 << 14;
        let mut nowhere = io::sink();
        let mut out = Out::new(&mut nowhere, Run::start(&self.limits));
        let Kind::Graph(graph) = subject.content(self, &mut out).0 else { return Ok(Vec::new()) };
        let table = self.table.unwrap_or_default();
        let records = self.records(&graph);
        for nodes in pieces(0..records.node_count(), BETWEEN_CHECKS) {
            out.run.check()?;
            records.rows(table, nodes, &mut visit);
        }
        Ok(records.columns(table).into_iter().map(|column| column.name()).collect())
    }

    fn records<'g>(&self, graph: &'g Drawn) -> Records<'g> {
        let boards = self.boards || matches!(graph.of, Of::Game(_));
        Records { graph, boards, paths: !boards || self.format == Format::Csv }
    }

    fn write_graph(&self, graph: &Drawn, out: &mut Out) -> io::Result<()> {
        out.written.nodes = graph.part.node_count();
        match self.format {
            Format::Json => json::write(&self.records(graph), "\n", out),
            Format::Graphml => graphml::write(&self.records(graph), out),
            Format::Csv => {
                csv::write(&self.records(graph), self.table.unwrap_or(Table::Nodes), out)
            }
            Format::Html => html::write(graph, out),
            _ => self.write_scene(&GraphScene::new(graph), out),
        }
    }

    fn write_scene(&self, scene: &dyn Scene, out: &mut Out) -> io::Result<()> {
        match self.format {
            Format::Dot => dot::write(scene, self.style(), out),
            Format::Mermaid => mermaid::write(scene, self.style(), out),
            _ => self.write_drawing(out, |out| svg::write_scene(scene, self.style(), out)),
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
                let mut inner = Out::new(&mut svg, out.run.clone());
                draw(&mut inner)?;
                out.written.size = inner.finish()?.size;
                png::write(&svg, out)
            }
            format => Err(unsupported(format!("this cannot be written as {format}"))),
        }
    }
}

impl StateGraph {
    /// Streams the whole of this graph to `out`, with the format's default options. JSON is on one
    /// line; [`Export::write`] gives a line for each node and edge.
    ///
    /// # Errors
    /// If writing fails.
    pub fn export(&self, format: Format, mut out: impl Write) -> io::Result<()> {
        let export = Export::new(format);
        if format != Format::Json {
            return export.write(self, out).map(drop);
        }
        let mut out = Out::new(&mut out, Run::start(&export.limits));
        json::write(&export.records(&Drawn::puzzle(self.whole())), "", &mut out)?;
        out.finish().map(drop)
    }
}

/// It serialises as its JSON does, so that there is one writer of that.
impl Serialize for StateGraph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = Vec::new();
        self.export(Format::Json, &mut json).map_err(serde::ser::Error::custom)?;
        serde_transcode::transcode(&mut serde_json::Deserializer::from_slice(&json), serializer)
    }
}
