//! Writes a table of numbers, with an optional bar at the end of each row.

use std::io::{self, Write};

use super::text::Text;

/// A last column that shows one number of each row as a horizontal bar.
#[derive(Clone, Copy)]
pub struct Bars<'a> {
    pub heading: &'a str,
    /// One number for each row. The largest number gets the longest bar.
    pub values: &'a [u64],
}

/// The bars are left out if the terminal has fewer free columns than this.
const SHORTEST_BAR_COLUMN: usize = 6;
/// The longest bar has at most this many characters.
const LONGEST_BAR_COLUMN: usize = 20;

/// Writes `rows` under `headings`, with each column aligned to the right. The `bars` are added only if
/// the terminal is wide enough.
pub fn write_table(
    out: &mut Text,
    headings: &[&str],
    rows: &[Vec<String>],
    bars: Option<Bars>,
) -> io::Result<()> {
    let mut widths: Vec<_> = headings.iter().map(|heading| heading.len()).collect();
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    let mut heading = align(headings, &widths);
    let mut lines: Vec<_> = rows.iter().map(|row| align(row, &widths)).collect();

    let room = out.width.saturating_sub(heading.len() + 2).min(LONGEST_BAR_COLUMN);
    if let Some(bars) = bars
        && room >= SHORTEST_BAR_COLUMN
    {
        heading = format!("{heading}  {}", bars.heading);
        let largest = bars.values.iter().copied().max().unwrap_or(1);
        for (line, &value) in lines.iter_mut().zip(bars.values) {
            *line = format!("{line}  {}", bar(value, largest, room));
        }
    }
    writeln!(out, "{}", out.bold(heading.trim_end()))?;
    lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}

/// Joins `cells` into one line, in which each cell is padded on the left to the width of its column.
fn align(cells: &[impl AsRef<str>], widths: &[usize]) -> String {
    let padded =
        cells.iter().zip(widths).map(|(cell, &width)| format!("{:>width$}", cell.as_ref()));
    padded.collect::<Vec<_>>().join("  ")
}

/// Draws `value` as a bar, in steps of an eighth of a character. The bar for `largest` has `width`
/// characters.
fn bar(value: u64, largest: u64, width: usize) -> String {
    let eighths = (u128::from(value) * 8 * width as u128).div_ceil(largest.into()) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
