use std::io::Write;

use slidegraph::generate::{Family, Generator};

use crate::args::Seed;
use crate::outcome::{Error, Outcome, Status};
use crate::terminal::Stdout;

/// Write seeded random boards in the judge's format
#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph gen --size 20 --family dense --seed 7 > board.txt
  slidegraph gen --count 100 | slidegraph")]
pub struct Args {
    /// The side of each board, from 1 to 32; the judge's go up to 20
    #[arg(long, value_name = "N", default_value_t = 4)]
    size: usize,
    /// The kind of board
    #[arg(long, value_name = "F", value_enum, default_value = "mixed")]
    family: Family,
    #[command(flatten)]
    seed: Seed,
    /// How many boards to write
    #[arg(long, value_name = "C", default_value_t = 1)]
    count: u64,
}

pub fn run(args: &Args) -> Outcome {
    let (mut out, mut generator) = (Stdout::new(), Generator::new(args.seed.seed));
    for _ in 0..args.count {
        let board = generator.board(args.family, args.size);
        let board = board.map_err(|error| Error::Message(format!("{error}; change --size")))?;
        writeln!(out, "{}", board.to_judge_format())?;
    }
    out.flush()?;
    Ok(Status::Done)
}
