//! `slidegraph census` counts the states of every start of one size, or of a random sample of starts.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::ValueEnum;
use slidegraph::census::{Census, CensusError, CensusReport, Histogram, Measure};
use slidegraph::export::{self, Topic};
use slidegraph::generate::Family;
use slidegraph::{Board, Depth, Tile};

use crate::options::{Moves, Resources, Seed, Size, States, Style, parse_size, parse_tile};
use crate::outcome::{Outcome, refuse};
use crate::output::{Output, Request};
use crate::session::Session;
use crate::terminal::{Bars, Text, grouped, write_prose, write_table};

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph census --size 3 -k all
  slidegraph census --size 2x4 --max-tile 16 -o census.svg
  slidegraph census --size 20 --sample 1000 --family dense")]
// A chart has no nodes to lay out, so the help leaves out these two flags of `Style`.
#[command(mut_arg("direction", |flag| flag.hide(true)), mut_arg("nodes", |flag| flag.hide(true)))]
pub struct Args {
    /// The side of the boards, or their rows and columns, from 1 to 32
    #[arg(long, value_name = "N|RxC", value_parser = parse_size)]
    size: Size,
    /// Count every start whose tiles are from 2 to this tile [default: 1024]
    #[arg(long, value_name = "TILE", value_parser = parse_tile, conflicts_with = "sample")]
    max_tile: Option<Tile>,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    states: States,
    /// Count only N random starts: the boards that `slidegraph gen --count N` writes
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// The kind of random board in a sample [default: mixed]
    #[arg(long, value_name = "F", value_enum, requires = "sample")]
    family: Option<Family>,
    #[command(flatten)]
    seed: Seed,
    /// How to write the result [default: the extension of -o, or else text]
    #[arg(long, value_enum)]
    format: Option<CensusFormat>,
    /// Write the result to this file: data as .json or .csv, or a chart as .svg or .png
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum CensusFormat {
    Text,
    Json,
    Csv,
    Svg,
    Png,
}

impl Args {
    /// Returns the census that the flags ask for.
    fn census(&self) -> Outcome<Census> {
        let (rows, cols) = self.size;
        if let Some(count) = self.sample {
            let family = self.family.unwrap_or(Family::Mixed);
            return Ok(Census::sample(rows, cols, count, family, self.seed.get()));
        }
        if self.seed.seed.is_some() {
            return refuse("--seed has an effect only with --sample");
        }
        Ok(Census::whole(rows, cols, self.max_tile.unwrap_or(Census::DEFAULT_MAX_TILE)))
    }

    /// Opens the output for data or a chart. Returns `None` if the result is to be printed as text.
    fn open(&self) -> Outcome<Option<Output>> {
        let format = match (self.format, &self.output) {
            (None | Some(CensusFormat::Text), None) => {
                return self.style.refuse_if_given().map(|()| None);
            }
            (Some(CensusFormat::Text), Some(_)) => {
                return refuse("-o cannot write text; use `> FILE` instead, or drop --format");
            }
            (None, Some(_)) => None,
            (Some(CensusFormat::Json), _) => Some(export::Format::Json),
            (Some(CensusFormat::Csv), _) => Some(export::Format::Csv),
            (Some(CensusFormat::Svg), _) => Some(export::Format::Svg),
            (Some(CensusFormat::Png), _) => Some(export::Format::Png),
        };
        let path = self.output.as_deref();
        let request = Request { topic: Topic::Report, path, format, inputs: Vec::new() };
        request.open(|export| self.style.apply(export)).map(Some)
    }
}

pub fn run(args: &Args) -> Outcome {
    let census = args.census()?;
    let output = args.open()?;
    let search = args.states.search(&args.moves)?;
    let session = Session::start(args.resources, &[]);
    let report = census.run(&session.search(search)).or_else(|error| match error {
        CensusError::TooLarge { .. } => refuse(format!(
            "{error}; count random starts with --sample 10000, or lower --max-tile or -k"
        )),
        _ => refuse(error.to_string()),
    })?;
    session.status_line.clear();

    let less = if report.sampled { "lower --sample or -k" } else { "lower --max-tile or -k" };
    if let Some(output) = output {
        return output.conclude(&report, report.stopped, &session, less);
    }
    let mut out = session.text();
    write_text(&mut out, &report)?;
    out.flush()?;
    session.conclude(report.stopped, less)
}

/// Writes the report for a person: a histogram for each measure, and the starts that set the records.
fn write_text(out: &mut Text, report: &CensusReport) -> io::Result<()> {
    writeln!(out, "{}", out.bold(format!("{}.", report.describe_starts())))?;
    writeln!(out, "{}.", report.describe_search())?;
    for measure in Measure::ALL {
        write_histogram(out, measure, report.histogram(measure), report.starts)?;
    }
    let among = if report.sampled || report.stopped.is_some() { " among these starts" } else { "" };
    if let Some(record) = &report.most_states {
        write_record(
            out,
            &format!("Most states{among}: {}", grouped(record.states)),
            &record.board,
        )?;
    }
    if let Some(record) = &report.longest_path {
        let moves = Depth::Moves(record.path.len() as u32);
        let path =
            if record.path.is_empty() { String::new() } else { format!(", {}", record.path) };
        write_record(out, &format!("Longest optimal path{among}: {moves}{path}"), &record.board)?;
    }
    Ok(())
}

/// Writes the median, the quartiles and the largest value of one measure, and then its histogram.
/// Writes nothing if no start was counted.
fn write_histogram(
    out: &mut Text,
    measure: Measure,
    histogram: &Histogram,
    all_starts: u64,
) -> io::Result<()> {
    const MOST_ROWS: usize = 12;
    let (Some(quartiles), Some(largest)) = (histogram.quartiles(), histogram.largest()) else {
        return Ok(());
    };
    let [lower, median, upper] = quartiles.map(grouped);
    let (title, largest) = (measure.title(), grouped(largest));
    writeln!(out)?;
    write_prose(
        out,
        &format!("{title}: median {median}, quartiles {lower} and {upper}, record {largest}"),
    )?;

    let bins = histogram.bins(MOST_ROWS);
    let rows: Vec<_> = bins
        .iter()
        .map(|bin| vec![bin.to_string(), grouped(bin.starts), percentage(bin.starts, all_starts)])
        .collect();
    let bars: Vec<_> = bins.iter().map(|bin| bin.starts).collect();
    write_table(
        out,
        &[measure.unit(), "starts", "share"],
        &rows,
        Some(Bars { heading: "", values: &bars }),
    )
}

/// Formats `part` as a percentage of `whole`. A tiny part is shown as `<0.1%`, and never as `0.0%`.
fn percentage(part: u64, whole: u64) -> String {
    let percent = 100.0 * part as f64 / whole as f64;
    if part > 0 && percent < 0.05 { "<0.1%".to_owned() } else { format!("{percent:.1}%") }
}

/// Writes a heading, and then a board in a form that can be pasted into any other command.
fn write_record(out: &mut Text, heading: &str, board: &Board) -> io::Result<()> {
    writeln!(out)?;
    write_prose(out, heading)?;
    super::generate::write_board(out, board)
}
