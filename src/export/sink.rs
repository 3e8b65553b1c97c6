//! The buffered output that every format writes to, and the report of what was written.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use crate::runtime::{Lease, Progress, Run, Stage, Stop, Work, pieces};

/// A report of what an [`Export`](super::Export) wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The width and the height of an SVG picture, in pixels. For a PNG, this is the size of the SVG
    /// that the PNG was made from.
    pub size: Option<(u32, u32)>,
    /// The number of nodes that were written, or 0 if the subject is not a graph.
    pub nodes: usize,
    /// Why the output is smaller than was asked for, or `None` if it is not smaller.
    pub cap: Option<Cap>,
    /// The limit that made the output smaller, if a limit did. The output is still a valid file.
    pub stopped: Option<Stop>,
}

/// The reason why a picture is smaller than was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cap {
    /// The programs that display this format cannot handle a larger picture.
    Format,
    /// A larger picture would exceed the memory limit.
    Memory,
}

/// Returns the error for a subject that cannot be written in the chosen format.
pub(super) fn unsupported(why: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, why.into())
}

/// The buffered output of one export, together with the limits that apply to the export.
///
/// A sink does not escape text. Graphs and paths consist only of numbers and fixed words, and any
/// writer that accepts a user's text must escape that text itself.
pub struct Sink<'w> {
    writer: BufWriter<&'w mut dyn Write>,
    pub(super) run: Run,
    pub(super) written: Written,
}

impl<'w> Sink<'w> {
    pub(super) fn new(writer: &'w mut dyn Write, run: Run) -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, writer), run, written: Written::default() }
    }

    /// Writes the text that `render` produces for the nodes `0..count`, without the first
    /// `skipped_bytes` bytes of that text.
    ///
    /// The work goes in rounds. In each round, the threads render consecutive ranges of nodes into
    /// separate buffers, and the buffers are then written in order. A round holds a few megabytes.
    pub(super) fn stream(
        &mut self,
        count: usize,
        mut skipped_bytes: usize,
        render: impl Fn(Range<usize>, &mut Vec<u8>) + Sync,
    ) -> io::Result<()> {
        /// The number of bytes that one range of nodes should produce. A range should hold many nodes,
        /// because each range starts with a slow step: rebuilding the board of its first node.
        const BUFFER_BYTES: usize = 128 << 10;
        /// The most nodes in one range. Without this cap, a round that wrote almost nothing would
        /// make the ranges of the next round huge.
        const MOST_RANGE_NODES: usize = 2048;
        let mut buffers = vec![Vec::new(); (8 * self.run.limits.thread_count()).min(64).min(count)];
        let mut done = 0;
        let mut range_nodes = 2;
        while done < count {
            let round = done..count.min(done + buffers.len() * range_nodes);
            let jobs = pieces(round.clone(), range_nodes).zip(&mut buffers);
            let work = Work::of(round.len(), BUFFER_BYTES / range_nodes.max(64));
            self.run
                .for_each(work, jobs, |(ids, buffer)| render(ids, buffer))
                .map_err(io::Error::other)?;
            let bytes: usize = buffers.iter().map(Vec::len).sum();
            for buffer in buffers.iter_mut().filter(|buffer| !buffer.is_empty()) {
                self.write_all(&buffer[skipped_bytes..])?;
                skipped_bytes = 0;
                buffer.clear();
            }
            done = round.end;
            range_nodes = (BUFFER_BYTES * round.len() / bytes.max(1)).clamp(1, MOST_RANGE_NODES);
            self.run.report(|| Progress::of(Stage::Writing, done, count));
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<Written> {
        self.flush()?;
        Ok(self.written)
    }
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// A file in memory. A write fails with an error at the memory limit, whereas a write to a plain
/// `Vec` would abort the program when memory runs out.
pub(super) struct MemoryFile {
    pub(super) bytes: Vec<u8>,
    pub(super) lease: Lease,
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Each byte is counted twice, because the vector grows by doubling its capacity.
        self.lease.grow(2 * bytes.len()).map_err(io::Error::other)?;
        self.bytes.try_reserve(bytes.len()).map_err(|_| io::Error::other(Stop::Memory))?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
