//! The `slidegraph` command: arguments in, the library's results out.

mod args;
mod batch;
mod commands;
mod interrupt;
mod outcome;
mod output_file;
mod posted;
mod source;
mod terminal;

use std::process::ExitCode;

use args::Command;
use outcome::Error;

fn main() -> ExitCode {
    let outcome = match args::parse() {
        Command::Judge(args) => commands::judge::run(&args),
        Command::Solve(args) => commands::solve::run(&args),
        Command::Stats(args) => commands::stats::run(&args),
        Command::Export(args) => commands::export::run(&args),
        Command::Play(args) => commands::play::run(&args),
        Command::Gen(args) => commands::generate::run(&args),
        Command::Check(args) => commands::check::run(&args),
        Command::Completions(args) => commands::manual::completions(&args),
        Command::Man(args) => commands::manual::man(&args),
    };
    ExitCode::from(outcome.unwrap_or_else(Error::report) as u8)
}
