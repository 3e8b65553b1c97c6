use std::io::{self, Write};

use clap::ValueEnum;
use num_bigint::BigUint;
use slidegraph::{LayerStats, Stats};

use crate::args::{SearchArgs, StateArgs};
use crate::batch::{Batch, Finding};
use crate::outcome::Outcome;
use crate::source::Source;
use crate::terminal::{Stdout, grouped};

/// Count the distinct states at each depth
#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph stats board.txt -k 10
  slidegraph stats board.txt -k all --symmetry none --format csv")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    states: StateArgs,
    /// How to write the result
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

pub fn run(args: &Args) -> Outcome {
    let entries = args.source.read()?;
    let mut number = 0;
    Batch::new(&entries, &args.search, args.states.search()).run(
        args.format == Format::Text,
        |search, entry| search.stats(&entry.board),
        |out, stats| {
            number += 1;
            match args.format {
                Format::Text => write_text(out, &stats)?,
                Format::Json => out.json(&stats)?,
                Format::Csv => write_csv(out, &stats, number)?,
            }
            Ok(Finding::new(stats.max_tile, stats.stopped))
        },
    )
}

/// The share of a brute force's 4^depth sequences that are not states of their own.
fn saved(layer: &LayerStats) -> f64 {
    // Dividing by a power of two is exact, so this is the same on every machine.
    1.0 - layer.states as f64 / (1_u128 << (2 * layer.depth.min(63))) as f64
}

fn write_csv(out: &mut Stdout, stats: &Stats, board: usize) -> io::Result<()> {
    if board == 1 {
        writeln!(
            out,
            "depth,sequences,transitions,states,new_states,saved,max_tile,board,complete"
        )?;
    }
    for layer @ LayerStats { depth, transitions, states, new_states, max_tile, .. } in &stats.layers
    {
        let (sequences, complete) = (BigUint::from(4_u8).pow(*depth), stats.stopped.is_none());
        writeln!(
            out,
            "{depth},{sequences},{transitions},{states},{new_states},{:.6},{max_tile},{board},{complete}",
            saved(layer)
        )?;
    }
    Ok(())
}

fn write_text(out: &mut Stdout, stats: &Stats) -> io::Result<()> {
    const HEADINGS: [&str; 7] =
        ["depth", "sequences", "transitions", "states", "new", "saved", "largest"];
    let Stats { rows, cols, moves, symmetry, dedup, .. } = stats;
    writeln!(out, "{rows}x{cols} board, {moves}, symmetry {symmetry}, dedup {dedup}\n")?;

    let mut widths = HEADINGS.map(str::len);
    for layer in &stats.layers {
        widths
            .iter_mut()
            .zip(columns(layer))
            .for_each(|(width, text)| *width = text.len().max(*width));
    }
    let aligned = |cells: [String; 7]| {
        cells
            .iter()
            .zip(widths)
            .map(|(text, width)| format!("{text:>width$}"))
            .collect::<Vec<_>>()
            .join("  ")
    };
    let heading = aligned(HEADINGS.map(String::from));
    let bar_width = out.width().saturating_sub(heading.len() + 2).clamp(6, 20);
    let most = stats.layers.iter().map(|layer| layer.states).max().unwrap_or(1);
    writeln!(out, "{}", out.bold(format!("{heading}  growth")))?;
    for layer in &stats.layers {
        writeln!(out, "{}  {}", aligned(columns(layer)), bar(layer.states, most, bar_width))?;
    }

    let (states, boards) =
        (out.bold(grouped(stats.total_states)), out.bold(grouped(stats.distinct_boards)));
    writeln!(
        out,
        "\nStates: {states}. Distinct boards: {boards}. Largest tile: {}.",
        out.bold(stats.max_tile)
    )?;
    let last = stats.layers.len() - 1;
    match stats.stopped {
        Some(stop) => writeln!(out, "Incomplete: {stop} after depth {last}."),
        None if stats.exhausted => {
            writeln!(out, "The space is exhausted: every reachable board was seen.")
        }
        None => writeln!(out, "The space is not exhausted: depth {last} still has new boards."),
    }
}

fn columns(layer: &LayerStats) -> [String; 7] {
    const MOST_SPELT_OUT: u32 = 16;
    let sequences = if layer.depth <= MOST_SPELT_OUT {
        grouped(1 << (2 * layer.depth))
    } else {
        format!("4^{}", layer.depth)
    };
    // Some state is always left, so the share is never rounded up to all.
    let share = (saved(layer) * 100.0).min(99.9);
    let counts = [layer.transitions, layer.states, layer.new_states].map(grouped);
    let [transitions, states, new] = counts;
    [
        layer.depth.to_string(),
        sequences,
        transitions,
        states,
        new,
        format!("{share:.1}%"),
        layer.max_tile.to_string(),
    ]
}

fn bar(value: u64, most: u64, width: usize) -> String {
    let eighths = (value * 8 * width as u64).div_ceil(most) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
