//! Writes the result of `stats` for the puzzle, which has one row for each depth.

use std::io::{self, Write};

use num_bigint::BigUint;
use slidegraph::{Dedup, LayerDetail, LayerStats, PathCount, Stats, Symmetry};

use crate::terminal::{Bars, Text, grouped, write_table};

/// Formats `count` so that it fits in a column: in full if it has at most ten digits, and otherwise
/// in the form `1.2e34`.
pub(super) fn short(count: &PathCount) -> String {
    let digits = count.to_string();
    match count.to_u64() {
        Some(count) if digits.len() <= 10 => grouped(count),
        _ => format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1),
    }
}

pub(super) fn write_csv(out: &mut Text, stats: &Stats, board: usize) -> io::Result<()> {
    if board == 1 {
        let more =
            if stats.layers[0].detail.is_some() { ",paths,boards,stuck,by_max_tile" } else { "" };
        writeln!(
            out,
            "depth,sequences,transitions,states,new_states,saved,max_tile,board,complete{more}"
        )?;
    }
    for LayerStats { depth, transitions, states, new_states, max_tile, detail, .. } in &stats.layers
    {
        let sequences = BigUint::from(4_u8).pow(*depth);
        let complete = stats.stopped.is_none();
        // `saved` is 1 - states / 4^depth. Dividing by a power of two is exact, so every machine
        // prints the same digits.
        let saved = 1.0 - *states as f64 / (1_u128 << (2 * depth.min(&63))) as f64;
        write!(
            out,
            "{depth},{sequences},{transitions},{states},{new_states},{saved:.6},{max_tile},{board},{complete}"
        )?;
        if let Some(detail @ LayerDetail { paths, boards, stuck, .. }) = detail {
            write!(out, ",{paths},{boards},{stuck},{}", by_max_tile(detail, " "))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Counts the states by their largest tile. For example, `4:2 8:1` means that the largest tile is 4 in
/// two states, and 8 in one state.
fn by_max_tile(detail: &LayerDetail, separator: &str) -> String {
    let counts = detail.by_max_tile.iter().map(|(tile, states)| format!("{tile}:{states}"));
    counts.collect::<Vec<_>>().join(separator)
}

pub(super) fn write_text(out: &mut Text, stats: &Stats) -> io::Result<()> {
    let Stats { rows, cols, moves, symmetry, dedup, .. } = stats;
    writeln!(out, "{rows}x{cols} board, {moves}, symmetry {symmetry}, dedup {dedup}\n")?;
    let details: Option<Vec<_>> =
        stats.layers.iter().map(|layer| Some((layer, layer.detail.as_ref()?))).collect();
    if let Some(details) = details {
        write_detailed_counts(out, &details)?;
        write_savings(out, &details, *dedup)?;
        write_largest_tiles(out, &details)?;
    } else {
        write_counts(out, &stats.layers)?;
    }
    write_totals(out, stats)
}

fn write_counts(out: &mut Text, layers: &[LayerStats]) -> io::Result<()> {
    let headings = ["depth", "sequences", "transitions", "states", "new states", "largest tile"];
    let mut rows = Vec::new();
    for layer in layers {
        rows.push(vec![
            layer.depth.to_string(),
            sequences(layer.depth),
            grouped(layer.transitions),
            grouped(layer.states),
            grouped(layer.new_states),
            layer.max_tile.to_string(),
        ]);
    }
    let bars: Vec<_> = layers.iter().map(|layer| layer.states).collect();
    write_table(out, &headings, &rows, Some(Bars { heading: "growth", values: &bars }))
}

/// Writes the counts of all depths together, and says whether more moves could find more boards.
fn write_totals(out: &mut Text, stats: &Stats) -> io::Result<()> {
    writeln!(out)?;
    if stats.dedup != Dedup::None {
        let remark = if stats.symmetry == Symmetry::Full {
            " (the rotations and reflections of a board count as one)"
        } else {
            ""
        };
        writeln!(out, "Distinct boards: {}{remark}", out.bold(grouped(stats.distinct_boards)))?;
    }
    let remark = match stats.dedup {
        Dedup::None => "each path counts as a state of its own",
        Dedup::Global => "a board counts only at the first depth at which it occurs",
        _ => "a board counts once at each depth at which it occurs",
    };
    writeln!(out, "States: {} ({remark})", out.bold(grouped(stats.total_states)))?;
    writeln!(out, "Largest tile: {}", out.bold(stats.max_tile))?;
    let last = stats.layers.len() - 1;
    match stats.stopped {
        Some(stop) => writeln!(out, "Incomplete: {stop} after depth {last}."),
        None if stats.exhausted => writeln!(out, "Every reachable board was found."),
        None => writeln!(
            out,
            "More moves may reach more boards, because depth {last} still has new states."
        ),
    }
}

/// Formats the number of move sequences of length `depth`, which is 4 to the power of `depth`.
fn sequences(depth: u32) -> String {
    /// The number 4^16 has ten digits, which is the most that the column has room for.
    const MAX_DEPTH_IN_FULL: u32 = 16;
    if depth <= MAX_DEPTH_IN_FULL { grouped(1 << (2 * depth)) } else { format!("4^{depth}") }
}

fn write_detailed_counts(
    out: &mut Text,
    details: &[(&LayerStats, &LayerDetail)],
) -> io::Result<()> {
    let headings = [
        "depth",
        "sequences",
        "paths to this depth",
        "states without symmetry",
        "states",
        "stuck states",
    ];
    let mut rows = Vec::new();
    for (layer, detail) in details {
        rows.push(vec![
            layer.depth.to_string(),
            sequences(layer.depth),
            short(&detail.paths),
            grouped(detail.boards),
            grouped(layer.states),
            grouped(detail.stuck),
        ]);
    }
    write_table(out, &headings, &rows, None)
}

/// Writes a table with three percentages for each depth. They say how many states are saved by skipping
/// the moves that change nothing, then by merging equal boards, and then by merging mirror images.
fn write_savings(
    out: &mut Text,
    details: &[(&LayerStats, &LayerDetail)],
    dedup: Dedup,
) -> io::Result<()> {
    let mut rows = Vec::new();
    for (layer, detail) in details {
        // The counts can be too large for an `f64`, so these are their base-10 logarithms.
        let sequences = f64::from(2 * layer.depth) * std::f64::consts::LOG10_2;
        let paths = detail.paths.log10();
        let without_symmetry = PathCount::from(detail.boards).log10();
        let states = PathCount::from(layer.states).log10();
        rows.push(vec![
            layer.depth.to_string(),
            percentage_saved(sequences, paths),
            percentage_saved(paths, without_symmetry),
            percentage_saved(without_symmetry, states),
        ]);
    }
    writeln!(out, "\nPercentage saved by each step, from one column above to the next:")?;
    let headings = ["depth", "skipping idle moves", "merging equal boards", "merging by symmetry"];
    write_table(out, &headings, &rows, None)?;
    writeln!(out, "An idle move is a move that changes nothing.")?;
    if dedup == Dedup::Global {
        writeln!(out, "The first step also skips the moves that return to an earlier state.")?;
    }
    Ok(())
}

/// Formats the percentage by which a count shrinks. Both arguments are base-10 logarithms.
fn percentage_saved(log_before: f64, log_after: f64) -> String {
    let percent = 100.0 * (1.0 - libm::exp10(log_after - log_before));
    // No technique can save all the states, because at least one always remains. So the percentage must
    // not be rounded up to 100.
    format!("{:.1}%", percent.clamp(0.0, 99.9))
}

fn write_largest_tiles(out: &mut Text, details: &[(&LayerStats, &LayerDetail)]) -> io::Result<()> {
    writeln!(out, "\n{}", out.bold("depth  states by largest tile (tile:states)"))?;
    for (layer, detail) in details {
        writeln!(out, "{:5}  {}", layer.depth, by_max_tile(detail, "  "))?;
    }
    Ok(())
}
