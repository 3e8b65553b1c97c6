//! How a board and the words under it look.

use std::collections::{BTreeMap, BTreeSet};

use super::{Card, Point, text_width};
use crate::board::{Board, Tile};
use crate::export::palette::{BLANK, Rgb, SCALE_STEPS, TileColors, UNSCALED, scale};

/// The height of a line of text under a board, and the size of its letters.
pub(in crate::export) const FOOTER_LINE: f64 = 14.0;
pub(in crate::export) const FOOTER_FONT: f64 = 10.0;

pub(in crate::export) struct CardLook {
    /// The side of a cell, and the space between cells.
    pub(in crate::export) cell: usize,
    pub(in crate::export) gap: usize,
    pub(in crate::export) board: Point,
    /// With the footer and a margin.
    pub(in crate::export) card: Point,
    /// The colour of each tile, if boards are too large for numbers.
    colors: Option<BTreeMap<Tile, Rgb>>,
}

impl CardLook {
    /// Boards of this shape with their numbers, above footers no longer than this one.
    pub(in crate::export) fn numbered(shape: &Board, footer: &str) -> Self {
        Self::new(shape, if shape.tiles().len() <= 36 { 26 } else { 22 }, None, footer)
    }

    /// The same if the boards are small. Else they are grids of colour, which have these `tiles`.
    pub(in crate::export) fn fitting(
        shape: &Board,
        footer: &str,
        tiles: impl Iterator<Item = Tile>,
    ) -> Self {
        /// With more cells, the digits are too small to read.
        const MOST_NUMBERED: usize = 64;
        // Longer boards would stack up into a picture like a ribbon.
        const LONGEST_NUMBERED: usize = 16;
        if shape.tiles().len() <= MOST_NUMBERED
            && shape.rows().max(shape.cols()) <= LONGEST_NUMBERED
        {
            return Self::numbered(shape, footer);
        }
        Self::colored(shape, footer, tiles)
    }

    pub(in crate::export) fn colored(
        shape: &Board,
        footer: &str,
        tiles: impl Iterator<Item = Tile>,
    ) -> Self {
        let tiles: BTreeSet<_> = tiles.filter(|tile| !tile.is_empty()).collect();
        let colors = tiles.iter().copied().zip(scale(tiles.len())).collect();
        Self::new(shape, (180 / shape.rows().max(shape.cols())).clamp(7, 14), Some(colors), footer)
    }

    fn new(shape: &Board, cell: usize, colors: Option<BTreeMap<Tile, Rgb>>, footer: &str) -> Self {
        let (gap, lines, least_width) =
            if colors.is_none() { (2, 1.0, 0.0) } else { (0, 3.0, 120.0) };
        let length = |cells: usize| (cells * (cell + gap) + gap) as f64;
        let board = Point::new(length(shape.cols()), length(shape.rows()));
        let width = board.x.max(text_width(footer, FOOTER_FONT).ceil()).max(least_width);
        Self {
            cell,
            gap,
            board,
            card: Point::new(width + 10.0, board.y + lines * FOOTER_LINE + 10.0),
            colors,
        }
    }

    pub(in crate::export) fn is_numbered(&self) -> bool {
        self.colors.is_none()
    }

    pub(in crate::export) fn fill(&self, tile: Tile) -> Rgb {
        match &self.colors {
            None => TileColors::of(tile).fill,
            Some(colors) => colors.get(&tile).copied().unwrap_or(BLANK),
        }
    }

    /// The number on a tile, and the size of its digits.
    pub(in crate::export) fn number(&self, tile: Tile) -> Option<(String, usize)> {
        let label = (self.is_numbered() && !tile.is_empty()).then(|| short_label(tile))?;
        let percent = if label.is_ascii() { [50, 50, 41, 32][label.len() - 1] } else { 50 };
        Some((label, self.cell * percent / 100))
    }

    /// The lines under a card's board. Where that has no numbers, they give its marked tiles'.
    pub(in crate::export) fn footer(&self, card: &Card) -> Vec<String> {
        let mut counts = BTreeMap::new();
        for &position in card.marks.iter().filter(|_| !self.is_numbered()) {
            *counts.entry(card.board[position]).or_insert(0) += 1;
        }
        let mut lines = vec![card.footer.clone()];
        for (place, (&tile, &count)) in counts.iter().rev().enumerate() {
            let plus = if place == 0 { "" } else { " + " };
            let term =
                if count == 1 { String::new() } else { format!("{count}×") } + &short_label(tile);
            let is_last = lines.len() == 3;
            let line = lines.last_mut().expect("there is the footer");
            if place > 0
                && text_width(&format!("{line} + {term} …"), FOOTER_FONT) < self.card.x - 6.0
            {
                *line += &format!("{plus}{term}");
            } else if is_last {
                *line += " …";
                break;
            } else {
                lines.push(format!("{}{term}", plus.trim_start()));
            }
        }
        lines
    }

    /// What the colours of a grid stand for.
    pub(in crate::export) fn key(&self) -> Option<(&'static str, Vec<(Rgb, String)>)> {
        let colors = self.colors.as_ref()?;
        let unscaled = colors.len().saturating_sub(SCALE_STEPS);
        let scaled = colors.iter().skip(unscaled).map(|(&tile, &color)| (color, short_label(tile)));
        Some((
            "tiles",
            (unscaled > 0)
                .then(|| (UNSCALED, "less".to_owned()))
                .into_iter()
                .chain(scaled)
                .collect(),
        ))
    }
}

/// A tile in at most four characters: its value, or 2 with a raised exponent.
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
