//! What one word stands for in a cell.

use serde::{Deserialize, Serialize};

use super::error::{Fault, shown};
use crate::board::Tile;
use crate::remedy::Remedy;

/// What the numbers of a board stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cells {
    /// The numbers on the tiles
    #[default]
    Tiles,
    /// Their exponents, 0 being no tile
    Exponents,
    /// One exponent a hexadecimal digit, spaces and 0x aside
    Hex,
}

/// The cells of the smallest square that is ever written on one line.
pub(super) const FEWEST_FLAT: usize = 9;

/// Whether `word` is a sign for "no tile".
pub(super) fn is_mark(word: &str) -> bool {
    match word.as_bytes() {
        [] => true,
        [b'0'..=b'9', ..] => false,
        [sign @ (b'.' | b'-' | b'_'), rest @ ..] => rest.iter().all(|byte| byte == sign),
        _ => matches!(word, "null" | "NULL" | "None" | "nil" | "undefined" | "NaN" | "nan"),
    }
}

/// The digits of `word`, if it could be a run of exponents.
pub(super) fn hex_digits(word: &str) -> Option<&str> {
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(digits)
}

/// Whether `word` is written as a cell is, though perhaps with a value that no tile has.
pub(super) fn is_cell(word: &str) -> bool {
    let is_code = |digits: &str| digits.len() < word.len() || digits.len() >= FEWEST_FLAT;
    is_mark(word)
        || number(word.strip_prefix('-').unwrap_or(word)).is_some()
        || hex_digits(word).is_some_and(is_code)
}

/// A number that is not negative, as people and programs print it: `1024`, `1,024`, `1k`, `1024L`,
/// `1024.` or `1.024e+03`. The inner `None` is one that is not whole, is too large, or has the
/// leading zeros of a run of exponents.
fn number(word: &str) -> Option<Option<u64>> {
    let end = word.bytes().position(|byte| !byte.is_ascii_digit()).unwrap_or(word.len());
    let (digits, suffix) = word.split_at(end);
    let whole = digits.parse::<u64>().ok().filter(|_| digits == "0" || !digits.starts_with('0'));
    match suffix.as_bytes() {
        _ if digits.is_empty() => None,
        b"" | b"L" | b"LL" | b"ll" => Some(whole),
        b"k" | b"K" => Some(whole.and_then(|thousands| thousands.checked_mul(1024))),
        [b',', ..] => Some(word.replace(',', "").parse().ok()),
        // An exponent needs a point or a sign, so that the slip `2e0` is not taken for a number.
        [b'.', ..] | [b'e' | b'E', b'+', ..] => {
            let real = word.parse::<f64>().ok()?;
            let is_exact = suffix.contains(['e', 'E']) || suffix[1..].bytes().all(|b| b == b'0');
            Some((is_exact && real.fract() == 0.0 && real < 1e18).then_some(real as u64))
        }
        _ => None,
    }
}

pub(super) fn value(word: &str) -> Option<u64> {
    number(word).flatten()
}

impl Cells {
    /// The tile that `word` stands for, which may not exceed `largest`.
    pub(super) fn tile(self, word: &str, largest: Tile) -> Result<Tile, Fault<'_>> {
        let power = |exponent: u64| match exponent {
            0 => Tile::EMPTY,
            _ => Tile::power(exponent.min(63) as u8),
        };
        let tile = match self {
            _ if is_mark(word) => Some(Tile::EMPTY),
            Self::Tiles => value(word).and_then(|value| Tile::new(value).ok()),
            Self::Exponents => value(word).map(power),
            Self::Hex => u64::from_str_radix(word, 16).ok().filter(|_| word.len() == 1).map(power),
        };
        tile.filter(|&tile| tile <= largest).ok_or_else(|| self.not_a_tile(word))
    }

    fn not_a_tile(self, word: &str) -> Fault<'_> {
        /// No 4x4 game makes a tile above 2^17.
        const LIKELY_EXPONENTS: u64 = 17;
        let expected = match self {
            Self::Tiles => "0 or a power of two from 1 to 2^40",
            Self::Exponents => "an exponent from 0 to 40",
            Self::Hex => "a hexadecimal digit",
        };
        let mut message = format!("`{}` is not a tile; expected {expected}", shown(word));
        let mut remedy = None;
        if !is_cell(word) {
            message += " (if this line is not a row, start it with #)";
        } else if self == Self::Tiles && value(word).is_some_and(|n| n <= LIKELY_EXPONENTS) {
            message += "; it may be an exponent";
            remedy = Some(Remedy::set("cells", "exponents"));
        } else if self != Self::Hex && hex_digits(word).is_some_and(|digits| digits.len() > 2) {
            message += "; each digit may be an exponent";
            remedy = Some(Remedy::set("cells", "hex"));
        }
        Fault { remedy, ..Fault::at(word, message) }
    }
}
