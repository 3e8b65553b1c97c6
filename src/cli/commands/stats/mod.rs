mod game;
mod layers;
mod summary;

use std::path::PathBuf;

use clap::ValueEnum;
use slidegraph::{Tile, export};

use crate::batch::{Batch, Finding};
use crate::options::game::HEADING;
use crate::options::{GameRules, Moves, Resources, Source, States, Style, parse_tile};
use crate::outcome::{Outcome, refuse};
use crate::output::Output;
use crate::posted;
use crate::session::Session;

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph stats board.txt -k 10 --detail
  slidegraph stats boards.txt -k all --summary --format csv
  slidegraph stats --spawn --new 3x3 -o growth.svg")]
pub struct Args {
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    states: States,
    /// Also count paths, boards without symmetry, stuck states and largest tiles
    #[arg(long)]
    detail: bool,
    /// Give one row for each board; the limits apply to each afresh
    #[arg(long, conflicts_with_all = ["detail", "output"])]
    summary: bool,
    /// How to write the result [default: text]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Count the real game, in which a tile appears after each move
    #[arg(long, conflicts_with_all = ["dedup", "detail", "summary"], help_heading = HEADING)]
    spawn: bool,
    #[command(flatten)]
    rules: GameRules,
    /// Drop the boards that hold a tile at least this large
    #[arg(long, value_name = "TILE", value_parser = parse_tile, requires = "spawn", help_heading = HEADING)]
    below: Option<Tile>,
    /// End after the layer whose tiles add up to this
    #[arg(long, value_name = "S", requires = "spawn", help_heading = HEADING)]
    max_sum: Option<u64>,
    /// Keep the layers in this folder, or go on from those that are there
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath, requires = "spawn", help_heading = HEADING)]
    table: Option<PathBuf>,
    /// Draw the growth instead, as .svg or .png
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::FilePath, help_heading = "Pictures")]
    output: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Svg,
}

impl Args {
    fn format(&self) -> Format {
        self.format.unwrap_or(Format::Text)
    }

    /// Where the chart goes, if one is wanted.
    fn chart(&self) -> Outcome<Option<Output>> {
        match (self.format, self.output.as_deref()) {
            (Some(Format::Svg), _) if self.summary => {
                refuse("--summary is a table; use --format text, csv or json")
            }
            (Some(Format::Svg), path) => {
                Output::open(path, export::Format::Svg, &self.style).map(Some)
            }
            (None, Some(path)) => {
                Output::picture(path, &[export::Format::Svg, export::Format::Png], &self.style)
                    .map(Some)
            }
            (Some(_), Some(_)) => {
                refuse("-o draws the growth; drop --format, or use `> FILE` for the table")
            }
            (_, None) => Ok(None),
        }
    }
}

pub fn run(args: &Args) -> Outcome {
    let chart = args.chart()?;
    if args.spawn {
        return game::run(args, chart);
    }
    args.rules.refuse_for_puzzle()?;
    let search = args.states.search(&args.moves)?;
    let entries =
        if chart.is_some() { vec![args.source.read_one()?] } else { args.source.read()? };
    let session = Session::start(args.resources, &entries);
    let search = session.watch(search);
    if let Some(chart) = chart {
        let stats = search.detailed_stats(&entries[0].board);
        return chart.conclude(&stats, stats.stopped, &session, "lower -k");
    }
    let (format, headings) = (args.format(), args.format() == Format::Text && !args.summary);
    Batch { limits_each: args.summary, ..Batch::new(&session, &entries, headings) }.run(
        |task, out| {
            let (search, board) = (search.clone().limits(task.limits), &task.entry.board);
            let (max_tile, stopped) = if args.summary {
                let study = search.study(board);
                summary::write(out, &study, task.number, format)?;
                (study.max_tile, study.stopped)
            } else {
                let stats =
                    if args.detail { search.detailed_stats(board) } else { search.stats(board) };
                match format {
                    Format::Json => out.json(&stats)?,
                    Format::Csv => layers::write_csv(out, &stats, task.number)?,
                    _ => layers::write_text(out, &stats)?,
                }
                (stats.max_tile, stats.stopped)
            };
            let notes = stopped
                .is_none()
                .then(|| posted::dispute(task.entry, max_tile, &args.moves, &session));
            Ok(Finding { notes: notes.unwrap_or_default(), ..stopped.into() })
        },
    )
}
