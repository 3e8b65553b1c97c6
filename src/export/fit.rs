//! Choosing the view that suits a format, and trimming it to fit.

use super::options::{Format, Nodes};
use super::out::Cap;
use super::settings::Export;
use crate::board::Board;
use crate::graph::{Layered, Part, Wanted};
use crate::runtime::Run;
use crate::space::{Allowance, Search, Space, View};

/// Mermaid's renderers refuse more, unless a site raises their limits.
const MERMAID_EDGES: usize = 500;
const MERMAID_CHARACTERS: usize = 50_000;

impl Export {
    /// The view that is written, before any trimming. The real game's graph is made for this.
    pub fn chosen_view(&self) -> View {
        self.wanted().view()
    }

    /// Whether a whole graph is written however large it is, so that the writing can take long.
    pub fn is_streamed(&self) -> bool {
        self.wanted() == Wanted::View(View::Full) && self.most_nodes().is_none()
    }

    fn wanted(&self) -> Wanted {
        let is_few = self.format.is_picture() && self.style().nodes == Nodes::Boards;
        match (self.max_nodes, self.view) {
            (Some(count), _) => Wanted::Nodes(count),
            (None, Some(view)) => Wanted::View(view),
            (None, None) => Wanted::View(if is_few { View::Auto } else { View::Full }),
        }
    }

    /// The most nodes that the format gets, unless it is streamed.
    fn most_nodes(&self) -> Option<usize> {
        /// More dots than this are a blur, so they are drawn only when asked for.
        const DOTS: usize = 10_000;
        /// Browsers slow to a crawl beyond this.
        const IN_A_BROWSER: usize = 30_000;
        let is_asked = self.view.is_some() || self.max_nodes.is_some();
        match self.format {
            Format::Mermaid => Some(MERMAID_EDGES),
            Format::Png => Some(DOTS),
            Format::Dot | Format::Svg if self.style().nodes == Nodes::Dots && !is_asked => {
                Some(DOTS)
            }
            Format::Svg | Format::Html => Some(IN_A_BROWSER),
            Format::Dot | Format::Json | Format::Graphml | Format::Csv => None,
        }
    }

    /// The bytes that a node takes while it is laid out or drawn, as measured, with its edges.
    fn bytes_per_node(&self, cells: usize) -> usize {
        match (self.format, self.style().nodes) {
            (Format::Png, Nodes::Dots) => 6 << 10,
            // Each digit becomes an outline.
            (Format::Png, Nodes::Boards) => (40 << 10) + cells.min(64) * (6 << 10) + cells * 100,
            _ => 1 << 10,
        }
    }

    /// [Explores](Search::explore) as deep as leaves time and memory, within the search's limits, to
    /// write the result.
    pub fn explore(&self, search: &Search, board: &Board) -> Space {
        /// Making and writing a byte, to a slow disk or pipe.
        const STEPS_PER_BYTE: usize = 3;
        let cells = if self.boards { board.tiles().len() } else { 0 };
        let bytes_per_state = match self.format {
            _ if !self.is_streamed() => 0,
            Format::Dot => 600 + 60 * cells,
            Format::Graphml => 600 + 4 * cells,
            Format::Json => 250 + 4 * cells,
            _ => 100 + 4 * cells,
        };
        let mut search = search.clone();
        // Laying out takes its memory while the space is still held.
        if let Some(memory) = &mut search.limits.memory {
            let nodes = if self.wanted() == Wanted::View(View::Auto) {
                View::AUTO_NODES
            } else {
                self.most_nodes().unwrap_or(0)
            };
            let pixels = if self.format == Format::Png { *memory / 4 } else { 0 };
            *memory -= (pixels + (nodes * self.bytes_per_node(board.tiles().len())) as u64)
                .min(*memory / 2);
        }
        search.explore_allowing(
            board,
            Allowance { bytes: 0, steps: STEPS_PER_BYTE * bytes_per_state },
        )
    }

    /// The part of `graph` that is written, and what made it smaller than was asked.
    pub(super) fn fit<'g>(&self, graph: &'g dyn Layered, run: &Run) -> (Part<'g>, Option<Cap>) {
        let select = |wanted| {
            let mut part = Part::new(graph, wanted);
            part.edges = self.edges.unwrap_or_default();
            self.keep.iter().for_each(|path| part.keep(path));
            part
        };
        let Some(most) = self.most_nodes() else { return (select(self.wanted()), None) };
        let cells = graph.board_reader()(graph.best_path()[0]).tiles().len();
        let mut wanted = self.wanted();
        let mut cap = None;
        if let Wanted::Nodes(count) = wanted
            && count.min(graph.node_count()) > most
        {
            wanted = Wanted::Nodes(most);
            cap = Some(Cap::Format);
        }
        let mut part = select(wanted);
        let mut count = part.node_count();
        // The best path is kept in any case.
        while count > graph.best_path().len()
            && let Some(excess) = self.excess(&part, most, cells, run)
        {
            cap = Some(excess);
            count = if count > most { most } else { count - count.div_ceil(8) };
            part = select(Wanted::Nodes(count));
        }
        (part, cap)
    }

    /// What `part` is too large for, if anything.
    fn excess(&self, part: &Part, most: usize, cells: usize, run: &Run) -> Option<Cap> {
        let nodes = part.node_count();
        let is_too_long = || {
            let edges = part.edges_from(0..nodes).count();
            // A cell has up to five characters, and a row its line break.
            let board =
                if self.style().nodes == Nodes::Boards { 6 * cells.min(64) + 80 } else { 0 };
            edges > MERMAID_EDGES || 1000 + nodes * (40 + board) + edges * 35 > MERMAID_CHARACTERS
        };
        if nodes > most || (self.format == Format::Mermaid && is_too_long()) {
            return Some(Cap::Format);
        }
        // A PNG's pixels need as much again.
        let share = if self.format == Format::Png { 2 } else { 1 };
        (nodes > View::AUTO_NODES && !run.has_room_for(share * nodes * self.bytes_per_node(cells)))
            .then_some(Cap::Memory)
    }
}
