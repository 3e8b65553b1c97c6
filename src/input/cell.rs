//! One cell's text.

use super::error::{Parsed, fault, shown};
use crate::board::Tile;

/// `text` without the spaces and quotes around it.
pub(super) fn bare(text: &str) -> &str {
    text.trim_matches([' ', '"', '\'', '`'])
}

/// Whether `cell` is a sign for "no tile".
pub(super) fn is_mark(cell: &str) -> bool {
    matches!(cell, "." | "-" | "_")
}

/// Whether `cell` is written as a cell is, though perhaps with a value that no tile has.
pub(super) fn is_cell(cell: &str) -> bool {
    cell.is_empty() || is_mark(cell) || number(cell.strip_prefix('-').unwrap_or(cell)).is_some()
}

/// A number that is not negative, as people and programs print it: `1024`, `1,024`, `1024L`,
/// `1024.` or `1.024e+03`. The inner `None` is one that is not whole, or is too large.
fn number(cell: &str) -> Option<Option<u64>> {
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

/// The tile that `cell` stands for, if it stands for one.
pub(super) fn as_tile(cell: &str) -> Option<Tile> {
    if cell.is_empty() || is_mark(cell) {
        return Some(Tile::EMPTY);
    }
    Tile::new(value(cell)?).ok().filter(|&tile| tile <= Tile::MAX_START)
}

pub(super) fn tile(cell: &str) -> Parsed<'_, Tile> {
    as_tile(cell).map_or_else(|| not_a_tile(cell, ""), Ok)
}

pub(super) fn not_a_tile<'t, T>(cell: &'t str, advice: &str) -> Parsed<'t, T> {
    fault(
        cell,
        format!(
            "`{}` is not a tile; expected 0 or a power of two from 1 to 2^40{advice}",
            shown(cell)
        ),
    )
}
