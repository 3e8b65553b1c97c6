//! Writes the report of a census as JSON, as CSV, or as a chart.

use std::io::{self, Write};

use super::Sealed;
use crate::census::{CensusReport, Measure};
use crate::export::options::Format;
use crate::export::records::versioned_json;
use crate::export::settings::Export;
use crate::export::sink::Sink;
use crate::export::svg::{BarChart, BarPanel};

impl Sealed for CensusReport {
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        match export.format {
            Format::Json => writeln!(out, "{}", versioned_json(self)?),
            Format::Csv => write_csv(self, out),
            _ => self.chart().write_to(export, out),
        }
    }
}

impl CensusReport {
    /// Returns a chart with one histogram for each of the three measures.
    pub fn chart(&self) -> BarChart {
        const MOST_BARS: usize = 25;
        let mut chart = BarChart::new(self.describe_starts(), self.describe_search());
        for measure in Measure::ALL {
            let bins = self.histogram(measure).bins(MOST_BARS);
            let bars = bins.iter().map(|bin| (bin.to_string(), bin.starts));
            let title = format!("Starts by {}", measure.title().to_lowercase());
            chart = chart.panel(BarPanel::new(title, measure.unit(), bars).logarithmic());
        }
        chart
    }
}

/// Writes the three histograms as one table, with a row for each value of each measure.
fn write_csv(report: &CensusReport, out: &mut Sink) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);
    table.write_record(["measure", "value", "starts", "sampled", "complete"])?;
    for measure in Measure::ALL {
        for (value, starts) in report.histogram(measure).iter() {
            table.serialize((measure, value, starts, report.sampled, report.stopped.is_none()))?;
        }
    }
    table.flush()
}
