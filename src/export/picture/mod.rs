//! The description of a picture, and the layouts that place its nodes.
//!
//! A *scene* describes a picture without giving any positions: boards in layers, labelled edges, and
//! a caption. DOT, SVG, PNG and Mermaid all draw the same scene. Read `scene.rs` first.
//!
//! A picture draws each node either as a board or as a dot. `layout.rs` places boards, with the help
//! of `ordering.rs` and `tree_order.rs`, and `dots.rs` places dots.

mod board_look;
mod caption;
mod dots;
mod layout;
mod ordering;
mod point;
mod scene;
mod tree_order;

use super::options::{Direction, Nodes, Theme};
use crate::board::Tile;
pub(super) use board_look::{BoardLook, FOOTER_FONT, FOOTER_LINE, short_label};
pub(super) use caption::{Caption, ColorKey, LegendEntry, LegendSymbol};
pub(super) use dots::{DotsLayout, PlacedDot, reference_control};
pub(super) use layout::{BoardsLayout, EdgeShape, LABEL_FONT};
pub(super) use point::Point;
pub(super) use scene::{EdgeKind, Scene, SceneEdge, SceneLayer, SceneNode, ScenePlan};

/// The font families that a picture asks for, in order of preference.
pub(super) const FONT: &str = "Helvetica,Arial,sans-serif";

/// The user's choices about how a picture looks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PictureStyle {
    pub(super) theme: Theme,
    pub(super) direction: Direction,
    pub(super) nodes: Nodes,
    pub(super) no_caption: bool,
}

/// Estimates the width in pixels of `text` at the font size `size`. The estimate is on the high side,
/// because the program that displays the picture chooses the actual font.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    let width = |character: char| match character {
        ' ' | '.' | ',' | ':' | '·' | 'i' | 'l' | 't' | 'f' | 'r' => 0.37,
        'a'..='z' | '0'..='9' => 0.65,
        _ => 0.85,
    };
    text.chars().map(width).sum::<f64>() * size
}

/// Returns every tile from `least` to `greatest`, including both.
pub(super) fn tiles_between(least: Tile, greatest: Tile) -> impl Iterator<Item = Tile> {
    (least.rank()..=greatest.rank()).map(Tile::from_rank)
}
