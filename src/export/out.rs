//! Where the formats write.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use super::Written;
use crate::runtime::{Limits, Observer, pieces};

/// All that is written here is numbers and fixed words, never a user's text, so nothing needs
/// escaping.
pub struct Out<'w> {
    writer: BufWriter<&'w mut dyn Write>,
    limits: Limits,
    observer: Observer<f64>,
    pub(super) written: Written,
}

impl<'w> Out<'w> {
    pub(super) fn new(writer: &'w mut dyn Write, limits: Limits, observer: Observer<f64>) -> Self {
        Self {
            writer: BufWriter::with_capacity(1 << 16, writer),
            limits,
            observer,
            written: Written::default(),
        }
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
        const MOST_NODES: usize = 2048;
        let mut chunks = vec![Vec::new(); (8 * self.limits.thread_count()).min(64).min(count)];
        let (mut done, mut chunk_nodes) = (0, 2);
        while done < count {
            let round = done..count.min(done + chunks.len() * chunk_nodes);
            let jobs = pieces(round.clone(), chunk_nodes).zip(&mut chunks);
            self.limits.map(jobs, |(nodes, chunk)| render(nodes, chunk));
            let bytes: usize = chunks.iter().map(Vec::len).sum();
            for chunk in chunks.iter_mut().filter(|chunk| !chunk.is_empty()) {
                self.write_all(&chunk[std::mem::take(&mut skipped)..])?;
                chunk.clear();
            }
            (done, chunk_nodes) =
                (round.end, (CHUNK_BYTES * round.len() / bytes.max(1)).clamp(1, MOST_NODES));
            self.observer.tell(|| done as f64 / count as f64);
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<Written> {
        self.flush().map(|()| self.written)
    }
}

impl Write for Out<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).inspect(|&count| self.written.bytes += count as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
