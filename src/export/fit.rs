//! Decides how much of a graph is written: the view that suits the format, trimmed until it fits.

use super::mermaid;
use super::options::{Format, Nodes};
use super::settings::Export;
use super::sink::Cap;
use crate::board::Board;
use crate::graph::{LayeredGraph, Subgraph, ViewRequest};
use crate::runtime::Run;
use crate::space::{Allowance, Search, Space, View};

impl Export {
    /// Returns the view that will be written, before any trimming. Pass this view to
    /// [`Game::graph`](crate::game::Game::graph), which builds only the nodes that a view needs.
    pub fn chosen_view(&self) -> View {
        self.view_request().view()
    }

    /// Returns true if this export writes every node of a graph, with no limit on their number.
    /// Writing a large graph in that way can take a long time.
    pub fn is_streamed(&self) -> bool {
        self.view_request() == ViewRequest::View(View::Full) && self.most_nodes().is_none()
    }

    /// Runs [`Search::explore`], but keeps back enough of the search's time limit and memory limit to
    /// write the result afterwards. The search may therefore stop earlier.
    pub fn explore(&self, search: &Search, board: &Board) -> Space {
        /// The time that is allowed for producing one byte and writing it to a slow disk or pipe. The
        /// unit is a step of the search's time budget, which is about one nanosecond.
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
        if let Some(memory) = &mut search.limits.memory {
            *memory -= self.memory_to_reserve(*memory, board.tiles().len());
        }
        let allowance = Allowance { bytes: 0, steps: STEPS_PER_BYTE * bytes_per_state };
        search.explore_allowing(board, allowance)
    }

    /// Returns how many bytes of the memory `limit` a search must leave free for drawing a picture.
    /// The picture is drawn while the search's result is still in memory.
    pub(super) fn memory_to_reserve(&self, limit: u64, cells: usize) -> u64 {
        let nodes = if self.view_request() == ViewRequest::View(View::Auto) {
            View::AUTO_NODES
        } else {
            self.most_nodes().unwrap_or(0)
        };
        let pixel_bytes = if self.format == Format::Png { limit / 4 } else { 0 };
        (pixel_bytes + (nodes * self.bytes_per_node(cells)) as u64).min(limit / 2)
    }

