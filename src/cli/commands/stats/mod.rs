//! The command `stats`, which counts states.
//!
//! This file holds the flags, and chooses what to count. Each other file writes one kind of result:
//! `layers.rs` has a row for each depth, `summary.rs` has a row for each board, and `game.rs` has the
//! counts of the real game.

mod game;
mod layers;
mod summary;

use std::path::PathBuf;

use clap::ValueEnum;
use slidegraph::export::{self, Topic};
use slidegraph::game::Game;
use slidegraph::{Tile, TimeFor};

use crate::answers::{Answers, Finding};
use crate::options::game::{HEADING, use_table};
use crate::options::{
    GameRules, Moves, Optional, Resources, Source, States, Style, only, parse_tile,
};
use crate::outcome::{Outcome, refuse};
use crate::output::{Output, Request};
use crate::session::Session;

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph stats board.txt -k 10 --detail
  slidegraph stats boards.txt -k all --summary --format csv
  slidegraph stats --spawn --new 3x3 -o growth.svg")]
// A chart has no nodes to lay out, so the help leaves out these two flags of `Style`.
#[command(mut_arg("direction", |flag| flag.hide(true)), mut_arg("nodes", |flag| flag.hide(true)))]
pub struct Args {
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    states: States,
    /// For each depth, also count the paths, the states without symmetry and the stuck states
    #[arg(long)]
    detail: bool,
    /// Print one row for each board; each board gets the full time and memory limits
    #[arg(long, conflicts_with_all = ["detail", "output"])]
    summary: bool,
    /// The format of the output [default: text]
    #[arg(long, value_enum)]
    format: Option<StatsFormat>,
    /// Count the states of the real game, in which a tile appears after each move
    #[arg(long, conflicts_with_all = ["dedup", "detail", "summary"], help_heading = HEADING)]
    spawn: bool,
    #[command(flatten)]
    rules: GameRules,
    /// Leave out the boards that have a tile at least this large
    #[arg(long, value_name = "TILE", value_parser = parse_tile, requires = "spawn", help_heading = HEADING)]
    below: Option<Tile>,
    /// Count only the boards whose tiles add up to S or less; -k defaults to `all`
    #[arg(long, value_name = "S", requires = "spawn", help_heading = HEADING)]
    max_sum: Option<u64>,
    /// Save the count in this folder, so that a later run can continue it
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath, requires = "spawn", help_heading = HEADING)]
    table: Option<PathBuf>,
    /// Draw a chart of the counts to this .svg or .png file, instead of printing them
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
enum StatsFormat {
    Text,
    Json,
    Csv,
    Svg,
}

impl Args {
    fn format(&self) -> StatsFormat {
        self.format.unwrap_or(StatsFormat::Text)
    }

    /// Opens the destination of the growth chart. Returns `None` if the user asked for no chart.
    fn chart(&self) -> Outcome<Option<Output>> {
        match (self.format, &self.output) {
            (Some(StatsFormat::Svg), _) if self.summary => {
                return refuse(
                    "--summary cannot be drawn as a chart; use --format text, csv or json",
                );
            }
            (Some(StatsFormat::Svg), _) | (None, Some(_)) => {}
            (Some(_), Some(_)) => {
                return refuse(
                    "-o draws a chart; drop --format, or use `> FILE` instead of -o to save the counts",
                );
            }
            (_, None) => {
                self.style.refuse_if_given()?;
                return Ok(None);
            }
        }
        let inputs = self.rules.inputs(&self.source, self.table.as_deref());
        // Without `--format svg`, the extension of the output file decides the format.
        let format = if self.format.is_some() { Some(export::Format::Svg) } else { None };
        let request = Request { topic: Topic::Chart, path: self.output.as_deref(), format, inputs };
        request.open(|export| self.style.apply(export)).map(Some)
    }
}

pub fn run(args: &Args) -> Outcome {
    let chart = args.chart()?;
    if args.spawn {
        return run_game(args, chart);
    }
    args.rules.refuse_for_puzzle()?;
    let input = args.source.read(args.resources)?;
    let moves = args.moves.or_stored(&input);
    let search = args.states.or_stored(&input, &moves).search(&moves)?;
    let input = if chart.is_some() { only(input)? } else { input };
    let session = Session::start(args.resources, &input.entries);
    let search = session.search(search);
    if let Some(chart) = chart {
        let stats = search.detailed_stats(&input.entries[0].board);
        return chart.conclude(&stats, stats.stopped, &session, "lower -k");
    }
    if args.summary {
        return Answers { time_for: TimeFor::EachBoard, ..Answers::new(&session, &input, false) }
            .search(
                &search,
                |search, entry| {
                    let study = search.study(&entry.board);
                    let finding = Finding::of(search, entry, study.max_tile, study.stopped);
                    (study, finding)
                },
                |out, study, index| match args.format() {
                    StatsFormat::Json => summary::write_json(out, study, index + 1),
                    StatsFormat::Csv => summary::write_csv(out, study, index + 1),
                    _ => summary::write_text(out, study, index + 1),
                },
            );
    }
    Answers::new(&session, &input, args.format() == StatsFormat::Text).search(
        &search,
        |search, entry| {
            let stats = if args.detail {
                search.detailed_stats(&entry.board)
            } else {
                search.stats(&entry.board)
            };
            let finding = Finding::of(search, entry, stats.max_tile, stats.stopped);
            (stats, finding)
        },
        |out, stats, index| match args.format() {
            StatsFormat::Json => out.json(stats),
            StatsFormat::Csv => layers::write_csv(out, stats, index + 1),
            _ => layers::write_text(out, stats),
        },
    )
}

/// Counts the states of the real game from each board of the input.
fn run_game(args: &Args, chart: Option<Output>) -> Outcome {
    let input = args.rules.read(&args.source, args.resources)?;
    let input = if chart.is_some() || args.table.is_some() { only(input)? } else { input };
    let session = Session::start(args.resources, &input.entries);
    let game = args
        .rules
        .to_game(args.moves.moves, &args.source, args.resources)
        .with(args.table.as_deref(), use_table)
        .with(args.states.symmetry, Game::symmetry)
        .with(args.below, Game::below)
        .with(args.max_sum, Game::max_sum)
        .limits(session.limits());
    let advice_at_limit = if args.table.is_some() {
        "run the same command again to continue"
    } else {
        "count fewer states with -k, --max-sum or --below"
    };
    if let Some(chart) = chart {
        let counts = game
            .count(&args.rules.start(&input.entries[0]))
            .map_err(|error| session.explain(error))?;
        return chart.conclude(&counts, counts.stopped, &session, advice_at_limit);
    }
    let results = game.batch(&input.entries, |game, entry| game.count(&args.rules.start(entry)));
    let results = results.enumerate().map(|(index, counts)| {
        let counts = counts.map_err(|stop| session.stopped(stop, advice_at_limit))?;
        let counts = counts.map_err(|error| session.explain(error).about(&input, index))?;
        let finding = counts.stopped.into();
        Ok((counts, finding))
    });
    let answers = Answers {
        advice_at_limit,
        ..Answers::new(&session, &input, args.format() == StatsFormat::Text)
    };
    answers.print(results, |out, counts, index| match args.format() {
        StatsFormat::Json => out.json(counts),
        StatsFormat::Csv => game::write_csv(out, counts, index + 1),
        _ => game::write_text(out, counts),
    })
}
