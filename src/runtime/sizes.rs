//! Parses the sizes that users write: an amount of memory, and the shape of a board.
//!
//! The command and the Python package both call these functions, so they accept the same texts.

use crate::board::Board;

/// The reason why a text is not an amount of memory or the shape of a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseSizeError {
    /// The text is not a number with a unit, or the amount is less than 1 KiB.
    #[error("expected a size with its unit, such as 512M or 4G")]
    Memory,
    /// The text is a small number with no unit, and the field holds that number. The user has almost
    /// certainly forgotten the unit.
    #[error("with no unit that is {0} bytes; write a size such as {0}M, 512M or 4G")]
    MissingUnit(u64),
    /// The text does not have the form `4` or `3x4`, or a side is too small or too large.
    #[error("expected a shape such as 4 or 3x4, with each side from 1 to {}", Board::MAX_SIDE)]
    Shape,
}

/// Parses an amount of memory, such as `512M`, `1.5 GiB` or `4GB`, and returns it in bytes.
///
/// Every unit is a power of 1024. A number with no unit is a number of bytes.
///
/// ```
/// assert_eq!(slidegraph::parse_memory("1.5K"), Ok(1536));
/// ```
///
/// # Errors
/// Fails if the text is not an amount of at least 1 KiB, or if an amount below 1 MiB has no unit.
pub fn parse_memory(text: &str) -> Result<u64, ParseSizeError> {
    const KIB: u64 = 1 << 10;
    const MIB: u64 = 1 << 20;
    let parsed = parse_size::Config::new().with_binary().parse_size(text);
    let bytes = parsed.map_err(|_| ParseSizeError::Memory)?;
    let has_unit = text.parse::<u64>().is_err();
    if !has_unit && bytes < MIB {
        Err(ParseSizeError::MissingUnit(bytes))
    } else if bytes < KIB {
        Err(ParseSizeError::Memory)
    } else {
        Ok(bytes)
    }
}

/// Parses the shape of a board, such as `3x4`, and returns its rows and columns.
///
/// A single number is the side of a square board.
///
/// ```
/// assert_eq!(slidegraph::parse_shape("3x4"), Ok((3, 4)));
/// assert_eq!(slidegraph::parse_shape("5"), Ok((5, 5)));
/// ```
///
/// # Errors
/// Fails unless each side is a number from 1 to [`Board::MAX_SIDE`].
pub fn parse_shape(text: &str) -> Result<(usize, usize), ParseSizeError> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok((parse_side(rows)?, parse_side(cols)?))
}

fn parse_side(text: &str) -> Result<usize, ParseSizeError> {
    match text.trim().parse() {
        Ok(side @ 1..=Board::MAX_SIDE) => Ok(side),
        _ => Err(ParseSizeError::Shape),
    }
}
