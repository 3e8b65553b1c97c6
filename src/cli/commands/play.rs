use std::collections::BTreeMap;
use std::io::{self, Write};

use clap::ValueEnum;
use slidegraph::{MovePath, Replay};

use super::path_picture::PathPicture;
use crate::batch::{Batch, Finding};
use crate::options::{Resources, Source};
use crate::outcome::Outcome;
use crate::session::Session;
use crate::terminal::{Text, write_boards};

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph play LUR board.txt
  slidegraph play left,up board.txt --format board | diff - mine.txt")]
pub struct Args {
    /// The moves: LUR, "l u r", left,up, arrows, or Korean (상하좌우, 위, 아래, 왼, 오)
    #[arg(value_name = "MOVES")]
    path: MovePath,
    /// How to write the result; `board` is only the rows of the last board
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    picture: PathPicture,
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Board,
}

pub fn run(args: &Args) -> Outcome {
    let output = args.picture.open()?;
    let entries =
        if output.is_some() { vec![args.source.read_one()?] } else { args.source.read()? };
    let session = Session::start(Resources::default(), &entries);
    if let Some(output) = output {
        let (replay, is_all) =
            (Replay::new(entries[0].board.clone(), args.path.clone()), output.is_stdout());
        let status = output.conclude(&replay, None, &session, "")?;
        if is_all {
            return Ok(status);
        }
    }
    Batch {
        less: "give fewer boards",
        ..Batch::new(&session, &entries, args.format == Format::Text)
    }
    .run(|task, out| {
        let replay = Replay::new(task.entry.board.clone(), args.path.clone());
        match args.format {
            Format::Text => return Ok(write_text(out, &replay).map(|()| Finding::default())?),
            Format::Json => out.json(&replay)?,
            Format::Board => writeln!(
                out,
                "{}{}",
                if task.number == 1 { "" } else { "\n" },
                replay.last_board()
            )?,
        }
        let idle = replay.path().iter().enumerate().filter(|&(step, _)| is_idle(&replay, step));
        let notes = idle.map(|(step, direction)| {
            format!(
                "board of line {}: move {} ({}) changes nothing",
                task.entry.line,
                step + 1,
                direction.name()
            )
        });
        Ok(Finding { notes: notes.collect(), ..Finding::default() })
    })
}

fn is_idle(replay: &Replay, step: usize) -> bool {
    replay.boards()[step] == replay.boards()[step + 1]
}

fn write_text(out: &mut Text, replay: &Replay) -> io::Result<()> {
    let merges = replay.merges();
    for (step, direction) in replay.path().iter().enumerate() {
        let mut made = BTreeMap::new();
        for &position in &merges[step + 1] {
            *made.entry(replay.boards()[step + 1][position].value()).or_insert(0) += 1;
        }
        let sums = made.iter().map(|(&value, &times)| {
            let times = if times > 1 { format!(" ({times} times)") } else { String::new() };
            format!("{0}+{0}={value}{times}", value / 2)
        });
        let effect = match made.len() {
            0 if is_idle(replay, step) => out.bold("changes nothing"),
            0 => "no merge".to_owned(),
            _ => sums.collect::<Vec<_>>().join(", "),
        };
        writeln!(out, "{}. {}: {effect}", step + 1, direction.name())?;
    }
    writeln!(out, "Largest tile: {}", out.bold(replay.max_tile()))?;
    write_boards(out, replay, &merges)?;
    if merges.iter().all(Vec::is_empty) {
        Ok(())
    } else {
        writeln!(out, "\n[ ] marks a tile that the move made by merging.")
    }
}
