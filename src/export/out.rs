//! Where the formats write.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use crate::runtime::{Lease, Progress, Run, Stage, Stop, Work, pieces};

/// What was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// The width and height, in pixels, of a picture that was laid out.
    pub size: Option<(u32, u32)>,
    /// How many nodes of a graph it has.
    pub nodes: usize,
    /// What made it smaller than was asked, if anything did.
    pub cap: Option<Cap>,
    /// The limit that did so, if it was one. What was written is still a whole file.
    pub stopped: Option<Stop>,
}

/// What kept a picture smaller than was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cap {
    /// The format, or the programs that read it, hold no more.
    Format,
    /// The memory limit.
    Memory,
}

pub(super) fn unsupported(why: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, why.into())
}

/// All that is written here is numbers and fixed words, never a user's text, so nothing needs
/// escaping.
pub struct Out<'w> {
    writer: BufWriter<&'w mut dyn Write>,
    pub(super) run: Run,
    pub(super) written: Written,
}

impl<'w> Out<'w> {
    pub(super) fn new(writer: &'w mut dyn Write, run: Run) -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, writer), run, written: Written::default() }
    }

    /// Writes what `render` makes of the nodes from 0 to `count`, in order, less its first `skipped`
    /// bytes. The threads render a few megabytes at a time.
    pub(super) fn stream(
        &mut self,
        count: usize,
        mut skipped: usize,
        render: impl Fn(Range<usize>, &mut Vec<u8>) + Sync,
    ) -> io::Result<()> {
        /// A chunk starts by rebuilding a board from its whole path, so it should hold many.
        const CHUNK_BYTES: usize = 128 << 10;
        /// Nodes that write nothing, as those with no edges do, must not make the next chunk huge.
        const MOST_NODES: usize = 2048;
        let mut chunks = vec![Vec::new(); (8 * self.run.limits.thread_count()).min(64).min(count)];
        let mut done = 0;
        let mut chunk_nodes = 2;
        while done < count {
            let round = done..count.min(done + chunks.len() * chunk_nodes);
            let jobs = pieces(round.clone(), chunk_nodes).zip(&mut chunks);
            let work = Work::of(round.len(), CHUNK_BYTES / chunk_nodes.max(64));
            self.run
                .for_each(work, jobs, |(nodes, chunk)| render(nodes, chunk))
                .map_err(io::Error::other)?;
            let bytes: usize = chunks.iter().map(Vec::len).sum();
            for chunk in chunks.iter_mut().filter(|chunk| !chunk.is_empty()) {
                self.write_all(&chunk[std::mem::take(&mut skipped)..])?;
                chunk.clear();
            }
            done = round.end;
            chunk_nodes = (CHUNK_BYTES * round.len() / bytes.max(1)).clamp(1, MOST_NODES);
            self.run.report(|| Progress::of(Stage::Writing, done, count));
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<Written> {
        self.flush().map(|()| self.written)
    }
}

impl Write for Out<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Bytes whose growth fails at the memory limit, where that of a `Vec` would end the program.
pub(super) struct MemoryFile {
    pub(super) bytes: Vec<u8>,
    pub(super) lease: Lease,
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // The list doubles as it grows, and its taker may copy it.
        self.lease.grow(2 * bytes.len()).map_err(io::Error::other)?;
        self.bytes.try_reserve(bytes.len()).map_err(|_| io::Error::other(Stop::Memory))?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
