//! The `slidegraph` command: arguments in, the library's results out.

mod answers;
mod command_line;
mod commands;
mod interrupt;
mod options;
mod outcome;
mod output;
mod output_file;
mod session;
mod terminal;

use std::process::ExitCode;

use clap::CommandFactory;
use command_line::{Cli, Command};
use outcome::{Error, Outcome};

fn main() -> ExitCode {
    ExitCode::from(command_line::parse().and_then(run).unwrap_or_else(Error::report) as u8)
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Judge(args) => commands::judge::run(&args),
        Command::Solve(args) => commands::solve::run(&args),
        Command::Stats(args) => commands::stats::run(&args),
        Command::Census(args) => commands::census::run(&args),
        Command::Export(args) => commands::export::run(&args),
        Command::Trace(args) => commands::trace::run(&args),
        Command::Play(args) => commands::play::run(&args),
        Command::Gen(args) => commands::generate::run(&args),
        Command::Check(args) => commands::check::run(&args),
        Command::Odds(args) => commands::odds::run(&args),
        Command::Completions(args) => commands::manual::completions(&args, Cli::command()),
        Command::Man(args) => commands::manual::man(&args, Cli::command()),
    }
}
