//! Numbers in columns.

use std::io::{self, Write};

use super::text::Text;

/// Writes `rows` under `headings`, aligned to the right. With `bars`, each row ends in a bar that
/// long, in proportion, if there is room.
pub fn write_table(
    out: &mut Text,
    headings: &[&str],
    rows: &[Vec<String>],
    bars: Option<&[u64]>,
) -> io::Result<()> {
    let width = |column: usize| {
        rows.iter().map(|row| row[column].chars().count()).fold(headings[column].len(), usize::max)
    };
    let widths: Vec<_> = (0..headings.len()).map(width).collect();
    let aligned = |cells: &mut dyn Iterator<Item = &str>| {
        cells
            .zip(&widths)
            .map(|(text, &width)| format!("{text:>width$}"))
            .collect::<Vec<_>>()
            .join("  ")
    };
    let heading = aligned(&mut headings.iter().copied());
    let room = out.width.saturating_sub(heading.len() + 2).min(20);
    let bars = bars.filter(|_| room >= "growth".len());
    let most = bars.into_iter().flatten().copied().max().unwrap_or(1);
    writeln!(out, "{}", out.bold(heading + if bars.is_some() { "  growth" } else { "" }))?;
    for (index, row) in rows.iter().enumerate() {
        let bar = bars.map(|bars| bar(bars[index], most, room)).unwrap_or_default();
        writeln!(
            out,
            "{}",
            format!("{}  {bar}", aligned(&mut row.iter().map(String::as_str))).trim_end()
        )?;
    }
    Ok(())
}

fn bar(value: u64, most: u64, width: usize) -> String {
    let eighths = (value * 8 * width as u64).div_ceil(most) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
