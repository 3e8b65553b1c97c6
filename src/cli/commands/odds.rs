use std::io::{self, BufRead, Read, Write};

use clap::ValueEnum;
use slidegraph::game::{Game, Goal, Indifference, Odds, Start};
use slidegraph::input::{ReadError, printable};
use slidegraph::{Board, Depth, Move};

use crate::answers::{Answers, Finding};
use crate::options::{Aim, GameRules, Moves, Resources, Source};
use crate::outcome::{Error, Outcome, Status, with_flag};
use crate::session::{Limited, Session};
use crate::terminal::{Text, message, write_board};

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
    /// How to write the result
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Take each line as a position, and answer it before reading the next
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
enum Format {
    Text,
    Json,
    Csv,
}

impl Args {
    fn less(&self) -> &'static str {
        match (&self.aim.table, self.moves.moves) {
            (Some(_), _) => "run it again to go on",
            (None, Some(Depth::Moves(_))) => "lower -k",
            (None, _) => "give -k a lower number, or use --table DIR",
        }
    }

    fn write(&self, out: &mut Text, odds: &Odds, start: &Start, index: usize) -> io::Result<()> {
        match self.format {
            Format::Text => write_text(out, odds, start),
            Format::Json => out.json(odds),
            Format::Csv => write_csv(out, Some(odds), index),
        }
    }
}

pub fn run(args: &Args) -> Outcome {
    let game = args.aim.game(&args.rules, args.moves.moves, args.resources);
    if args.follow {
        return follow(args, game);
    }
    let input = args.rules.read(&args.source, args.resources)?;
    let session = Session::start(args.resources, &input.entries);
    let game = game.within(&session);
    let results = game.odds_of_each_by(&input.entries, |entry| args.rules.start(entry));
    let results = results.enumerate().map(|(index, odds)| {
        let odds = odds.map_err(|error| session.explain(error).about(&input, index))?;
        let finding =
            Finding { notes: note(&odds, index).into_iter().collect(), ..odds.stopped.into() };
        Ok((odds, finding))
    });
    let answers = Answers {
        less: args.less(),
        ..Answers::new(&session, &input, args.format == Format::Text)
    };
    answers.print(results, |out, odds, index| {
        args.write(out, odds, &args.rules.start(&input.entries[index]), index)
    })
}

fn note(odds: &Odds, index: usize) -> Option<String> {
    odds.is_outside_table
        .then(|| format!("board {} is not in the table, so it was solved without it", index + 1))
}

/// Answers each line as it comes. The limits apply to each afresh.
fn follow(args: &Args, game: Game) -> Outcome {
    let session = Session::start(args.resources, &[]);
    let mut adviser = game.within_time(&session, args.resources.time_limit).adviser();
    let mut lines = args.source.open()?;
    let mut out = session.text();
    let mut status = Status::Done;
    let mut index = 0;
    for number in 1.. {
        // While it waits there is nothing to save, so Ctrl-C ends it at once.
        session.interrupt.lower(true);
        let line = next_line(&mut lines)
            .map_err(|error| Error::Message(format!("cannot read line {number}: {error}")))?;
        let Some(line) = line else { break };
        if line.trim_ascii().is_empty() {
            continue;
        }
        session.interrupt.lower(false);
        let answer = position(args, &line).and_then(|start| {
            Ok((adviser.odds(&start).map_err(|error| session.explain(error))?, start))
        });
        match answer {
            Ok((odds, start)) => {
                args.write(&mut out, &odds, &start, index)?;
                out.flush()?;
                note(&odds, index).iter().for_each(message::note);
                status = status.max(
                    odds.stopped
                        .map_or(Status::Done, |stop| session.stopped(stop, args.less()).report()),
                );
            }
            Err(error) => {
                let text = format!("line {number}: {error}");
                match args.format {
                    Format::Json => out.json(&serde_json::json!({ "error": text }))?,
                    Format::Csv => write_csv(&mut out, None, index)?,
                    Format::Text => writeln!(out, "No answer: {}", printable(&text))?,
                }
                out.flush()?;
                message::error(text);
                status = status.max(Status::Error);
            }
        }
        if session.interrupt.is_raised() {
            return Ok(Status::Interrupted);
        }
        index += 1;
    }
    Ok(status)
}

