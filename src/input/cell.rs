//! One cell's text.

use super::error::{Parsed, fault, shown};
use super::{Cells, Reader};
use crate::board::Tile;

/// `text` without the spaces and quotes around it.
pub(super) fn bare(text: &str) -> &str {
    text.trim_matches([' ', '"', '\'', '`'])
}

/// Whether `cell` is a sign for "no tile". A bar stands for the blank cell that it closes.
pub(super) fn is_mark(cell: &str) -> bool {
    match cell.as_bytes() {
        [sign @ (b'.' | b'-' | b'_'), rest @ ..] => rest.iter().all(|byte| byte == sign),
        _ => matches!(cell, "|" | "null" | "NULL" | "None" | "nil" | "undefined" | "NaN" | "nan"),
    }
}

/// Whether `cell` is written as a cell is, though perhaps with a value that no tile has.
pub(super) fn is_cell(cell: &str) -> bool {
    cell.is_empty() || is_mark(cell) || number(cell.strip_prefix('-').unwrap_or(cell)).is_some()
}

/// A number that is not negative, as people and programs print it: `1024`, `1,024`, `1024L`,
/// `1024.` or `1.024e+03`. The inner `None` is one that is not whole, or is too large.
fn number(cell: &str) -> Option<Option<u64>> {
    if let Ok(plain) = cell.parse()
        && !cell.starts_with('+')
    {
        return Some(Some(plain));
    }
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let integer =
        ["LL", "ll", "L"].iter().find_map(|suffix| cell.strip_suffix(suffix)).unwrap_or(cell);
    if digits(integer) {
        return Some(integer.parse().ok());
    }
    if let Some((first, others)) = cell.split_once(',') {
        let grouped =
            digits(first) && others.split(',').all(|group| group.len() == 3 && digits(group));
        return grouped.then(|| cell.replace(',', "").parse().ok());
    }
    // A point or a signed exponent is required, so that the slip `2e0` is not taken for a number.
    let (whole, rest) = cell
        .split_once('.')
        .or_else(|| Some(cell.split_at(cell.find("e+").or(cell.find("E+"))?)))?;
    let real = cell.parse::<f64>().ok().filter(|_| digits(whole))?;
    let exact = rest.contains(['e', 'E']) || rest.bytes().all(|byte| byte == b'0');
    Some((exact && real.fract() == 0.0 && real < 1e18).then_some(real as u64))
}

pub(super) fn value(cell: &str) -> Option<u64> {
    number(cell).flatten()
}

impl Reader {
    /// The tile that `cell` stands for, if it stands for one.
    pub(super) fn as_tile(self, cell: &str) -> Option<Tile> {
        let power =
            |exponent: u8| if exponent == 0 { Tile::EMPTY } else { Tile::power(exponent.min(63)) };
        let tile = match self.cells {
            _ if cell.is_empty() || is_mark(cell) => Tile::EMPTY,
            Cells::Tiles => Tile::new(value(cell)?).ok()?,
            Cells::Exponents => power(value(cell)?.try_into().ok()?),
            Cells::Hex => power(u8::from_str_radix(cell, 16).ok().filter(|_| cell.len() == 1)?),
        };
        (tile <= if self.takes_merged_tiles { Tile::MAX } else { Tile::MAX_START }).then_some(tile)
    }

    pub(super) fn tile(self, cell: &str) -> Parsed<'_, Tile> {
        self.as_tile(cell).map_or_else(|| self.not_a_tile(cell, ""), Ok)
    }

    pub(super) fn not_a_tile<'t, T>(self, cell: &'t str, advice: &str) -> Parsed<'t, T> {
        let (expected, advice) = match self.cells {
            Cells::Tiles
                if self
                    .cells(Cells::Exponents)
                    .as_tile(cell)
                    .is_some_and(|tile| tile.value() < 1 << 18) =>
            {
                (
                    "0 or a power of two from 1 to 2^40",
                    " (if the cells are exponents, add --cells exponents)",
                )
            }
            Cells::Tiles => {
                ("0 or a power of two from 1 to 2^40", hex_advice(cell).unwrap_or(advice))
            }
            Cells::Exponents => ("an exponent from 0 to 40", advice),
            Cells::Hex => ("a hexadecimal digit", advice),
        };
        fault(cell, format!("`{}` is not a tile; expected {expected}{advice}", shown(cell)))
    }
}

/// What to say if `word` could be a run of exponents.
pub(super) fn hex_advice(word: &str) -> Option<&'static str> {
    let digits = word.strip_prefix("0x").unwrap_or(word);
    let is_run = digits.len() >= 3 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    (is_run && word.contains(|c: char| c.is_ascii_digit()))
        .then_some(" (if each digit is an exponent, add --cells hex)")
}
