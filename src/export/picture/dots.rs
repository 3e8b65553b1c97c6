//! Placing many states as dots on something shaped like a page.
//!
//! Each layer is spread evenly in the order of its first paths, so those never cross. The edges
//! that do cross are the ones by which paths meet.

use super::{Outline, Point, text_width};
use crate::export::options::Direction;

/// The room for headings, above or beside the layers.
const HEADING: Point = Point::new(70.0, 26.0);
const MARGIN: f64 = 10.0;

pub(in crate::export) struct DotLayout {
    /// Each dot's centre and radius.
    pub(in crate::export) dots: Vec<(Point, f64)>,
    /// The layers that there is room to name, and the middle of each one's heading.
    pub(in crate::export) headings: Vec<(usize, Point)>,
    pub(in crate::export) size: Point,
}

impl DotLayout {
    pub(in crate::export) fn new(outline: &Outline, direction: Direction) -> Self {
        let layers = &outline.layers;
        let heading = HEADING.facing(direction);
        let widest = layers.iter().map(|(_, cards)| cards.len()).max().unwrap_or(1) as f64;
        let page = Point::new(1100.0, 760.0);
        let page = if direction == Direction::Right { page } else { Point::new(page.y, page.x) };
        let breadth = (widest * 24.0).min(page.y * (widest / 4000.0).sqrt().max(1.0));
        let pitch = (page.x * (widest / 4000.0).sqrt().max(1.0) / (layers.len() - 1).max(1) as f64)
            .clamp(6.0, 240.0)
            .round();
        let longest =
            layers.iter().map(|(name, _)| text_width(name, 12.0) + 8.0).fold(0.0, f64::max);
        let name_length = Point::new(longest, 16.0).facing(direction).x;
        let named_every = (name_length / pitch).ceil().max(1.0) as usize;
        let first = MARGIN.max(name_length / 2.0);

        let mut dots = Vec::new();
        let mut headings = Vec::new();
        let mut length = 0.0_f64;
        for (layer, (_, cards)) in layers.iter().enumerate() {
            let step = breadth / cards.len() as f64;
            let along = first + layer as f64 * pitch;
            let radius = (step * 0.42).clamp(2.2, 6.0).min(pitch * 0.4);
            // Dots that would touch are staggered over a few columns.
            let spacing = 2.0 * radius + 0.6;
            let most_columns = (pitch * 0.3 / (2.0 * radius)).max(1.0);
            let columns = (2.0 * radius / step).ceil().min(most_columns) as usize;
            for place in 0..cards.len() {
                let centre = Point::new(
                    along + (place % columns) as f64 * spacing,
                    heading.y + (place as f64 + 0.5) * step,
                );
                length = length.max(centre.x + first);
                dots.push((centre.facing(direction), radius));
            }
            if layer % named_every == 0 {
                headings.push((layer, Point::new(along, heading.y / 2.0 - 4.0).facing(direction)));
            }
        }
        Self {
            dots,
            headings,
            size: Point::new(length, heading.y + breadth + MARGIN).facing(direction),
        }
    }
}
