//! The command `odds`, which rates the moves of the real game.
//!
//! This file holds the flags, and answers an input that is read all at once. `follow.rs` answers one
//! line at a time, and `output.rs` writes the results.

mod follow;
mod output;

use clap::ValueEnum;
use slidegraph::Depth;
use slidegraph::game::Odds;

use crate::answers::{Answers, Finding};
use crate::options::{Aim, GameRules, Moves, Resources, Source};
use crate::outcome::Outcome;
use crate::session::Session;

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph odds position.txt -k 7
  slidegraph odds --new 3x3 --goal 512
  slidegraph odds endgame.txt --lock 1024 --goal 256 --table tables/256
  slidegraph odds --table tables/256 --follow --cells hex --format json")]
pub struct Args {
    #[command(flatten)]
    moves: Moves,
    /// The format of the output
    #[arg(long, value_enum, default_value = "text")]
    format: OddsFormat,
    /// Read one board from each line, and answer it before reading the next line
    #[arg(long, conflicts_with_all = ["new", "board"])]
    follow: bool,
    #[command(flatten)]
    rules: GameRules,
    #[command(flatten)]
    aim: Aim,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum OddsFormat {
    Text,
    Json,
    Csv,
}

impl Args {
    /// Returns the advice that is shown when the search reaches a time limit or a memory limit.
    fn advice_at_limit(&self) -> &'static str {
        match (&self.aim.table, self.moves.moves) {
            (Some(_), _) => "run the same command again to continue",
            (None, Some(Depth::Moves(_))) => "lower -k",
            (None, _) => "give -k a lower number, or use --table DIR",
        }
    }
}

pub fn run(args: &Args) -> Outcome {
    let game = args.aim.apply(args.rules.to_game(args.moves.moves, &args.source, args.resources));
    if args.follow {
        return follow::run(args, game);
    }
    let input = args.rules.read(&args.source, args.resources)?;
    let session = Session::start(args.resources, &input.entries);
    let game = game.limits(session.limits());
    let results = game.odds_of_each_by(&input.entries, |entry| args.rules.start(entry));
    let results = results.enumerate().map(|(index, odds)| {
        let odds = odds.map_err(|error| session.explain(error).about(&input, index))?;
        let notes = table_note(&odds, index).into_iter().collect();
        let finding = Finding { notes, ..odds.stopped.into() };
        Ok((odds, finding))
    });
    let answers = Answers {
        advice_at_limit: args.advice_at_limit(),
        ..Answers::new(&session, &input, args.format == OddsFormat::Text)
    };
    answers.print(results, |out, odds, index| {
        output::write(out, args.format, odds, &args.rules.start(&input.entries[index]), index)
    })
}

/// Returns a note for the user if the table lacked the board at `index`.
fn table_note(odds: &Odds, index: usize) -> Option<String> {
    if !odds.is_outside_table {
        return None;
    }
    Some(format!("board {} is not in the table, so it was solved in memory", index + 1))
}