/// A line far longer than any position comes as text that is no board, and is not held.
fn next_line(lines: &mut dyn BufRead) -> io::Result<Option<Vec<u8>>> {
    /// Several times the text of the largest board.
    const LONGEST: u64 = 64 << 10;
    let mut line = Vec::new();
    if lines.take(LONGEST).read_until(b'\n', &mut line)? as u64 == LONGEST && !line.ends_with(b"\n")
    {
        lines.skip_until(b'\n')?;
        return Ok(Some(b"too long".to_vec()));
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

fn position(args: &Args, line: &[u8]) -> Outcome<Start> {
    let input = args.source.reading.reader().read(line).map_err(|error| match error {
        ReadError::Syntax(error) => Error::Message(format!(
            "{}{}",
            error.message,
            error.remedy.as_ref().map(with_flag).unwrap_or_default()
        )),
        error => Error::Message(error.to_string()),
    })?;
    match &input.entries[..] {
        [entry] => Ok(entry.board.clone().into()),
        entries => {
            Err(Error::Message(format!("it has {} boards; give one on each line", entries.len())))
        }
    }
}

/// A row has no mark for being incomplete, so one that was stopped is left empty, like a bad line's.
fn write_csv(out: &mut Text, odds: Option<&Odds>, index: usize) -> io::Result<()> {
    if index == 0 {
        writeln!(out, "board,value,best,U,D,L,R")?;
    }
    let Some(odds) = odds.filter(|odds| odds.stopped.is_none()) else {
        return writeln!(out, "{},,,,,,", index + 1);
    };
    let cell = |value: Option<f64>| value.map(|value| format!("{value:?}")).unwrap_or_default();
    let options = Move::ALL.map(|direction| cell(odds.options.get(&direction).copied().flatten()));
    let best = odds.best.map(|best| best.to_string()).unwrap_or_default();
    writeln!(out, "{},{},{best},{}", index + 1, cell(odds.value), options.join(","))
}

fn write_text(out: &mut Text, odds: &Odds, start: &Start) -> io::Result<()> {
    match start {
        Start::Position(board) => {
            write_board(out, board, |cell| {
                odds.locked.as_ref().is_some_and(|locked| !locked[cell].is_empty())
            })?;
            writeln!(
                out,
                "{}",
                if odds.locked.is_some() { "[ ] marks the locked tiles.\n" } else { "" }
            )?;
        }
        Start::New { rows, cols } => writeln!(out, "A new {rows}x{cols} game")?,
        _ => {}
    }
    let Some(value) = odds.value else {
        return odds
            .stopped
            .iter()
            .try_for_each(|stop| writeln!(out, "Incomplete: {stop} before any value was known."));
    };
    if let Some(stop) = odds.stopped {
        writeln!(out, "Incomplete: {stop}. This is exact for {} only.", odds.moves)?;
    }
    let within =
        if odds.moves == Depth::All { String::new() } else { format!(" within {}", odds.moves) };
    let name = match odds.goal {
        Goal::Tile(tile) => format!("Chance of {tile}{within}"),
        Goal::Survive => format!("Chance of surviving {}", odds.moves),
        _ => format!("Expected score{within}"),
    };
    let source = if odds.from_table == Some(true) { " (from the table)" } else { "" };
    writeln!(out, "{name}: {}{source}", out.bold(odds.goal.format(value)))?;
    match start {
        Start::Position(board) => write_advice(out, odds, board),
        _ => Ok(()),
    }
}

fn write_advice(out: &mut Text, odds: &Odds, board: &Board) -> io::Result<()> {
    let is_impossible = odds.goal.fewest_moves_from(board).is_none();
    let why_none = match (odds.indifference, odds.moves) {
        (Some(Indifference::Met), _) => "the goal is already met",
        (Some(_), Depth::Moves(0)) => "-k is 0",
        (Some(Indifference::NoMove), _) => "no move is allowed",
        (Some(Indifference::OutOfReach), moves) if moves == Depth::All || is_impossible => {
            "the goal is out of reach, whatever is played"
        }
        (Some(Indifference::OutOfReach), _) => "the goal is out of reach at this -k; raise it",
        (Some(Indifference::Tie), _) => "all that are allowed are equally good",
        (None, _) => "",
    };
    if odds.indifference.is_some() {
        return writeln!(out, "No move is recommended, since {why_none}.");
    }
    let names: Vec<_> = odds.best_moves.iter().map(|best| out.bold(best.name())).collect();
    writeln!(out, "Best move: {}\n", names.join(" or "))?;

    let mut ranked: Vec<_> =
        odds.options.iter().map(|(&direction, &value)| (direction, value)).collect();
    // The best keep their order, though their last bits may differ.
    let rank = |&(direction, value): &(Move, Option<f64>)| {
        if odds.best_moves.contains(&direction) { f64::INFINITY } else { value.unwrap_or(-1.0) }
    };
    ranked.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    let shown = |value: Option<f64>| value.map(|value| odds.goal.format(value));
    let width = ranked
        .iter()
        .filter_map(|&(_, value)| shown(value))
        .map(|text| text.len())
        .max()
        .unwrap_or(0);
    for (direction, value) in ranked {
        let barred = if odds.forbidden_moves.contains(&direction) {
            "not allowed"
        } else {
            "changes nothing"
        };
        writeln!(
            out,
            "  {:5}  {:>width$}",
            direction.name(),
            shown(value).as_deref().unwrap_or(barred)
        )?;
    }
    Ok(())
}
