//! Moves and sequences of moves, and how they are read from text.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// A direction in which the tiles slide. Moves are ordered `U < D < L < R`, and each serialises as
/// its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Move {
    /// Slides the tiles toward the first row.
    #[serde(rename = "U")]
    Up,
    /// Slides the tiles toward the last row.
    #[serde(rename = "D")]
    Down,
    /// Slides the tiles toward the first column.
    #[serde(rename = "L")]
    Left,
    /// Slides the tiles toward the last column.
    #[serde(rename = "R")]
    Right,
}

impl Move {
    /// The four moves, in the order up, down, left, right.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Returns the name of the move: `up`, `down`, `left` or `right`.
    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// Returns the letter of the move: `U`, `D`, `L` or `R`.
    pub(crate) const fn letter(self) -> &'static str {
        ["U", "D", "L", "R"][self as usize]
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::along(self.is_vertical(), !self.is_toward_end())
    }

    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// Returns 0 for a vertical move and 1 for a horizontal move. The result is used as an index
    /// into arrays that have one item for each axis.
    pub(crate) const fn axis(self) -> usize {
        self as usize / 2
    }

    /// Returns true if the tiles slide toward the last row or the last column.
    pub(crate) const fn is_toward_end(self) -> bool {
        matches!(self, Self::Down | Self::Right)
    }

    /// Returns the move for which [`is_vertical`](Self::is_vertical) and
    /// [`is_toward_end`](Self::is_toward_end) give these two values.
    pub(crate) const fn along(vertical: bool, toward_end: bool) -> Self {
        Self::ALL[2 * !vertical as usize + toward_end as usize]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.letter())
    }
}

/// A sequence of moves.
///
/// A path displays and serialises as letters. It can be parsed from letters, from English or Korean
/// words, or from arrows.
///
/// ```
/// use slidegraph::MovePath;
///
/// for text in ["LUR", "l u r", "left,up,right", "←↑→", "좌상우", "왼쪽 위 오른쪽"] {
///     assert_eq!(text.parse::<MovePath>()?.to_string(), "LUR");
/// }
/// # Ok::<(), slidegraph::ParseMovesError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct MovePath(Vec<Move>);

/// The error for text that is not a sequence of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{word:?} at character {position} is not a move: write U, D, L, R, or up, down, left, right, \
     or arrows, or 상, 하, 좌, 우"
)]
pub struct ParseMovesError {
    word: String,
    position: usize,
}

/// The accepted spellings of each move, in the order of [`Move::ALL`]. A word comes before its own
/// abbreviations, so that the parser tries `up` before `u`.
const SPELLINGS: [&[&str]; 4] = [
    &["up", "u", "위쪽", "위", "상", "↑", "⬆", "⇧", "▲", "^"],
    &["down", "d", "아래쪽", "아래", "밑", "하", "↓", "⬇", "⇩", "▼", "v"],
    &["left", "l", "왼쪽", "왼", "좌", "←", "⬅", "⇦", "◀", "<"],
    &["right", "r", "오른쪽", "오른", "오", "우", "→", "➡", "⮕", "⇨", "▶", ">"],
];

/// The characters, besides white space, that may stand between two moves. U+FE0F is included
/// because it invisibly follows an arrow that was typed as an emoji.
pub(crate) const SEPARATORS: &str = ",;/-'\"[]\u{fe0f}";

fn is_separator(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(c)
}

impl Move {
    /// Lists every accepted spelling of this move, with each word before its own abbreviations.
    /// Each spelling is also listed with the Korean endings that mean "toward".
    pub(crate) fn spellings(self) -> impl Iterator<Item = String> {
        SPELLINGS[self as usize]
            .iter()
            .flat_map(|word| ["으로", "로", ""].map(|ending| format!("{word}{ending}")))
    }
}

/// Reads one move from the start of `text`. Returns the move and the rest of the text, or `None` if
/// the text does not start with a move.
fn leading_move(text: &str) -> Option<(Move, &str)> {
    static ALL: LazyLock<[Vec<String>; 4]> =
        LazyLock::new(|| Move::ALL.map(|direction| direction.spellings().collect()));
    for (direction, spellings) in Move::ALL.into_iter().zip(&*ALL) {
        for spelling in spellings {
            if let Some(rest) = text.strip_prefix(spelling.as_str()) {
                return Some((direction, rest));
            }
        }
    }
    None
}

impl FromStr for MovePath {
    type Err = ParseMovesError;

    fn from_str(text: &str) -> Result<Self, ParseMovesError> {
        // In "up -> left" or "U → L", the arrow only separates two words. In text that has no
        // words, such as "↑ → ↓", each arrow is a move. The letter `v` counts as a down arrow.
        let has_words = text.contains(|c: char| c.is_alphabetic() && c != 'v');
        let mut plain = text.to_ascii_lowercase();
        if has_words {
            // Each arrow becomes as many spaces as it has bytes, so that offsets in `plain` are
            // also offsets in `text`.
            for arrow in ["->", " > ", " → "] {
                plain = plain.replace(arrow, &" ".repeat(arrow.len()));
            }
        }
        let separates = |c| is_separator(c) && (has_words || c != '-');
        let mut moves = Vec::new();
        let mut start = 0;
        for piece in plain.split_inclusive(separates) {
            let word = piece.trim_end_matches(separates);
            let mut rest = word;
            while !rest.is_empty() {
                let (direction, after) = leading_move(rest).ok_or_else(|| ParseMovesError {
                    word: text[start..start + word.len()].to_owned(),
                    position: text[..start].chars().count() + 1,
                })?;
                moves.push(direction);
                rest = after;
            }
            start += piece.len();
        }
        Ok(Self(moves))
    }
}

impl fmt::Display for MovePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|direction| direction.fmt(f))
    }
}

impl Deref for MovePath {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl FromIterator<Move> for MovePath {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl TryFrom<String> for MovePath {
    type Error = ParseMovesError;

    fn try_from(text: String) -> Result<Self, ParseMovesError> {
        text.parse()
    }
}

impl From<MovePath> for String {
    fn from(path: MovePath) -> Self {
        path.to_string()
    }
}
