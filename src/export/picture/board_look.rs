//! The sizes and the colours of a board in a picture, and the text under the board.

use std::collections::{BTreeMap, BTreeSet};

use super::{ColorKey, Point, SceneNode, text_width};
use crate::board::{Board, Tile};
use crate::export::palette::{BLANK, Rgb, SCALE_STEPS, TileColors, UNSCALED, scale};

/// The height in pixels of one line of a node's footer.
pub(in crate::export) const FOOTER_LINE: f64 = 14.0;
/// The font size of a node's footer.
pub(in crate::export) const FOOTER_FONT: f64 = 10.0;
/// A board without numbers gets this many extra lines in its footer, to list its marked tiles.
const MARKED_TILE_LINES: usize = 2;

/// How all the boards of one picture are drawn.
///
/// A small board is *numbered*: it looks as in the game, with a number on each tile. A large board
/// has no room for numbers, so it is a grid of colours, and the caption has a key to the colours.
pub(in crate::export) struct BoardLook {
    /// The side of a cell, in pixels.
    pub(in crate::export) cell: usize,
    /// The space between two cells, in pixels.
    pub(in crate::export) gap: usize,
    /// The width and the height of the board alone.
    pub(in crate::export) board_size: Point,
    /// The width and the height of a whole node: the board, the footer and a margin.
    pub(in crate::export) node_size: Point,
    /// The colour of each tile in a grid of colours, or `None` if the boards are numbered.
    grid_colors: Option<BTreeMap<Tile, Rgb>>,
}

impl BoardLook {
    /// Returns the look of numbered boards that are shaped like `shape`. `widest_footer` is a sample
    /// of the largest footer that must fit under a board, with one string for each line.
    pub(in crate::export) fn numbered(shape: &Board, widest_footer: &[&str]) -> Self {
        let cell = if shape.tiles().len() <= 36 { 26 } else { 22 };
        Self::new(shape, cell, None, widest_footer)
    }

    /// Returns the style that draws a board as coloured cells with no numbers. Each of `tiles` gets a
    /// colour.
    pub(in crate::export) fn colored(
        shape: &Board,
        widest_footer: &[&str],
        tiles: impl Iterator<Item = Tile>,
    ) -> Self {
        let tiles: BTreeSet<_> = tiles.filter(|tile| !tile.is_empty()).collect();
        let colors = tiles.iter().copied().zip(scale(tiles.len())).collect();
        let cell = (180 / shape.rows().max(shape.cols())).clamp(7, 14);
        Self::new(shape, cell, Some(colors), widest_footer)
    }

    /// Chooses how to draw the boards. Small boards show a number on each tile
    /// ([`numbered`](Self::numbered)), and large boards show only colours ([`colored`](Self::colored)).
    pub(in crate::export) fn fitting(
        shape: &Board,
        widest_footer: &[&str],
        tiles: impl Iterator<Item = Tile>,
    ) -> Self {
        /// On a board with more cells than this, the numbers would be too small to read.
        const MOST_NUMBERED_CELLS: usize = 64;
        /// Numbered boards with a longer side than this would make the picture long and narrow.
        const LONGEST_NUMBERED_SIDE: usize = 16;
        let longest_side = shape.rows().max(shape.cols());
        if shape.tiles().len() <= MOST_NUMBERED_CELLS && longest_side <= LONGEST_NUMBERED_SIDE {
            Self::numbered(shape, widest_footer)
        } else {
            Self::colored(shape, widest_footer, tiles)
        }
    }

