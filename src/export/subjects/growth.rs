//! The number of states in each layer, as a line chart.

use std::io;

use super::Sealed;
use crate::analysis::{LayerStats, Stats};
use crate::export::settings::Export;
use crate::export::sink::Sink;
use crate::export::svg::{LineChart, Series};
use crate::game::{Counts, LayerCounts};
use crate::space::PathCount;

impl Sealed for Stats {
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        let Stats { rows, cols, symmetry, dedup, total_states, .. } = self;
        let incomplete = if self.stopped.is_some() { "Incomplete: " } else { "" };
        let series = [
            puzzle_series(self, "paths to this depth", |layer| {
                Some(layer.detail.as_ref()?.paths.clone())
            }),
            puzzle_series(self, "states without symmetry", |layer| {
                Some(layer.detail.as_ref()?.boards.into())
            }),
            puzzle_series(self, "states", |layer| Some(layer.states.into())),
        ];
        let chart = LineChart {
            title: format!("{incomplete}Growth of a {rows}×{cols} board"),
            subtitle: format!("{total_states} states · symmetry {symmetry} · dedup {dedup}"),
            x_label: "depth",
            series: series.into_iter().flatten().collect(),
        };
        export.write_drawing(out, |out| chart.write(export.style(), out))
    }
}

/// Returns the chart's line for the number that `count` reads from each layer. Returns `None` if
/// `stats` were made without that number.
fn puzzle_series(
    stats: &Stats,
    name: &'static str,
    count: fn(&LayerStats) -> Option<PathCount>,
) -> Option<Series> {
    let mut points = Vec::new();
    for layer in &stats.layers {
        points.push((layer.depth.into(), count(layer)?.log10()));
    }
    Some(Series { name, points })
}

impl Sealed for Counts {
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        let Counts { rows, cols, symmetry, total_states, total_afterstates, .. } = self;
        let incomplete = if self.stopped.is_some() { "Incomplete: " } else { "" };
        let series = [
            game_series(self, "states", |layer| layer.states),
            game_series(self, "afterstates", |layer| layer.afterstates),
            game_series(self, "dead", |layer| layer.dead),
        ];
        let chart = LineChart {
            title: format!("{incomplete}Growth of the {rows}×{cols} game"),
            subtitle: format!(
                "{total_states} states · {total_afterstates} afterstates · symmetry {symmetry}"
            ),
            x_label: self.layers.first().map_or("depth", |layer| layer.place.name()),
            series: series.into_iter().filter(|series| !series.points.is_empty()).collect(),
        };
        export.write_drawing(out, |out| chart.write(export.style(), out))
    }
}

/// Returns the chart's line for the number that `count` reads from each layer. A layer in which that
/// number is 0 gets no point, as 0 has no logarithm.
fn game_series(counts: &Counts, name: &'static str, count: fn(&LayerCounts) -> u64) -> Series {
    let layers = counts.layers.iter().filter(|layer| count(layer) > 0);
    let points = layers.map(|layer| (layer.place.number(), PathCount::from(count(layer)).log10()));
    Series { name, points: points.collect() }
}
