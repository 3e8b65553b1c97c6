//! The colours of tiles and of pictures.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::options::Theme;
use crate::board::Tile;

/// A colour, given by its red, green and blue parts. A colour displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    /// Returns the colour for text on this background: dark text on a light colour, or else white.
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

/// The colour between and around the cells of a board, as in the original game.
pub(super) const FRAME: Rgb = Rgb::hex(0xbbada0);
/// The colour of the numbers on tiles.
pub(super) const INK: Rgb = Rgb::hex(0x2b2620);
/// The colour of an empty cell on a board that is drawn without numbers.
pub(super) const BLANK: Rgb = Rgb::hex(0xf3efe9);
/// The grey of the smallest values, when there are more values than a [`scale`] has colours.
pub(super) const UNSCALED: Rgb = Rgb::hex(0xbdb8b0);

/// The colours that a [`Theme`] gives to everything outside the boards.
#[derive(Clone, Copy)]
pub(super) struct ThemeColors {
    /// The colour behind the picture, or `None` for a transparent background.
    pub(super) background: Option<Rgb>,
    /// The colour of titles and other important text.
    pub(super) ink: Rgb,
    /// The colour of labels and other less important text.
    pub(super) muted: Rgb,
    /// The colour of ordinary edges and frames.
    pub(super) edge: Rgb,
    /// The colour of the optimal path. No tile has a similar hue, and it stands out in greyscale too.
    pub(super) path: Rgb,
    /// The colour that marks a state which is reached for a second time.
    pub(super) repeat: Rgb,
    /// The colour that marks a *cut*: a call in a traced search that returns at once, because its board
    /// cannot beat the best tile found so far.
    pub(super) cutoff: Rgb,
}

/// A colour that a scene asks for by its role. The [`Theme`] decides which colour has each role.
#[derive(Clone, Copy)]
pub(super) enum Paint {
    Ink,
    Path,
    Repeat,
    Cutoff,
    /// A colour that is the same in every theme.
    Fixed(Rgb),
}

impl ThemeColors {
    pub(super) fn of(self, paint: Paint) -> Rgb {
        match paint {
            Paint::Ink => self.ink,
            Paint::Path => self.path,
            Paint::Repeat => self.repeat,
            Paint::Cutoff => self.cutoff,
            Paint::Fixed(color) => color,
        }
    }
}

impl Theme {
    pub(super) fn colors(self) -> ThemeColors {
        let background = match self {
            Self::Light => Some(Rgb::hex(0xffffff)),
            Self::Dark => Some(Rgb::hex(0x16181d)),
            Self::Transparent => None,
        };
        let foreground = match self {
            Self::Light => [0x2b2620, 0x6f675e, 0x9c948a, 0x1546a0, 0xa8329a, 0xb84a00],
            Self::Dark => [0xece8e1, 0xaaa59d, 0x6f6d6a, 0x7db4ff, 0xf08fe0, 0xffa04d],
            Self::Transparent => [0x797979, 0x797979, 0x8c8c8c, 0x2f7be5, 0xc24fb4, 0xcc6410],
        };
        let [ink, muted, edge, path, repeat, cutoff] = foreground.map(Rgb::hex);
        ThemeColors { background, ink, muted, edge, path, repeat, cutoff }
    }
}

/// The colours of Paul Tol's discrete rainbow scheme, which colour-blind readers can tell apart.
const RAINBOW: [u32; SCALE_STEPS] = [
    0xd1bbd7, 0xae76a3, 0x882e72, 0x1965b0, 0x5289c7, 0x7bafde, 0x4eb265, 0x90c987, 0xcae0ab,
    0xf7f056, 0xf6c141, 0xf1932d, 0xe8601c, 0xdc050c,
];
/// The number of different colours that a [`scale`] can have.
pub(super) const SCALE_STEPS: usize = 14;

/// Returns colours for `count` values, from the least value to the greatest. Only the greatest
/// [`SCALE_STEPS`] values get colours of their own, and any smaller values are grey.
pub(super) fn scale(count: usize) -> Vec<Rgb> {
    /// Indices into `RAINBOW`. A scale of `count` values uses the first `count` of these indices. They
    /// are ordered so that a scale of few values gets colours that are far apart.
    const CHOSEN_FIRST: [usize; SCALE_STEPS] = [13, 5, 10, 3, 8, 2, 6, 0, 11, 9, 1, 4, 7, 12];
    let mut steps = CHOSEN_FIRST[..count.min(SCALE_STEPS)].to_vec();
    steps.sort_unstable();
    let least = std::iter::repeat_n(UNSCALED, count - steps.len());
    least.chain(steps.into_iter().map(|step| Rgb::hex(RAINBOW[step]))).collect()
}

/// The colours of the original game: for an empty cell, and then for the tiles 1, 2, 4, ... 2048.
const GAME_COLORS: [u32; 13] = [
    0xcdc1b4, 0xfaf6f0, 0xeee4da, 0xede0c8, 0xf2b179, 0xf59563, 0xf67c5f, 0xf65e3b, 0xedcf72,
    0xedcc61, 0xedc850, 0xedc53f, 0xedc22e,
];
/// The colours of the tiles above 2048, which are used again and again in this order. The original
/// game gives all those tiles one colour, which would make them hard to tell apart.
const LARGE_TILE_COLORS: [u32; 6] = [0x8fcf7a, 0x55bfa3, 0x6db8e8, 0xa9a0f0, 0xd58fe0, 0xf08fb5];

/// The colours of a tile. Every picture format and the terminal use the same colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TileColors {
    /// The colour of the tile's square.
    pub fill: Rgb,
    /// The colour of the tile's number.
    pub ink: Rgb,
}

impl TileColors {
    /// Returns the colours of `tile`.
    pub fn of(tile: Tile) -> Self {
        let rank = usize::from(tile.rank());
        let fill = match rank.checked_sub(GAME_COLORS.len()) {
            None => GAME_COLORS[rank],
            Some(excess) => LARGE_TILE_COLORS[excess % LARGE_TILE_COLORS.len()],
        };
        // The original game has white numbers on its yellow tiles, but those are hard to read in a
        // small picture. So every number is dark.
        Self { fill: Rgb::hex(fill), ink: INK }
    }
}