    /// Returns the part of `graph` that is written. Also returns the reason if that part is smaller
    /// than the view that was asked for.
    pub(super) fn fit<'g>(
        &self,
        graph: &'g dyn LayeredGraph,
        run: &Run,
    ) -> (Subgraph<'g>, Option<Cap>) {
        let mut request = self.view_request();
        let Some(most_nodes) = self.most_nodes() else {
            return (self.select(graph, request), None);
        };
        let mut cap = None;
        if let ViewRequest::NodeCount(count) = request
            && count.min(graph.node_count()) > most_nodes
        {
            request = ViewRequest::NodeCount(most_nodes);
            cap = Some(Cap::Format);
        }
        let mut subgraph = self.select(graph, request);
        let mut count = subgraph.node_count();
        // Trimming stops at the length of the optimal path, because every view keeps that whole path.
        while count > graph.optimal_path().len()
            && let Some(exceeded) = self.cap_exceeded_by(&subgraph, run)
        {
            cap = Some(exceeded);
            count = self.smaller_count(count);
            subgraph = self.select(graph, ViewRequest::NodeCount(count));
        }
        // Mermaid draws nothing at all if a flowchart is too large, so here even the path is cut short.
        while self.format == Format::Mermaid
            && self.cap_exceeded_by(&subgraph, run) == Some(Cap::Format)
        {
            cap = Some(Cap::Format);
            subgraph.truncate(self.smaller_count(subgraph.node_count()));
        }
        (subgraph, cap)
    }

    /// Returns the number of nodes to try next, after `count` nodes were too many.
    pub(super) fn smaller_count(&self, count: usize) -> usize {
        match self.most_nodes() {
            Some(most_nodes) if count > most_nodes => most_nodes,
            _ => count - count.div_ceil(8),
        }
    }

    /// Returns why a graph is too large to write (the format or the memory limit), or `None` if the
    /// graph fits. The graph has `nodes` boards of `cells` cells each. `count_edges` is called only if
    /// the format limits the number of edges.
    pub(super) fn exceeded_cap(
        &self,
        nodes: usize,
        cells: usize,
        count_edges: impl FnOnce() -> usize,
        run: &Run,
    ) -> Option<Cap> {
        let most_nodes = self.most_nodes()?;
        if nodes > most_nodes {
            return Some(Cap::Format);
        }
        if self.format == Format::Mermaid
            && !mermaid::surely_fits(nodes, count_edges(), cells, self.style().nodes)
        {
            return Some(Cap::Format);
        }
        // A PNG needs twice the memory, because it also holds its pixels.
        let copies = if self.format == Format::Png { 2 } else { 1 };
        let bytes = copies * nodes * self.bytes_per_node(cells);
        if nodes > View::AUTO_NODES && !run.has_room_for(bytes) { Some(Cap::Memory) } else { None }
    }

    fn cap_exceeded_by(&self, subgraph: &Subgraph, run: &Run) -> Option<Cap> {
        let nodes = subgraph.node_count();
        let cells = subgraph.start().tiles().len();
        self.exceeded_cap(nodes, cells, || subgraph.edges_from(0..nodes).count(), run)
    }

    /// Returns the nodes of `request`, together with the nodes of every path that is to be kept.
    fn select<'g>(&self, graph: &'g dyn LayeredGraph, request: ViewRequest) -> Subgraph<'g> {
        let mut subgraph = Subgraph::new(graph, request);
        subgraph.edges = self.edges.unwrap_or_default();
        for path in &self.keep {
            subgraph.keep(path);
        }
        subgraph
    }

    /// Returns the nodes that the user asked for, or else the default for the format.
    fn view_request(&self) -> ViewRequest {
        let draws_boards = self.format.is_picture() && self.style().nodes == Nodes::Boards;
        match (self.max_nodes, self.view) {
            (Some(count), _) => ViewRequest::NodeCount(count),
            (None, Some(view)) => ViewRequest::View(view),
            (None, None) if draws_boards => ViewRequest::View(View::Auto),
            (None, None) => ViewRequest::View(View::Full),
        }
    }

    /// Returns the most nodes that are written in this format, or `None` if there is no limit.
    pub(super) fn most_nodes(&self) -> Option<usize> {
        /// More dots than this cannot be told apart, so more are drawn only on request.
        const MOST_DOTS: usize = 10_000;
        /// A browser becomes very slow when a picture has more nodes than this.
        const MOST_IN_A_BROWSER: usize = 30_000;
        let has_default_view = self.view.is_none() && self.max_nodes.is_none();
        let draws_dots = self.style().nodes == Nodes::Dots;
        match self.format {
            Format::Mermaid => Some(mermaid::MOST_EDGES),
            Format::Png => Some(MOST_DOTS),
            Format::Dot | Format::Svg if draws_dots && has_default_view => Some(MOST_DOTS),
            Format::Svg | Format::Html => Some(MOST_IN_A_BROWSER),
            Format::Dot | Format::Json | Format::Graphml | Format::Csv => None,
        }
    }

    /// Returns the measured memory that one node and its edges take while a picture is drawn.
    fn bytes_per_node(&self, cells: usize) -> usize {
        match (self.format, self.style().nodes) {
            (Format::Png, Nodes::Dots) => 6 << 10,
            // Boards of up to 64 cells show numbers, and a PNG turns each digit into a shape.
            (Format::Png, Nodes::Boards) => (40 << 10) + cells.min(64) * (6 << 10) + cells * 100,
            _ => 1 << 10,
        }
    }
}
