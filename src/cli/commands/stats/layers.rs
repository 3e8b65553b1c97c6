//! Writes the result of `stats` for the puzzle, which has one row for each depth.

use std::io::{self, Write};

use num_bigint::BigUint;
use slidegraph::{Dedup, LayerDetail, LayerStats, PathCount, Stats};

use crate::terminal::{Text, grouped, write_table};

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

/// Lists how many states have each largest tile, as in `4:2 8:1`.
fn by_max_tile(detail: &LayerDetail, separator: &str) -> String {
    let counts = detail.by_max_tile.iter().map(|(tile, states)| format!("{tile}:{states}"));
    counts.collect::<Vec<_>>().join(separator)
}

pub(super) fn write_text(out: &mut Text, stats: &Stats) -> io::Result<()> {
    let Stats { rows, cols, moves, symmetry, dedup, .. } = stats;
    writeln!(out, "{rows}x{cols} board, {moves}, symmetry {symmetry}, dedup {dedup}\n")?;
    let details: Option<Vec<_>> =
        stats.layers.iter().map(|layer| Some((layer, layer.detail.as_ref()?))).collect();
    match details {
        Some(details) => write_details(out, &details, *dedup)?,
        None => {
            let row = |layer: &LayerStats| {
                let counts = [layer.transitions, layer.states, layer.new_states].map(grouped);
                [layer.depth.to_string(), sequences(layer.depth)]
                    .into_iter()
                    .chain(counts)
                    .chain([layer.max_tile.to_string()])
                    .collect()
            };
            let (rows, bars): (Vec<_>, Vec<_>) =
                stats.layers.iter().map(|layer| (row(layer), layer.states)).unzip();
            write_table(
                out,
                &["depth", "sequences", "transitions", "states", "new", "largest"],
                &rows,
                Some(&bars),
            )?;
        }
    }

    let states = out.bold(grouped(stats.total_states));
    let boards = out.bold(grouped(stats.distinct_boards));
    let boards = if *dedup == Dedup::None {
        String::new()
    } else {
        format!(" Counting each only at its first depth: {boards}.")
    };
    writeln!(out, "\nStates: {states}.{boards} Largest tile: {}.", out.bold(stats.max_tile))?;
    let last = stats.layers.len() - 1;
    match stats.stopped {
        Some(stop) => writeln!(out, "Incomplete: {stop} after depth {last}."),
        None if stats.exhausted => {
            writeln!(out, "The space is exhausted: every reachable board was seen.")
        }
        None => writeln!(out, "The space is not exhausted: depth {last} still has new boards."),
    }
}

/// Formats the number of move sequences of length `depth`, which is 4 to the power of `depth`.
fn sequences(depth: u32) -> String {
    /// The number 4^16 has ten digits, which is the most that the column has room for.
    const MAX_DEPTH_IN_FULL: u32 = 16;
    if depth <= MAX_DEPTH_IN_FULL { grouped(1 << (2 * depth)) } else { format!("4^{depth}") }
}

/// Each count, and then the share of it that the next step saves.
fn write_details(
    out: &mut Text,
    details: &[(&LayerStats, &LayerDetail)],
    dedup: Dedup,
) -> io::Result<()> {
    let saved = |before: f64, after: f64| {
        let share = 100.0 * (1.0 - libm::exp10(after - before));
        // Something is always left, so the share is never rounded up to all.
        format!("{:.1}%", share.clamp(0.0, 99.9))
    };
    let row = |&(layer, detail): &(&LayerStats, &LayerDetail)| {
        let [boards, states] =
            [detail.boards, layer.states].map(|count| PathCount::from(count).log10());
        let all = f64::from(2 * layer.depth) * std::f64::consts::LOG10_2;
        let paths = detail.paths.log10();
        vec![
            layer.depth.to_string(),
            sequences(layer.depth),
            saved(all, paths),
            short(&detail.paths),
            saved(paths, boards),
            grouped(detail.boards),
            saved(boards, states),
            grouped(layer.states),
            detail.stuck.to_string(),
        ]
    };
    let headings =
        ["depth", "sequences", "idle", "paths", "dedup", "boards", "symmetry", "states", "stuck"];
    write_table(out, &headings, &details.iter().map(row).collect::<Vec<_>>(), None)?;
    let returning = if dedup == Dedup::Global { " and returning" } else { "" };
    writeln!(
        out,
        "\nEach share is what one step saves of the count on its left: skipping idle{returning} moves,"
    )?;
    writeln!(out, "merging equal boards, and merging turned or mirrored ones.")?;
    writeln!(out, "\n{}", out.bold("depth  states by largest tile"))?;
    details.iter().try_for_each(|(layer, detail)| {
        writeln!(out, "{:5}  {}", layer.depth, by_max_tile(detail, "  "))
    })
}
