//! A graph as two tables, which is all that JSON, GraphML and CSV know of it.

use std::ops::Range;
use std::sync::LazyLock;

use serde::Serialize;

use super::Table;
use crate::board::{Board, Position, Tile};

pub(super) trait Records: Sync {
    /// What is known of the graph as a whole.
    fn summary(&self) -> impl Serialize;
    fn node_count(&self) -> usize;
    /// Nodes begin with `id`, and edges with `source` and `target`.
    fn columns(&self, table: Table) -> Vec<Column>;
    /// Tells `visit` of these nodes, or of the edges from them, with a value for each column.
    fn rows(&self, table: Table, nodes: Range<usize>, visit: impl FnMut(&[Value]));
}

/// A name, and the type that GraphML gives it.
pub(super) type Column = (&'static str, &'static str);

#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Count(u64),
    Real(f64),
    Flag(bool),
    Word(&'a str),
    Board(&'a Board),
    Cell(Position),
    /// The row has no such value.
    Absent,
}

impl Value<'_> {
    /// Appends the value as JSON has it, but with no quotes around a word.
    #[inline]
    pub(super) fn push_to(self, text: &mut Vec<u8>) {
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

/// Room for any tile's digits and a comma.
const SPELT: usize = 24;

/// By rank: a tile's digits and a comma, and their length.
static SPELLINGS: LazyLock<[([u8; SPELT], u8); 64]> = LazyLock::new(|| {
    std::array::from_fn(|rank| {
        let (digits, mut padded) = (format!("{},", Tile::from_rank(rank as u8)), [0; SPELT]);
        padded[..digits.len()].copy_from_slice(digits.as_bytes());
        (padded, digits.len() as u8)
    })
});

/// Boards are nearly all of a large export. Copying each tile's text at one fixed length, and then
/// stepping by its true length, is several times as fast as formatting it.
fn push_board(board: &Board, text: &mut Vec<u8>) {
    let (spellings, mut line) = (&*SPELLINGS, [b'['; 1024 + SPELT]);
    text.push(b'[');
    for row in board.iter_rows() {
        let mut end = 1;
        for tile in row {
            let (digits, len) = &spellings[usize::from(tile.rank()) % 64];
            line[end % 1024..][..SPELT].copy_from_slice(digits);
            end += usize::from(*len);
        }
        line[end - 1..=end].copy_from_slice(b"],");
        text.extend_from_slice(&line[..=end]);
    }
    text.pop();
    text.push(b']');
}
