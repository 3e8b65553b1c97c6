use std::fmt;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// A direction to slide in. Moves order as `U < D < L < R` and serialise as that letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Move {
    /// Toward the first row.
    #[serde(rename = "U")]
    Up,
    /// Toward the last row.
    #[serde(rename = "D")]
    Down,
    /// Toward the first column.
    #[serde(rename = "L")]
    Left,
    /// Toward the last column.
    #[serde(rename = "R")]
    Right,
}

impl Move {
    /// The four moves, in order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// `up`, `down`, `left` or `right`.
    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// `U`, `D`, `L` or `R`.
    pub(crate) const fn letter(self) -> &'static str {
        ["U", "D", "L", "R"][self as usize]
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::along(self.is_vertical(), !self.is_toward_end())
    }

    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// 0 for a vertical move, and 1 for a horizontal one.
    pub(crate) const fn axis(self) -> usize {
        self as usize / 2
    }

    /// Whether tiles go toward the last row or column.
    pub(crate) const fn is_toward_end(self) -> bool {
        matches!(self, Self::Down | Self::Right)
    }

    pub(crate) const fn along(vertical: bool, toward_end: bool) -> Self {
        Self::ALL[2 * !vertical as usize + toward_end as usize]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.letter())
    }
}

/// A sequence of moves. It displays and serialises as letters, and parses from letters, English or
/// Korean words, or arrows.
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

/// Text that is not a sequence of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{word:?} at character {position} is not a move: write U, D, L, R, or up, down, left, right, \
     or arrows, or 상, 하, 좌, 우"
)]
pub struct ParseMovesError {
    word: String,
    position: usize,
}

/// The spellings of each move of [`Move::ALL`], longer before shorter.
const SPELLINGS: [&[&str]; 4] = [
    &["up", "u", "위쪽", "위", "상", "↑", "⬆", "⇧", "▲", "^"],
    &["down", "d", "아래쪽", "아래", "밑", "하", "↓", "⬇", "⇩", "▼", "v"],
    &["left", "l", "왼쪽", "왼", "좌", "←", "⬅", "⇦", "◀", "<"],
    &["right", "r", "오른쪽", "오른", "오", "우", "→", "➡", "⮕", "⇨", "▶", ">"],
];

/// What may stand between moves besides spaces. U+FE0F follows an arrow typed as an emoji.
pub(crate) const SEPARATORS: &str = ",;/-'\"[]\u{fe0f}";

fn is_separator(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(c)
}

impl Move {
    /// Every way to write the move, longer before shorter. Korean may add an ending for "toward".
    pub(crate) fn spellings(self) -> impl Iterator<Item = String> {
        SPELLINGS[self as usize]
            .iter()
            .flat_map(|word| ["으로", "로", ""].map(|ending| format!("{word}{ending}")))
    }
}

/// The move that `text` starts with, and the text after it.
fn leading_move(text: &str) -> Option<(Move, &str)> {
    static ALL: LazyLock<[Vec<String>; 4]> =
        LazyLock::new(|| Move::ALL.map(|direction| direction.spellings().collect()));
    let rest = |spellings: &Vec<String>| {
        spellings.iter().find_map(|spelling| text.strip_prefix(spelling.as_str()))
    };
    Move::ALL
        .into_iter()
        .zip(&*ALL)
        .find_map(|(direction, spellings)| Some((direction, rest(spellings)?)))
}

impl FromStr for MovePath {
    type Err = ParseMovesError;

    fn from_str(text: &str) -> Result<Self, ParseMovesError> {
        // An arrow with spaces around it, or `->`, joins words. Without words it is a move itself.
        let joins_words = text.contains(|c: char| c.is_alphabetic() && c != 'v');
        let mut plain = text.to_ascii_lowercase();
        for joint in ["->", " > ", " → "].into_iter().filter(|_| joins_words) {
            plain = plain.replace(joint, &" ".repeat(joint.len()));
        }
        let separates = |c| is_separator(c) && (joins_words || c != '-');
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
