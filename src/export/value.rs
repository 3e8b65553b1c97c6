//! One value in a graph's table of nodes or edges, and how that value is written as text.

use std::sync::LazyLock;

use crate::board::{Board, Position, Tile};

/// One value in a graph's [rows](super::Export::rows).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A whole number.
    Count(u64),
    /// An expected score or a probability.
    Real(f64),
    /// True or false.
    Flag(bool),
    /// A path, a move or a name.
    Word(&'a str),
    /// A node's board.
    Board(&'a Board),
    /// The row and the column in which a new tile appears.
    Cell(Position),
    /// The row has no number in this column. JSON writes `null`.
    Null,
    /// The column does not apply to this kind of row. JSON leaves the key out.
    Absent,
}

impl Value<'_> {
    /// Appends the value to `text` in JSON's notation, but with no quotes around a word. Appends
    /// nothing for [`Null`](Self::Null) and [`Absent`](Self::Absent).
    #[inline(always)]
    pub fn push_to(self, text: &mut Vec<u8>) {
        match self {
            Self::Count(count) => {
                text.extend_from_slice(itoa::Buffer::new().format(count).as_bytes())
            }
            // Each flag has its own arm, because a copy of fixed length needs no call of `memcpy`.
            Self::Flag(true) => text.extend_from_slice(b"true"),
            Self::Flag(false) => text.extend_from_slice(b"false"),
            Self::Word(word) => text.extend_from_slice(word.as_bytes()),
            Self::Board(board) => push_board(board, text),
            Self::Real(real) => _ = serde_json::to_writer(text, &real),
            Self::Cell(cell) => _ = serde_json::to_writer(text, &cell),
            Self::Null | Self::Absent => {}
        }
    }

    /// Appends the value to `text` between double quotes.
    #[inline(always)]
    pub(super) fn push_quoted(self, text: &mut Vec<u8>) {
        text.push(b'"');
        self.push_to(text);
        text.push(b'"');
    }
}

/// The most bytes that two tiles can take as text, including a comma after each tile.
const LONGEST_PAIR: usize = 35;
/// The text of nearly every pair of tiles, such as `2,16,`, has at most this many bytes. The CPU copies
/// that many bytes in one instruction.
const SHORT_PAIR: usize = 16;

/// The text of every pair of tiles, such as `2,16,`. An entry holds the text, padded with zero bytes,
/// and the length without the padding. The index of a pair is
/// `first.rank() * Tile::RANKS + second.rank()`.
static PAIR_TEXTS: LazyLock<Vec<([u8; LONGEST_PAIR], u8)>> = LazyLock::new(|| {
    let singles: Vec<_> =
        (0..Tile::RANKS).map(|rank| format!("{},", Tile::from_rank(rank as u8))).collect();
    let mut pairs = Vec::new();
    for first in &singles {
        for second in &singles {
            let mut padded = [0; LONGEST_PAIR];
            let len = first.len() + second.len();
            padded[..first.len()].copy_from_slice(first.as_bytes());
            padded[first.len()..len].copy_from_slice(second.as_bytes());
            pairs.push((padded, len as u8));
        }
    }
    pairs
});

/// Appends `board` to `text` as a JSON array of rows.
///
/// Boards are nearly all of a large export, so this function avoids formatting numbers. It copies
/// the prepared text of two tiles at a time, with its padding. The next copy overwrites the padding.
fn push_board(board: &Board, text: &mut Vec<u8>) {
    let pair_texts = &**PAIR_TEXTS;
    let start = text.len();
    let widest_tile = usize::from(pair_texts[usize::from(board.max_tile().rank())].1) - "0,".len();
    let longest_row = board.cols() * widest_tile + "[]".len();
    text.resize(start + board.rows() * longest_row + 1 + LONGEST_PAIR, b'[');
    let room = &mut text[start..];
    let mut end = 1;
    for row in board.iter_rows() {
        room[end] = b'[';
        end += 1;
        let mut push_pair = |[first, second]: [Tile; 2]| {
            let (padded, len) =
                &pair_texts[usize::from(first.rank()) * Tile::RANKS + usize::from(second.rank())];
            room[end..][..SHORT_PAIR].copy_from_slice(&padded[..SHORT_PAIR]);
            if usize::from(*len) > SHORT_PAIR {
                room[end..][..LONGEST_PAIR].copy_from_slice(padded);
            }
            end += usize::from(*len);
        };
        let (pairs, leftover) = row.as_chunks();
        pairs.iter().copied().for_each(&mut push_pair);
        if let [last] = leftover {
            // A row of odd length has one tile left over. That tile is paired with an empty cell, and
            // the empty cell's text is then dropped.
            push_pair([*last, Tile::EMPTY]);
            end -= "0,".len();
        }
        room[end - 1..=end].copy_from_slice(b"],");
        end += 1;
    }
    room[end - 1] = b']';
    text.truncate(start + end);
}
