//! The JSON in which the original game saves itself. It lists its cells column by column.

use serde::Deserialize;

use super::Entry;
use crate::board::{Board, Transform};

#[derive(Deserialize)]
struct Game {
    grid: Grid,
}

#[derive(Deserialize)]
struct Grid {
    cells: Vec<Vec<Option<Cell>>>,
}

#[derive(Deserialize)]
struct Cell {
    value: u64,
}

/// The boards of `text`, if from its first brace on it holds saved games.
pub(super) fn boards(text: &str) -> Option<Vec<Entry>> {
    let mut start = text.find('{')?;
    let (mut entries, mut line, mut counted) = (Vec::new(), 1, 0);
    loop {
        let mut games = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Game>();
        let columns = games.next()?.ok()?.grid.cells.into_iter();
        let values = columns.map(|column| {
            column.iter().map(|cell| cell.as_ref().map_or(0, |cell| cell.value)).collect::<Vec<_>>()
        });
        line += text[counted..start].matches('\n').count();
        entries.push(Entry {
            board: Board::new(values).ok()?.transformed(Transform::Transpose),
            line,
            posted_answer: None,
        });
        let end = start + games.byte_offset();
        let Some(gap) = text[end..].find('{') else { return Some(entries) };
        (counted, start) = (start, end + gap);
    }
}
