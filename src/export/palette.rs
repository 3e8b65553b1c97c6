//! The colours of tiles and of pictures.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::options::Theme;
use crate::board::Tile;

/// A colour as red, green and blue. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    /// Dark or white, whichever reads better on this.
    pub(super) fn contrasting(self) -> Self {
        let brightness = 3 * u32::from(self.0) + 6 * u32::from(self.1) + u32::from(self.2);
        if brightness > 1250 { INK } else { Self::hex(0xffffff) }
    }

    const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self(red, green, blue)
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", u32::from_be_bytes([0, self.0, self.1, self.2]))
    }
}

pub(super) const FRAME: Rgb = Rgb::hex(0xbbada0);
pub(super) const INK: Rgb = Rgb::hex(0x2b2620);
/// An empty cell, and a tile too small for a [`scale`], where boards are drawn without numbers.
pub(super) const BLANK: Rgb = Rgb::hex(0xf3efe9);
pub(super) const UNSCALED: Rgb = Rgb::hex(0xbdb8b0);

/// What a [`Theme`] paints with.
#[derive(Clone, Copy)]
pub(super) struct Colors {
    pub(super) background: Option<Rgb>,
    pub(super) ink: Rgb,
    pub(super) muted: Rgb,
    pub(super) edge: Rgb,
    /// The best play: far from every tile in hue, and from the background in greyscale.
    pub(super) path: Rgb,
    /// An edge by which a second path reaches a state.
    pub(super) meeting: Rgb,
}

impl Theme {
    pub(super) fn colors(self) -> Colors {
        let (background, rest) = match self {
            Self::Light => (Some(0xffffff), [0x2b2620, 0x6f675e, 0x9c948a, 0x1546a0, 0xa8329a]),
            Self::Dark => (Some(0x16181d), [0xece8e1, 0xaaa59d, 0x6f6d6a, 0x7db4ff, 0xf08fe0]),
            Self::Transparent => (None, [0x797979, 0x797979, 0x8c8c8c, 0x2f7be5, 0xc24fb4]),
        };
        let [ink, muted, edge, path, meeting] = rest.map(Rgb::hex);
        Colors { background: background.map(Rgb::hex), ink, muted, edge, path, meeting }
    }
}

/// The colours of Paul Tol's discrete rainbow, which stay apart for the colour-blind.
const RAINBOW: [u32; SCALE_STEPS] = [
    0xd1bbd7, 0xae76a3, 0x882e72, 0x1965b0, 0x5289c7, 0x7bafde, 0x4eb265, 0x90c987, 0xcae0ab,
    0xf7f056, 0xf6c141, 0xf1932d, 0xe8601c, 0xdc050c,
];
/// The colours of that rainbow.
pub(super) const SCALE_STEPS: usize = 14;

/// Colours for `count` values, from least to greatest, where no number tells them apart. Only the
/// greatest [`SCALE_STEPS`] get one of their own.
pub(super) fn scale(count: usize) -> Vec<Rgb> {
    /// The first few of these are always far apart.
    const CHOSEN_FIRST: [usize; SCALE_STEPS] = [13, 5, 10, 3, 8, 2, 6, 0, 11, 9, 1, 4, 7, 12];
    let mut steps = CHOSEN_FIRST[..count.min(SCALE_STEPS)].to_vec();
    steps.sort_unstable();
    let least = std::iter::repeat_n(UNSCALED, count - steps.len());
    least.chain(steps.into_iter().map(|step| Rgb::hex(RAINBOW[step]))).collect()
}

/// No tile, then 1, 2, 4, ... 2048.
const GAME: [u32; 13] = [
    0xcdc1b4, 0xfaf6f0, 0xeee4da, 0xede0c8, 0xf2b179, 0xf59563, 0xf67c5f, 0xf65e3b, 0xedcf72,
    0xedcc61, 0xedc850, 0xedc53f, 0xedc22e,
];
/// The game has one colour past 2048. These repeat instead, so that neighbouring values differ.
const BEYOND: [u32; 6] = [0x8fcf7a, 0x55bfa3, 0x6db8e8, 0xa9a0f0, 0xd58fe0, 0xf08fb5];

/// How a tile is painted, in every format and on a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TileColors {
    /// The tile itself.
    pub fill: Rgb,
    /// Its number.
    pub ink: Rgb,
}

impl TileColors {
    /// The colours of `tile`.
    pub fn of(tile: Tile) -> Self {
        let rank = usize::from(tile.rank());
        let fill = GAME.get(rank).unwrap_or_else(|| &BEYOND[(rank - GAME.len()) % BEYOND.len()]);
        // The game's white numbers are too faint on its yellows for a small or grey picture.
        Self { fill: Rgb::hex(*fill), ink: INK }
    }
}
