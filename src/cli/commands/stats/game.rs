//! Counting the real game.

use std::io::{self, Write};

use slidegraph::game::{Counts, LayerCounts};

use crate::terminal::{Text, grouped, write_table};

fn layer_name(counts: &Counts) -> &'static str {
    if counts.moves == slidegraph::Depth::All { "sum" } else { "depth" }
}

pub(super) fn write_csv(out: &mut Text, counts: &Counts, board: usize) -> io::Result<()> {
    if board == 1 {
        writeln!(out, "{},states,afterstates,dead,board,complete", layer_name(counts))?;
    }
    counts.layers.iter().try_for_each(|LayerCounts { place, states, afterstates, dead, .. }| {
        writeln!(
            out,
            "{},{states},{afterstates},{dead},{board},{}",
            place.number(),
            counts.stopped.is_none()
        )
    })
}

pub(super) fn write_text(out: &mut Text, counts: &Counts) -> io::Result<()> {
    let Counts { rows, cols, moves, symmetry, .. } = counts;
    writeln!(out, "{rows}x{cols} game, {moves}, symmetry {symmetry}\n")?;
    let row = |layer: &LayerCounts| {
        [layer.place.number().to_string()]
            .into_iter()
            .chain([layer.states, layer.afterstates, layer.dead].map(grouped))
            .collect()
    };
    let (rows, bars): (Vec<_>, Vec<_>) =
        counts.layers.iter().map(|layer| (row(layer), layer.states)).unzip();
    write_table(out, &[layer_name(counts), "states", "afterstates", "dead"], &rows, Some(&bars))?;
    let [states, afterstates] =
        [counts.total_states, counts.total_afterstates].map(|total| out.bold(grouped(total)));
    writeln!(out, "\nStates: {states}. Afterstates: {afterstates}.")?;
    match (counts.stopped, counts.layers.last()) {
        (Some(stop), Some(last)) => writeln!(out, "Incomplete: {stop} after {}.", last.place),
        (Some(stop), None) => writeln!(out, "Incomplete: {stop}."),
        (None, _) => Ok(()),
    }
}
