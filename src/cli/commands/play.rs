use std::collections::BTreeMap;
use std::io::{self, Write};

use clap::ValueEnum;
use slidegraph::{MovePath, Replay};

use crate::outcome::{Outcome, Status};
use crate::source::Source;
use crate::terminal::{Stdout, message, write_boards, write_heading};

/// Replay moves, and show each board and what merged
#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph play LUR board.txt
  slidegraph play left,up board.txt --format board | diff - mine.txt")]
pub struct Args {
    /// The moves: LUR, "l u r", left,up, arrows, or Korean (상하좌우, 위, 아래, 왼, 오)
    #[arg(value_name = "MOVES")]
    path: MovePath,
    #[command(flatten)]
    source: Source,
    /// How to write the result; `board` is only the rows of the last board
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Board,
}

pub fn run(args: &Args) -> Outcome {
    let entries = args.source.read()?;
    let mut out = Stdout::new();
    for (index, entry) in entries.iter().enumerate() {
        let replay = Replay::new(entry.board.clone(), args.path.clone());
        match args.format {
            Format::Text => {
                write_heading(&mut out, &entries, index)?;
                write_text(&mut out, &replay)?;
                continue;
            }
            Format::Json => out.json(&replay)?,
            Format::Board => {
                writeln!(out, "{}{}", if index == 0 { "" } else { "\n" }, replay.last_board())?
            }
        }
        for (step, direction) in
            replay.path().iter().enumerate().filter(|&(step, _)| is_idle(&replay, step))
        {
            message::note(format!(
                "board of line {}: move {} ({}) changes nothing",
                entry.line,
                step + 1,
                direction.name()
            ));
        }
    }
    out.flush()?;
    Ok(Status::Done)
}

fn is_idle(replay: &Replay, step: usize) -> bool {
    replay.boards()[step] == replay.boards()[step + 1]
}

fn write_text(out: &mut Stdout, replay: &Replay) -> io::Result<()> {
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
