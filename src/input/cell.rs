//! Reads one word as the content of a cell.

use serde::{Deserialize, Serialize};

use crate::board::Tile;

/// What the numbers of a board stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cells {
    /// Each number is the value of a tile, such as 16
    #[default]
    Tiles,
    /// Each number is the exponent of a tile: 4 means 16, and 0 means no tile
    Exponents,
    /// Each hexadecimal digit is the exponent of a tile; spaces and 0x are ignored
    Hex,
}

/// A 3x3 board has this many cells. The reader never assumes that a shorter line is a whole board.
pub(super) const FEWEST_CELLS_IN_FLAT_BOARD: usize = 9;

/// Returns the side of the square board that has `cells` cells, if the side is at least 3.
pub(super) fn side_of_flat_board(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && cells >= FEWEST_CELLS_IN_FLAT_BOARD).then_some(side)
}

/// numpy and pandas print this word in place of the cells that they leave out of a large array.
const ELLIPSIS: &str = "...";

/// Returns the tile that `word` stands for, or `None` if `word` is not a tile up to `largest`.
#[inline]
pub(super) fn tile(word: &str, cells: Cells, largest: Tile) -> Option<Tile> {
    let tile = match cells {
        _ if word == ELLIPSIS => return None,
        _ if is_empty_sign(word) => Tile::EMPTY,
        Cells::Tiles => Tile::new(value(word)?).ok()?,
        Cells::Exponents => tile_with_exponent(value(word)?),
        Cells::Hex => match word.as_bytes() {
            &[digit] => tile_with_exponent(char::from(digit).to_digit(16)?.into()),
            _ => return None,
        },
    };
    (tile <= largest).then_some(tile)
}

fn tile_with_exponent(exponent: u64) -> Tile {
    if exponent == 0 { Tile::EMPTY } else { Tile::power(exponent.min(63) as u8) }
}

/// Returns whether `word` means "no tile" without being a number, as `.`, `--` and `null` do.
#[inline]
pub(super) fn is_empty_sign(word: &str) -> bool {
    match word.as_bytes() {
        [] => true,
        [b'0'..=b'9', ..] => false,
        [sign @ (b'.' | b'-' | b'_'), rest @ ..] => rest.iter().all(|byte| byte == sign),
        _ => matches!(word, "null" | "NULL" | "None" | "nil" | "undefined" | "NaN" | "nan"),
    }
}

/// Returns whether `word` writes out "no tile", as `0` and `.` do. A blank cell does not.
pub(super) fn is_written_zero(word: &str) -> bool {
    !word.is_empty() && (is_empty_sign(word) || value(word) == Some(0))
}

/// Returns `word` without its `0x` prefix, if the rest consists of hexadecimal digits.
pub(super) fn hex_digits(word: &str) -> Option<&str> {
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);
    let is_hex = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_hex.then_some(digits)
}

pub(super) fn has_hex_prefix(word: &str) -> bool {
    word.starts_with("0x") || word.starts_with("0X")
}

/// Returns whether `word` looks like a whole board in hexadecimal, with one digit for each cell.
pub(super) fn is_hex_code(word: &str) -> bool {
    has_hex_prefix(word) || (word.len() >= FEWEST_CELLS_IN_FLAT_BOARD && hex_digits(word).is_some())
}

/// Returns whether the user probably meant `word` as a cell. The word need not be a valid tile:
/// `6` and `-2` look like cells, but `Case` does not.
pub(super) fn looks_like_cell(word: &str, cells: Cells) -> bool {
    is_empty_sign(word)
        || number(word.strip_prefix('-').unwrap_or(word)) != Numeral::None
        || is_hex_code(word)
        || (cells == Cells::Hex && looks_like_hex(word))
}

/// Returns whether `word` consists of hexadecimal digits, or does so except for a typing mistake.
fn looks_like_hex(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_hexdigit).count();
    let has_one_typo = word.len() > 3 && digits + 1 == word.len();
    digits == word.len() || (has_one_typo && word.bytes().any(|byte| byte.is_ascii_digit()))
}

/// Returns the whole number that `word` spells, or `None` if `word` spells no whole number.
#[inline]
pub(super) fn value(word: &str) -> Option<u64> {
    match number(word) {
        Numeral::Whole(value) => Some(value),
        Numeral::Unusable | Numeral::None => None,
    }
}

/// The result of reading a word as a number.
#[derive(Clone, Copy, PartialEq)]
enum Numeral {
    Whole(u64),
    /// The word is a number, but the number has a fraction, is too large, or has leading zeros.
    Unusable,
    /// The word is not a number.
    None,
}

/// Reads `word` as a number in any spelling.
#[inline]
fn number(word: &str) -> Numeral {
    match plain_number(word) {
        Some(value) => Numeral::Whole(value),
        None => spelled_number(word),
    }
}

/// Returns the value of `word` if it has only digits and no leading zero. Nearly all words of a large
/// input are like that, so this quick test comes before the other spellings.
#[inline]
fn plain_number(word: &str) -> Option<u64> {
    /// A number with at most this many digits always fits in 64 bits.
    const MOST_DIGITS: usize = 19;
    let digits = word.as_bytes();
    if digits.is_empty() || digits.len() > MOST_DIGITS || (digits.len() > 1 && digits[0] == b'0') {
        return None;
    }
    let mut value = 0;
    for &digit in digits {
        if !digit.is_ascii_digit() {
            return None;
        }
        value = value * 10 + u64::from(digit - b'0');
    }
    Some(value)
}

/// Reads a number in the spellings that people and programs use: `1024`, `1,024`, `1k`, `1024L`,
/// `1024.0`, `1.024e+03` and `np.int64(1024)`.
fn spelled_number(word: &str) -> Numeral {
    let word = without_numpy_type(word);
    let end = word.bytes().position(|byte| !byte.is_ascii_digit()).unwrap_or(word.len());
    let (digits, suffix) = word.split_at(end);
    if digits.is_empty() {
        return Numeral::None;
    }
    // A word such as `0012` is a row of exponents and not the number 12.
    let has_leading_zero = digits.len() > 1 && digits.starts_with('0');
    let whole = if has_leading_zero { None } else { digits.parse::<u64>().ok() };
    let value = match suffix.as_bytes() {
        b"" | b"L" | b"LL" | b"ll" => whole,
        b"k" | b"K" => whole.and_then(|count| count.checked_mul(1024)),
        [b',', ..] if !digits.starts_with('0') && has_thousands_groups(word) => {
            word.replace(',', "").parse().ok()
        }
        // Scientific notation needs a point or a plus sign, so the typo `2e0` is not a number.
        [b'.', ..] | [b'e' | b'E', b'+', ..] => {
            let Ok(real) = word.parse::<f64>() else { return Numeral::None };
            let is_exact =
                suffix.contains(['e', 'E']) || suffix[1..].bytes().all(|digit| digit == b'0');
            (is_exact && real.fract() == 0.0 && real < 1e18).then_some(real as u64)
        }
        _ => return Numeral::None,
    };
    value.map_or(Numeral::Unusable, Numeral::Whole)
}

/// Returns `2` for `np.int64(2)`, and returns any other word unchanged.
fn without_numpy_type(word: &str) -> &str {
    if word.starts_with("np.")
        && let Some((_, argument)) = word.split_once('(')
        && let Some(argument) = argument.strip_suffix(')')
    {
        return argument;
    }
    word
}

/// Returns whether exactly three digits follow each comma in `word`, as in `1,048,576`.
fn has_thousands_groups(word: &str) -> bool {
    let is_group =
        |group: &str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
    word.split(',').skip(1).all(is_group)
}
