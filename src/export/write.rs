//! Passes a subject to the writer of the chosen format.

use std::io::{self, Write};

use super::options::Format;
use super::picture::Scene;
use super::records::Records;
use super::settings::Export;
use super::sink::{Cap, MemoryFile, Sink, Written, unsupported};
use super::subjects::Subject;
use super::value::Value;
use super::{csv, dot, graphml, json, mermaid, png, svg};
use crate::runtime::{Run, Stop, pieces};

impl Export {
    /// Streams `subject` to `out`. The output is buffered here, so `out` needs no buffer.
    ///
    /// # Errors
    /// Fails if `out` fails. Fails with [`io::ErrorKind::Unsupported`] if the subject cannot be
    /// written in this format. If a limit cuts the writing short, [`Stop::inside`] finds that limit
    /// in the error.
    pub fn write(&self, subject: &impl Subject, mut out: impl Write) -> io::Result<Written> {
        self.write_within(Run::start(&self.limits), subject, &mut out)
    }

    /// Returns all the bytes that [`write`](Self::write) would write. The bytes count against the
    /// memory limit.
    ///
    /// # Errors
    /// Fails in the same cases as [`write`](Self::write). Also fails if the memory limit would have
    /// made the picture smaller than was asked for.
    pub fn to_bytes(&self, subject: &impl Subject) -> io::Result<Vec<u8>> {
        let run = Run::start(&self.limits);
        let mut file = MemoryFile { bytes: Vec::new(), lease: run.lease() };
        match self.write_within(run, subject, &mut file)?.stopped {
            Some(stop) => Err(io::Error::other(stop)),
            None => Ok(file.bytes),
        }
    }

    /// Calls `visit` with each row that a CSV file of `subject` would have, and returns the names of
    /// the columns. A subject that is not a graph has no rows and no columns.
    ///
    /// # Errors
    /// Fails if a limit is reached.
    pub fn rows(
        &self,
        subject: &impl Subject,
        mut visit: impl FnMut(&[Value]),
    ) -> Result<Vec<&'static str>, Stop> {
        /// The limits are checked after the rows of this many nodes, which take a few milliseconds.
        const NODES_BETWEEN_CHECKS: usize = 1 << 14;
        let mut nowhere = io::sink();
        let mut sink = Sink::new(&mut nowhere, Run::start(&self.limits));
        let Some(records) = subject.records(self, &mut sink) else { return Ok(Vec::new()) };
        let table = self.table.unwrap_or_default();
        for ids in pieces(0..records.node_count(), NODES_BETWEEN_CHECKS) {
            sink.run.check()?;
            records.visit_rows(table, ids, &mut visit);
        }
        Ok(records.columns(table).iter().map(|column| column.name).collect())
    }

    fn write_within(
        &self,
        run: Run,
        subject: &impl Subject,
        out: &mut dyn Write,
    ) -> io::Result<Written> {
        // The subject's size counts against the memory limit. But the subject is already in memory, so
        // its size is never a reason to fail: the count is capped at the limit, and errors are ignored.
        let subject_bytes = subject.memory_used().min(self.limits.memory.unwrap_or(0));
        let _subject_lease = run.lease_of(subject_bytes as usize);
        let mut sink = Sink::new(out, run);
        subject.write_to(self, &mut sink)?;
        if sink.written.cap == Some(Cap::Memory) {
            sink.written.stopped = Some(Stop::Memory);
        }
        sink.finish()
    }

    /// Writes a graph as data from its `records`, or as a picture from its scene. `make_scene` is
    /// called only for a picture.
    pub(super) fn write_graph<S: Scene>(
        &self,
        records: &dyn Records,
        make_scene: impl FnOnce() -> S,
        out: &mut Sink,
    ) -> io::Result<()> {
        out.written.nodes = records.node_count();
        match self.format {
            Format::Json => json::write(records, "\n", out),
            Format::Graphml => graphml::write(records, out),
            Format::Csv => csv::write(records, self.table.unwrap_or_default(), out),
            _ => self.write_scene(&make_scene(), out),
        }
    }

    pub(super) fn write_scene(&self, scene: &dyn Scene, out: &mut Sink) -> io::Result<()> {
        match self.format {
            Format::Dot => dot::write(scene, self.style(), out),
            Format::Mermaid => mermaid::write(scene, self.style(), out),
            _ => self.write_drawing(out, |out| svg::write_scene(scene, self.style(), out)),
        }
    }

    /// Writes the SVG that `draw` produces, either unchanged or converted to PNG.
    pub(super) fn write_drawing(
        &self,
        out: &mut Sink,
        draw: impl FnOnce(&mut Sink) -> io::Result<()>,
    ) -> io::Result<()> {
        match self.format {
            Format::Svg => draw(out),
            Format::Png => {
                let mut svg = Vec::new();
                let mut svg_sink = Sink::new(&mut svg, out.run.clone());
                draw(&mut svg_sink)?;
                out.written.size = svg_sink.finish()?.size;
                png::write(&svg, out)
            }
            format => Err(unsupported(format!("this cannot be written as {format}"))),
        }
    }
}
