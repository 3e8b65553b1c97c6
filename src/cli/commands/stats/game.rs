//! Writes the result of `stats --spawn`, which has one row for each layer of the real game.

use std::io::{self, Write};

use slidegraph::game::{Counts, LayerCounts};

use crate::terminal::{Bars, Text, grouped, write_table};

/// Returns the heading of the first column. The layers of a whole game are sums of tiles, and the
/// layers of a search with a move limit are depths.
fn layer_name(counts: &Counts) -> &'static str {
    if counts.moves == slidegraph::Depth::All { "sum" } else { "depth" }
}

pub(super) fn write_csv(out: &mut Text, counts: &Counts, board: usize) -> io::Result<()> {
    if board == 1 {
        writeln!(out, "{},states,afterstates,dead,board,complete", layer_name(counts))?;
    }
    let complete = counts.stopped.is_none();
    for LayerCounts { place, states, afterstates, dead, .. } in &counts.layers {
        writeln!(out, "{},{states},{afterstates},{dead},{board},{complete}", place.number())?;
    }
    Ok(())
}

pub(super) fn write_text(out: &mut Text, counts: &Counts) -> io::Result<()> {
    let Counts { rows, cols, moves, symmetry, .. } = counts;
    writeln!(out, "{rows}x{cols} game, {moves}, symmetry {symmetry}\n")?;
    let mut rows = Vec::new();
    for &LayerCounts { place, states, afterstates, dead, .. } in &counts.layers {
        rows.push(vec![
            place.number().to_string(),
            grouped(states),
            grouped(afterstates),
            grouped(dead),
        ]);
    }
    let bars: Vec<_> = counts.layers.iter().map(|layer| layer.states).collect();
    write_table(
        out,
        &[layer_name(counts), "states", "afterstates", "dead states"],
        &rows,
        Some(Bars { heading: "growth", values: &bars }),
    )?;
    let [states, afterstates] =
        [counts.total_states, counts.total_afterstates].map(|total| out.bold(grouped(total)));
    writeln!(out, "\nStates: {states}. Afterstates: {afterstates}.")?;
    match (counts.stopped, counts.layers.last()) {
        (Some(stop), Some(last)) => writeln!(out, "Incomplete: {stop} after {}.", last.place),
        (Some(stop), None) => writeln!(out, "Incomplete: {stop}."),
        (None, _) => Ok(()),
    }
}
