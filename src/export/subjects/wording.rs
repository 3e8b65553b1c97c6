//! Labels and phrases that the pictures of several subjects share.

use crate::board::{MovePath, Transform};
use crate::export::picture::{LegendEntry, LegendSymbol};
use crate::graph::SubgraphEdge;

/// Returns the end of a title, which says how `path` reaches the title's tile. An example is the
/// `, by LU` in `Largest tile 8, by LU`.
pub(super) fn by_path(path: &MovePath) -> String {
    /// A path with more moves than this would make the title wider than its picture.
    const LONGEST_SPELT_OUT: usize = 16;
    match path.len() {
        0 => ": the start already has it".to_owned(),
        1..=LONGEST_SPELT_OUT => format!(", by {path}"),
        moves => format!(", by a path of {moves} moves"),
    }
}

/// Returns the end of a node's footer, such as ` · +2` if two of the node's edges lead to nodes that
/// the picture leaves out. Returns an empty text if `omitted` is 0.
pub(super) fn omitted_suffix(omitted: u8) -> String {
    if omitted == 0 { String::new() } else { format!(" · +{omitted}") }
}

/// Returns the sign that follows a move's label when the move's target is drawn rotated or reflected.
pub(super) fn transform_sign(transform: Transform) -> &'static str {
    sign_and_meaning(transform).0
}

/// Returns a legend entry for each [`transform_sign`] that labels a move among `edges`.
pub(super) fn transform_legend(edges: impl Iterator<Item = SubgraphEdge>) -> Vec<LegendEntry> {
    let mut is_used = [false; Transform::ALL.len()];
    for edge in edges {
        if edge.action.direction().is_some() {
            is_used[edge.transform as usize] = true;
        }
    }
    let mut legend = Vec::new();
    for transform in Transform::ALL {
        if transform != Transform::Identity && is_used[transform as usize] {
            let (sign, meaning) = sign_and_meaning(transform);
            legend.push(LegendEntry::new(LegendSymbol::Text(sign), meaning));
        }
    }
    legend
}

fn sign_and_meaning(transform: Transform) -> (&'static str, &'static str) {
    match transform {
        Transform::Identity => ("", ""),
        Transform::FlipHorizontal => ("⇄", "then reflected left to right"),
        Transform::FlipVertical => ("⇅", "then reflected top to bottom"),
        Transform::Rotate180 => ("½", "then rotated 180°"),
        Transform::Transpose => ("╲", "then reflected in this diagonal"),
        Transform::Rotate90 => ("↻", "then rotated clockwise"),
        Transform::Rotate270 => ("↺", "then rotated anticlockwise"),
        Transform::AntiTranspose => ("╱", "then reflected in this diagonal"),
    }
}
