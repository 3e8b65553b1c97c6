//! The game's colours.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::Tile;

/// A colour as red, green and blue. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self(red, green, blue)
    }

    /// Halfway to white.
    pub(super) fn faded(self) -> Self {
        Self(self.0.midpoint(255), self.1.midpoint(255), self.2.midpoint(255))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", u32::from_be_bytes([0, self.0, self.1, self.2]))
    }
}

pub(super) const FRAME: Rgb = Rgb::hex(0xbbada0);
pub(super) const INK: Rgb = Rgb::hex(0x2b2620);
pub(super) const MUTED: Rgb = Rgb::hex(0x6f675e);
pub(super) const EDGE: Rgb = Rgb::hex(0x9c948a);
/// The optimal path: far from every tile in hue, and dark in greyscale.
pub(super) const PATH: Rgb = Rgb::hex(0x1546a0);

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
