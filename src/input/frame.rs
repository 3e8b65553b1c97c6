//! What is drawn or printed around cells: bars, rules, brackets, and the numbers of a table's rows
//! and columns.

use super::cell;
use super::row::Row;

/// Whether a line is only drawing: a rule of a grid or of a Markdown table, or a code fence.
pub(super) fn is_rule(text: &str) -> bool {
    let text = text.trim();
    let is_drawn = text.len() > 1 && text.bytes().all(|byte| b"-=+|:_~ ".contains(&byte));
    // Short dashes or underscores that stand apart are empty cells.
    let is_joined = !text.contains(' ') && !text.contains("||") || text.contains(['+', ':', '=']);
    let is_table_rule = text.contains('|') && text.contains("---");
    (is_drawn && (is_joined || is_table_rule)) || text.starts_with("```")
}

/// The inside of `[2, 0, 2],` or `cells = [2, 0, 2]`, as a program prints one row or a flat list,
/// which may run over several lines. `[1]` is a label and stays as it is.
pub(super) fn unbracket(text: &str) -> &str {
    let (openers, closers) = (['[', '{', '('], [']', '}', ')']);
    let trimmed = text.trim().trim_end_matches([',', ';']);
    let name =
        trimmed.rsplit_once(['=', ':']).filter(|(name, _)| name.contains(char::is_alphabetic));
    let opened = name.map_or(trimmed, |(_, list)| list.trim_start()).strip_prefix(openers);
    let closed = opened.unwrap_or(trimmed).strip_suffix(closers);
    let inside = closed.or(opened).map(|inside| inside.trim().trim_end_matches(','));
    inside.filter(|inside| inside.contains([' ', ',', '\t'])).unwrap_or(text)
}

/// What is left of a line with bars.
pub(super) enum Unbarred<'t> {
    /// Only its ends had them.
    Text(&'t str),
    /// What lay between them. A blank cell is given as its bar, since it is never padding.
    Cells(Vec<&'t str>),
}

pub(super) fn unbar(text: &str) -> Unbarred<'_> {
    let trimmed = text.trim();
    let opened = trimmed.strip_prefix('|').unwrap_or(trimmed);
    let inside = opened.strip_suffix('|').unwrap_or(opened);
    if !inside.contains('|') {
        return Unbarred::Text(if inside.len() == trimmed.len() { text } else { inside });
    }
    let cells = opened.split_inclusive('|').map(|field| {
        let cell = cell::bare(field.trim_end_matches('|')).trim_matches('*');
        if cell.is_empty() && field.ends_with('|') { &field[field.len() - 1..] } else { cell }
    });
    Unbarred::Cells(cells.take(1 << 14).collect())
}

/// Whether `cells` count up from 0 or 1.
fn count_up<'t>(cells: impl ExactSizeIterator<Item = &'t str> + Clone) -> bool {
    let from =
        |first| cells.clone().zip(first..).all(|(cell, number)| cell::value(cell) == Some(number));
    cells.len() >= 2 && (from(0) || from(1))
}

/// Drops the numbers that a table gives its columns and rows. Says whether any were left that
/// could be such numbers but could be tiles too.
pub(super) fn strip_numbering(rows: &mut Vec<Row>) -> bool {
    let [top, below, ..] = &rows[..] else { return false };
    let (reader, has_corner) = (top.reader, ["", "|"].contains(&top.cells[0]));
    let header = &top.cells[usize::from(has_corner)..];
    let has_header = count_up(header.iter().copied());
    let index = rows[usize::from(has_header)..].iter().map(|row| row.cells[0]);
    let has_index = count_up(index.clone());

    let are_both = has_header && has_index && header.len() + 1 == below.cells.len();
    let is_no_tile = |cell: &str| reader.as_tile(cell).is_none();
    let drops_header = has_header && (are_both || header.iter().copied().any(is_no_tile));
    let drops_index = has_index && (are_both || index.clone().any(is_no_tile));
    if drops_header {
        rows.remove(0);
    }
    for row in rows.iter_mut().filter(|row| drops_index && row.cells.len() > 1) {
        row.cells.remove(0);
    }
    // Rows that make a square as they are speak for themselves.
    (has_header != drops_header || has_index != drops_index) && rows.len() != rows[0].cells.len()
}
