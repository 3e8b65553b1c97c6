//! Places up to thousands of nodes as dots, in an area of about the shape of a page.
//!
//! The dots of each layer are spread evenly, in the order of their ids. Ids follow the order of the
//! paths that first reach the nodes, so the edges of those paths never cross each other.

use super::{Point, ScenePlan, text_width};
use crate::export::options::Direction;

/// The width and the height of the room for one layer's heading.
const HEADING_SIZE: Point = Point::new(70.0, 26.0);
/// The size of a full picture of dots, without its caption.
const PAGE_SIZE: Point = Point::new(1100.0, 760.0);
/// The picture grows beyond [`PAGE_SIZE`] when a layer has more dots than this.
const MOST_DOTS_ACROSS_PAGE: f64 = 4000.0;
const MARGIN: f64 = 10.0;

/// The positions of everything in a picture of dots.
pub(in crate::export) struct DotsLayout {
    /// The dots, indexed by the ids of their nodes.
    pub(in crate::export) dots: Vec<PlacedDot>,
    /// The index of each layer that has room for its heading, with the centre of that heading.
    pub(in crate::export) headings: Vec<(usize, Point)>,
    pub(in crate::export) size: Point,
}

#[derive(Clone, Copy)]
pub(in crate::export) struct PlacedDot {
    pub(in crate::export) centre: Point,
    pub(in crate::export) radius: f64,
}

/// Returns the control point of the quadratic Bézier curve for a dashed edge between two dots. Such an
/// edge often joins two dots of one column, where a straight line would be hidden under the dots.
pub(in crate::export) fn reference_control(from: Point, to: Point, direction: Direction) -> Point {
    let height = (to - from).facing(direction).y.abs();
    let bulge = Point::new((10.0 + 0.5 * height).min(110.0), 0.0).facing(direction);
    (from + to) * 0.5 - bulge
}

impl DotsLayout {
    pub(in crate::export) fn new(plan: &ScenePlan, direction: Direction) -> Self {
        // The positions are computed for layers that run from left to right. For a picture that runs
        // downwards, `facing` then swaps `x` and `y`.
        let layers = &plan.layers;
        let heading_height = HEADING_SIZE.facing(direction).y;
        let page = PAGE_SIZE.facing(direction);
        let most_dots = layers.iter().map(|layer| layer.nodes.len()).max().unwrap_or(1) as f64;
        let enlargement = (most_dots / MOST_DOTS_ACROSS_PAGE).sqrt().max(1.0);
        let layer_height = (most_dots * 24.0).min(page.y * enlargement);
        let gap_count = (layers.len() - 1).max(1) as f64;
        let layer_distance = (page.x * enlargement / gap_count).clamp(6.0, 240.0).round();

        let heading_widths = layers.iter().map(|layer| text_width(&layer.heading, 12.0) + 8.0);
        let heading_width =
            Point::new(heading_widths.fold(0.0, f64::max), 16.0).facing(direction).x;
        let layers_per_heading = (heading_width / layer_distance).ceil().max(1.0) as usize;
        let side_margin = MARGIN.max(heading_width / 2.0);

        let mut dots = Vec::new();
        let mut headings = Vec::new();
        let mut width = 0.0_f64;
        for (index, layer) in layers.iter().enumerate() {
            let x = side_margin + index as f64 * layer_distance;
            let dot_distance = layer_height / layer.nodes.len() as f64;
            let radius = (dot_distance * 0.42).clamp(2.2, 6.0).min(layer_distance * 0.4);
            // If the dots of a layer would touch each other in one column, they are staggered over a
            // few columns. With three columns, the dots go into columns 0, 1, 2, 0, 1, and so on.
            let column_distance = 2.0 * radius + 0.6;
            let most_columns = (layer_distance * 0.3 / (2.0 * radius)).max(1.0);
            let columns = (2.0 * radius / dot_distance).ceil().min(most_columns) as usize;
            for row in 0..layer.nodes.len() {
                let centre = Point::new(
                    x + (row % columns) as f64 * column_distance,
                    heading_height + (row as f64 + 0.5) * dot_distance,
                );
                width = width.max(centre.x + side_margin);
                dots.push(PlacedDot { centre: centre.facing(direction), radius });
            }
            if index % layers_per_heading == 0 {
                headings.push((index, Point::new(x, heading_height / 2.0 - 4.0).facing(direction)));
            }
        }
        let size = Point::new(width, heading_height + layer_height + MARGIN).facing(direction);
        Self { dots, headings, size }
    }
}
