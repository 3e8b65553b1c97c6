//! Counts as a chart.

use std::io;

use super::Sealed;
use crate::analysis::{LayerStats, Stats};
use crate::export::svg::{Chart, Series};
use crate::export::{Export, Out};
use crate::game::{Counts, LayerCounts};
use crate::space::PathCount;

impl Sealed for Stats {
    fn write(&self, export: &Export, out: &mut Out) -> io::Result<()> {
        let series = |name, count: fn(&LayerStats) -> Option<PathCount>| {
            let points =
                self.layers.iter().map(|layer| Some((layer.depth.into(), count(layer)?.log10())));
            Some(Series { name, points: points.collect::<Option<_>>()? })
        };
        let all = [
            series("paths", |layer| Some(layer.detail.as_ref()?.paths.clone())),
            series("boards", |layer| Some(layer.detail.as_ref()?.boards.into())),
            series("states", |layer| Some(layer.states.into())),
        ];
        let Self { rows, cols, symmetry, dedup, total_states, .. } = self;
        let chart = Chart {
            title: format!(
                "{}Growth of a {rows}×{cols} board",
                if self.stopped.is_some() { "Incomplete: " } else { "" }
            ),
            subtitle: format!("{total_states} states · symmetry {symmetry} · dedup {dedup}"),
            x_label: "depth",
            series: all.into_iter().flatten().collect(),
        };
        export.write_drawing(out, |out| chart.write(export.style, out))
    }
}

impl Sealed for Counts {
    fn write(&self, export: &Export, out: &mut Out) -> io::Result<()> {
        let series = |name, count: fn(&LayerCounts) -> u64| {
            let layers = self.layers.iter().filter(|layer| count(layer) > 0);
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
        let Self { rows, cols, symmetry, total_states, total_afterstates, .. } = self;
        let chart = Chart {
            title: format!(
                "{}Growth of the {rows}×{cols} game",
                if self.stopped.is_some() { "Incomplete: " } else { "" }
            ),
            subtitle: format!(
                "{total_states} states · {total_afterstates} afterstates · symmetry {symmetry}"
            ),
            x_label: self.layers.first().map_or("depth", |layer| layer.place.name()),
            series: all.into_iter().filter(|series| !series.points.is_empty()).collect(),
        };
        export.write_drawing(out, |out| chart.write(export.style, out))
    }
}
