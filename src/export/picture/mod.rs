//! What a picture of a graph shows and says, whether it is written as DOT or as SVG.

mod caption;
mod layout;
mod ordering;

use petgraph::graph::NodeIndex;

use super::palette::{INK, Rgb, TileColors};
use crate::board::{Position, Tile};
use crate::graph::StateGraph;
pub(super) use caption::{Sample, subtitle, title};
pub(super) use layout::{Layout, Point};

pub(super) const FONT: &str = "Helvetica,Arial,sans-serif";
/// The height of the line of text under a board, and the size of its letters.
pub(super) const FOOTER_HEIGHT: f64 = 16.0;
pub(super) const FOOTER_FONT: f64 = 10.0;
/// Boards with a longer side than this are drawn as grids of colour.
const NUMBERED_SIDE: usize = 8;

pub(super) struct Picture<'g> {
    pub(super) graph: &'g StateGraph,
    /// The side of a cell, in points.
    pub(super) cell: usize,
    pub(super) numbered: bool,
    /// For each step of the optimal path, the tiles that go into the winning tile.
    marks: Vec<Vec<Position>>,
}

/// How one cell is drawn.
pub(super) struct Cell {
    pub(super) fill: Rgb,
    /// The number and the size of its digits.
    pub(super) text: Option<(String, usize)>,
    pub(super) outlined: bool,
}

impl<'g> Picture<'g> {
    pub(super) fn new(graph: &'g StateGraph) -> Self {
        let side = graph.summary().rows.max(graph.summary().cols);
        let numbered = side <= NUMBERED_SIDE;
        let cell = match side {
            ..=5 => 24,
            6..=NUMBERED_SIDE => 20,
            _ => (128 / side).min(10),
        };
        Self { graph, cell, numbered, marks: graph.replay().sources() }
    }

    pub(super) fn cell(&self, node: NodeIndex, position: Position) -> Cell {
        let state = &self.graph.dag()[node];
        let marks = self.marks.get(state.depth as usize).filter(|_| state.on_path);
        let marked = marks.is_some_and(|marks| marks.binary_search(&position).is_ok());
        let tile = state.board[position];
        let fill = TileColors::of(tile).fill;
        if !self.numbered {
            // An outline would vanish at this size, so marked tiles are dark and the rest recede.
            return Cell {
                fill: if marked { INK } else { fill.faded() },
                text: None,
                outlined: false,
            };
        }
        let text = (!tile.is_empty()).then(|| short_label(tile)).map(|label| {
            let size = self.cell * [50, 50, 40, 32][label.chars().count() - 1] / 100;
            (label, size)
        });
        Cell { fill, text, outlined: marked }
    }

    /// The line under a state's board.
    pub(super) fn footer(&self, node: NodeIndex, folded: bool) -> String {
        let state = &self.graph.dag()[node];
        let text = if folded {
            format!("depth {}", state.depth)
        } else {
            format!("best {}", short_label(state.best_tile))
        };
        if state.omitted_moves == 0 { text } else { format!("{text} · +{}", state.omitted_moves) }
    }

    /// The size of a board with its frame.
    pub(super) fn board_size(&self) -> Point {
        let length = |cells: usize| (cells * (self.cell + self.gap()) + self.gap()) as f64;
        Point { x: length(self.graph.summary().cols), y: length(self.graph.summary().rows) }
    }

    /// The space between cells.
    pub(super) fn gap(&self) -> usize {
        if self.numbered { 2 } else { 0 }
    }

    /// The size of a state's box: its board, its footer and a margin.
    pub(super) fn node_size(&self) -> Point {
        const LONGEST_FOOTER: f64 = 70.0;
        let board = self.board_size();
        Point { x: board.x.max(LONGEST_FOOTER) + 8.0, y: board.y + FOOTER_HEIGHT + 6.0 }
    }
}

/// A tile in at most four characters: its value, or 2 with a raised exponent.
fn short_label(tile: Tile) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    match tile.value() {
        value @ ..10_000 => value.to_string(),
        value => {
            let exponent = value.ilog2() as usize;
            String::from_iter(['2', RAISED[exponent / 10], RAISED[exponent % 10]])
        }
    }
}
