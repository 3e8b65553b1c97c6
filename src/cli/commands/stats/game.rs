//! Counting the real game.

use std::io::{self, Write};

use slidegraph::game::{Counts, LayerCounts};

use super::{Args, Format};
use crate::batch::Batch;
use crate::options::game::explain;
use crate::options::only;
use crate::outcome::Outcome;
use crate::output::Output;
use crate::session::Session;
use crate::terminal::{Text, grouped, write_table};

pub(super) fn run(args: &Args, chart: Option<Output>) -> Outcome {
    let entries = args.rules.entries(&args.source)?;
    let entries =
        if chart.is_some() || args.table.is_some() { vec![only(entries)?] } else { entries };
    let session = Session::start(args.resources, &entries);
    let mut game = args
        .rules
        .game(&args.moves, args.max_sum.is_some(), args.table.as_deref(), &session)
        .symmetry(args.states.symmetry);
    game = args.below.into_iter().fold(game, |game, tile| game.below(tile));
    game = args.max_sum.into_iter().fold(game, |game, sum| game.max_sum(sum));
    let count = |limits, entry| {
        game.clone()
            .limits(limits)
            .count(&args.rules.start(entry))
            .map_err(|error| explain(error, &session))
    };
    let less = if args.table.is_some() {
        "run it again to go on"
    } else {
        "end sooner with -k, --max-sum or --below"
    };
    if let Some(chart) = chart {
        let counts = count(session.limits(), &entries[0])?;
        return chart.conclude(&counts, counts.stopped, &session, less);
    }
    Batch { less, ..Batch::new(&session, &entries, args.format() == Format::Text) }.run(
        |task, out| {
            let counts = count(task.limits, &entries[task.number - 1])?;
            match args.format() {
                Format::Json => out.json(&counts)?,
                Format::Csv => write_csv(out, &counts, task.number)?,
                _ => write_text(out, &counts)?,
            }
            Ok(counts.stopped.into())
        },
    )
}

fn layer_name(counts: &Counts) -> &'static str {
    if counts.moves == slidegraph::Depth::All { "sum" } else { "depth" }
}

fn write_csv(out: &mut Text, counts: &Counts, board: usize) -> io::Result<()> {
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

fn write_text(out: &mut Text, counts: &Counts) -> io::Result<()> {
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
