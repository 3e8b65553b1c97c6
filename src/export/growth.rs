//! Counts as a chart.

use super::svg::{Chart, Series};
use crate::analysis::{LayerStats, Stats};
use crate::game::{Counts, LayerCounts};
use crate::space::PathCount;

pub(super) fn of_puzzle(counts: &Stats) -> Chart {
    let series = |name, count: fn(&LayerStats) -> Option<PathCount>| {
        let points =
            counts.layers.iter().map(|layer| Some((layer.depth.into(), count(layer)?.log10())));
        Some(Series { name, points: points.collect::<Option<_>>()? })
    };
    let all = [
        series("paths", |layer| Some(layer.detail.as_ref()?.paths.clone())),
        series("boards", |layer| Some(layer.detail.as_ref()?.boards.into())),
        series("states", |layer| Some(layer.states.into())),
    ];
    let Stats { rows, cols, symmetry, dedup, total_states, .. } = counts;
    Chart {
        title: format!(
            "{}Growth of a {rows}×{cols} board",
            if counts.stopped.is_some() { "Incomplete: " } else { "" }
        ),
        subtitle: format!("{total_states} states · symmetry {symmetry} · dedup {dedup}"),
        x_label: "depth",
        series: all.into_iter().flatten().collect(),
    }
}

pub(super) fn of_game(counts: &Counts) -> Chart {
    let series = |name, count: fn(&LayerCounts) -> u64| {
        let layers = counts.layers.iter().filter(|layer| count(layer) > 0);
        Series {
            name,
            points: layers
                .map(|layer| (layer.place.number(), PathCount::from(count(layer)).log10()))
                .collect(),
        }
    };
    let all = [
        series("states", |layer| layer.states),
        series("afterstates", |layer| layer.afterstates),
        series("dead", |layer| layer.dead),
    ];
    let Counts { rows, cols, symmetry, total_states, total_afterstates, .. } = counts;
    Chart {
        title: format!(
            "{}Growth of the {rows}×{cols} game",
            if counts.stopped.is_some() { "Incomplete: " } else { "" }
        ),
        subtitle: format!(
            "{total_states} states · {total_afterstates} afterstates · symmetry {symmetry}"
        ),
        x_label: counts.layers.first().map_or("depth", |layer| layer.place.name()),
        series: all.into_iter().filter(|series| !series.points.is_empty()).collect(),
    }
}
