//! One description of a picture, which DOT, SVG, PNG and Mermaid all draw.

mod cards;
mod dots;
mod layout;
mod ordering;
mod point;

use std::ops::Range;

use super::options::{Direction, Nodes, Theme};
use super::palette::Rgb;
use crate::board::{Board, Position, Tile, Transform};
pub(super) use cards::{CardLook, FOOTER_FONT, FOOTER_LINE, short_label};
pub(super) use dots::DotLayout;
pub(super) use layout::{LABEL_FONT, Layout, Route};
pub(super) use point::Point;

pub(super) const FONT: &str = "Helvetica,Arial,sans-serif";

/// A generous estimate, since the viewer chooses the font.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    let width = |c: char| match c {
        ' ' | '.' | ',' | ':' | '·' | 'i' | 'l' | 't' | 'f' | 'r' => 0.37,
        'a'..='z' | '0'..='9' => 0.65,
        _ => 0.85,
    };
    text.chars().map(width).sum::<f64>() * size
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    pub(super) theme: Theme,
    pub(super) direction: Direction,
    pub(super) nodes: Nodes,
    pub(super) no_caption: bool,
}

/// Boards in layers, joined by arrows. They are numbered from 0, layer by layer.
pub(super) trait Scene: Sync {
    fn outline(&self, nodes: Nodes) -> Outline;
    fn cards(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = Card> + '_>;
    /// The arrows from these cards.
    fn arrows(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = Arrow> + '_>;
}

/// What holds for a whole scene.
pub(super) struct Outline {
    pub(super) caption: Caption,
    /// Each layer's heading and cards.
    pub(super) layers: Vec<(String, Range<usize>)>,
    /// The cards of one path, which is drawn straight.
    pub(super) spine: Vec<usize>,
    pub(super) look: CardLook,
    /// By [`Card::shade`]: the colour of a dot.
    pub(super) shades: Vec<Rgb>,
}

impl Outline {
    pub(super) fn card_count(&self) -> usize {
        self.layers.last().map_or(0, |(_, cards)| cards.end)
    }
}

/// The words above a picture.
#[derive(Default)]
pub(super) struct Caption {
    pub(super) title: String,
    pub(super) subtitle: String,
    pub(super) legend: Vec<(Sample, String)>,
    /// What colours stand for: a heading, and each colour's label. Without this they would mean
    /// nothing, so it stays when the rest is left out.
    pub(super) key: Option<(&'static str, Vec<(Rgb, String)>)>,
}

/// What a line of the legend shows before its words.
#[derive(Clone, Copy)]
pub(super) enum Sample {
    /// A line of this colour and width.
    Line(Pen, f64),
    /// An outlined tile.
    Mark,
    /// A round, dashed frame.
    Chance,
    Text(&'static str),
}

#[derive(Clone, Copy)]
pub(super) enum Pen {
    Path,
    Meeting,
    Ink,
    Fixed(Rgb),
}

impl Pen {
    pub(super) fn color(self, theme: Theme) -> Rgb {
        match self {
            Self::Path => theme.colors().path,
            Self::Meeting => theme.colors().meeting,
            Self::Ink => theme.colors().ink,
            Self::Fixed(color) => color,
        }
    }
}

/// A node.
pub(super) struct Card {
    pub(super) board: Board,
    pub(super) footer: String,
    /// Whether it is part of the best play.
    pub(super) is_heavy: bool,
    /// Whether chance acts on it, and not the player.
    pub(super) is_chance: bool,
    /// The tiles that matter, in reading order.
    pub(super) marks: Vec<Position>,
    /// Which of [`Outline::shades`] it has as a dot.
    pub(super) shade: usize,
    /// Attributes for the programs that read a picture as data.
    pub(super) data: Vec<(&'static str, String)>,
}

/// An edge.
pub(super) struct Arrow {
    pub(super) source: usize,
    pub(super) target: usize,
    pub(super) label: String,
    pub(super) is_heavy: bool,
    pub(super) data: Vec<(&'static str, &'static str)>,
}

/// The sign that follows an arrow's label if its target is drawn turned or mirrored, and its meaning.
pub(super) fn sign_of(transform: Transform) -> (&'static str, &'static str) {
    match transform {
        Transform::Identity => ("", ""),
        Transform::FlipHorizontal => ("⇄", "then mirrored"),
        Transform::FlipVertical => ("⇅", "then flipped"),
        Transform::Rotate180 => ("½", "then turned round"),
        Transform::Transpose => ("╲", "then transposed"),
        Transform::Rotate90 => ("↻", "then turned right"),
        Transform::Rotate270 => ("↺", "then turned left"),
        Transform::AntiTranspose => ("╱", "then anti-transposed"),
    }
}

/// The legend's lines for the signs of these transforms.
pub(super) fn legend_of(transforms: impl Iterator<Item = Transform>) -> Vec<(Sample, String)> {
    let mut is_used = [false; 8];
    transforms.for_each(|transform| is_used[transform as usize] = true);
    let used = Transform::ALL[1..].iter().filter(|&&transform| is_used[transform as usize]);
    used.map(|&transform| sign_of(transform))
        .map(|(sign, meaning)| (Sample::Text(sign), meaning.to_owned()))
        .collect()
}

/// Every tile from `least` to `greatest`.
pub(super) fn tiles_between(least: Tile, greatest: Tile) -> impl Iterator<Item = Tile> {
    (least.rank()..=greatest.rank()).map(Tile::from_rank)
}