    fn new(
        shape: &Board,
        cell: usize,
        grid_colors: Option<BTreeMap<Tile, Rgb>>,
        widest_footer: &[&str],
    ) -> Self {
        let (gap, extra_lines, least_width) =
            if grid_colors.is_none() { (2, 0, 0.0) } else { (0, MARKED_TILE_LINES, 120.0) };
        let length = |cells: usize| (cells * (cell + gap) + gap) as f64;
        let board_size = Point::new(length(shape.cols()), length(shape.rows()));
        let line_widths = widest_footer.iter().map(|line| text_width(line, FOOTER_FONT).ceil());
        let width = line_widths.fold(board_size.x.max(least_width), f64::max);
        let footer_height = (widest_footer.len() + extra_lines) as f64 * FOOTER_LINE;
        let node_size = Point::new(width + 10.0, board_size.y + footer_height + 10.0);
        Self { cell, gap, board_size, node_size, grid_colors }
    }

    pub(in crate::export) fn is_numbered(&self) -> bool {
        self.grid_colors.is_none()
    }

    /// Returns the colour of a cell that holds `tile`.
    pub(in crate::export) fn fill(&self, tile: Tile) -> Rgb {
        match &self.grid_colors {
            None => TileColors::of(tile).fill,
            Some(colors) => colors.get(&tile).copied().unwrap_or(BLANK),
        }
    }

    /// Returns the text on `tile` and the font size of that text, or `None` if the tile has no text.
    pub(in crate::export) fn number(&self, tile: Tile) -> Option<(String, usize)> {
        /// The font size for a number of one to four digits, in percent of the cell's side.
        const PERCENT_BY_DIGITS: [usize; 4] = [50, 50, 41, 32];
        if !self.is_numbered() || tile.is_empty() {
            return None;
        }
        let label = short_label(tile);
        let percent = if label.is_ascii() { PERCENT_BY_DIGITS[label.len() - 1] } else { 50 };
        Some((label, self.cell * percent / 100))
    }

    /// Returns all the lines of text under a node's board. A grid of colours shows no numbers, so
    /// its marked tiles are listed after the node's own footer.
    pub(in crate::export) fn footer(&self, node: &SceneNode) -> Vec<String> {
        let mut lines = node.footer.clone();
        if !self.is_numbered() {
            lines.extend(self.marked_tiles_as_sum(node));
        }
        lines
    }

    /// Returns the node's marked tiles as a sum such as `512 + 2×256`, wrapped to the node's width.
    fn marked_tiles_as_sum(&self, node: &SceneNode) -> Vec<String> {
        let mut counts = BTreeMap::new();
        for &position in &node.marks {
            *counts.entry(node.board[position]).or_insert(0) += 1;
        }
        let mut lines: Vec<String> = Vec::new();
        for (&tile, &count) in counts.iter().rev() {
            let factor = if count == 1 { String::new() } else { format!("{count}×") };
            let term = factor + &short_label(tile);
            let line_count = lines.len();
            let Some(line) = lines.last_mut() else {
                lines.push(term);
                continue;
            };
            if text_width(&format!("{line} + {term} …"), FOOTER_FONT) < self.node_size.x - 6.0 {
                *line += &format!(" + {term}");
            } else if line_count < MARKED_TILE_LINES {
                lines.push(format!("+ {term}"));
            } else {
                *line += " …";
                break;
            }
        }
        lines
    }

    /// Returns the key to a grid's colours, or `None` if the boards are numbered.
    pub(in crate::export) fn key(&self) -> Option<ColorKey> {
        let tiles = self.grid_colors.as_ref()?.keys();
        let has_unscaled_tiles = tiles.len() > SCALE_STEPS;
        let mut key = ColorKey::of_scale("tiles", tiles.copied().map(short_label).collect());
        if has_unscaled_tiles {
            key.swatches.insert(0, (UNSCALED, "less".to_owned()));
        }
        Some(key)
    }
}

/// Formats a tile in at most four characters: `8192` as it is, and 16384 as `2¹⁴`.
pub(in crate::export) fn short_label(tile: Tile) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    match tile.value() {
        value @ ..10_000 => value.to_string(),
        value => {
            let exponent = value.ilog2() as usize;
            String::from_iter(['2', RAISED[exponent / 10], RAISED[exponent % 10]])
        }
    }
}
