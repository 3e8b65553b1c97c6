//! One value of a table, and its text.

use std::sync::LazyLock;

use crate::board::{Board, Position, Tile};

/// One value of a graph's [rows](super::Export::rows).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A whole number.
    Count(u64),
    /// A value or a probability.
    Real(f64),
    /// True or false.
    Flag(bool),
    /// A path, a move or a name.
    Word(&'a str),
    /// A node's board.
    Board(&'a Board),
    /// Where a tile appears.
    Cell(Position),
    /// The row has no such value.
    Absent,
}

impl Value<'_> {
    /// Appends the value as JSON has it, but with no quotes around a word.
    #[inline]
    pub fn push_to(self, text: &mut Vec<u8>) {
        match self {
            Self::Count(count) => {
                text.extend_from_slice(itoa::Buffer::new().format(count).as_bytes())
            }
            Self::Flag(flag) => text.extend_from_slice(if flag { b"true" } else { b"false" }),
            Self::Word(word) => text.extend_from_slice(word.as_bytes()),
            Self::Board(board) => push_board(board, text),
            Self::Real(real) => _ = serde_json::to_writer(text, &real),
            Self::Cell(cell) => _ = serde_json::to_writer(text, &cell),
            Self::Absent => {}
        }
    }

    /// The same, between quotes if `quoted`.
    #[inline]
    pub(super) fn push_quoted_if(self, quoted: bool, text: &mut Vec<u8>) {
        text.extend(quoted.then_some(b'"'));
        self.push_to(text);
        text.extend(quoted.then_some(b'"'));
    }
}

/// Room for the digits of any two tiles, and their commas.
const SPELT: usize = 35;
/// This much of it is nearly always enough.
const USUAL: usize = 16;

/// By the ranks of two tiles: their text, and its length.
static SPELLINGS: LazyLock<Vec<([u8; SPELT], u8)>> = LazyLock::new(|| {
    let singles: Vec<_> =
        (0..Tile::RANKS).map(|rank| format!("{},", Tile::from_rank(rank as u8))).collect();
    let spell = |first: &String, second: &String| {
        let mut padded = [0; SPELT];
        let len = first.len() + second.len();
        padded[..first.len()].copy_from_slice(first.as_bytes());
        padded[first.len()..len].copy_from_slice(second.as_bytes());
        (padded, len as u8)
    };
    singles.iter().flat_map(|first| singles.iter().map(|second| spell(first, second))).collect()
});

/// Boards are nearly all of a large export. Copying the text of two tiles at one fixed length, and
/// then stepping by its true length, is many times as fast as formatting them.
fn push_board(board: &Board, text: &mut Vec<u8>) {
    let spellings = &**SPELLINGS;
    let start = text.len();
    let widest = usize::from(spellings[usize::from(board.max_tile().rank())].1) - "0,".len();
    text.resize(start + board.rows() * (board.cols() * widest + "[]".len()) + 1 + SPELT, b'[');
    let room = &mut text[start..];
    let mut end = 1;
    for row in board.iter_rows() {
        room[end] = b'[';
        end += 1;
        let mut push = |[first, second]: [Tile; 2]| {
            let (digits, len) =
                &spellings[usize::from(first.rank()) * Tile::RANKS + usize::from(second.rank())];
            room[end..][..USUAL].copy_from_slice(&digits[..USUAL]);
            if usize::from(*len) > USUAL {
                room[end..][..SPELT].copy_from_slice(digits);
            }
            end += usize::from(*len);
        };
        let (pairs, odd) = row.as_chunks();
        pairs.iter().copied().for_each(&mut push);
        odd.iter().for_each(|&last| push([last, Tile::EMPTY]));
        end -= odd.len() * "0,".len();
        room[end - 1..=end].copy_from_slice(b"],");
        end += 1;
    }
    room[end - 1] = b']';
    text.truncate(start + end);
}
