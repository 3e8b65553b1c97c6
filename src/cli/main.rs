//! The `slidegraph` command. It turns its arguments into calls of the library, and prints the results.
//!
//! Read `commands/judge.rs` first. It is the shortest command, and it takes the same steps as the
//! others: it reads the input, starts a session, searches each board, and prints the answers.
//!
//! | Module | What it does |
//! | --- | --- |
//! | `command_line` | Lists the commands, and parses the arguments. |
//! | `commands` | Holds the flags and the code of each command. |
//! | `options` | Holds the flags that several commands share. |
//! | `session`, `interrupt` | Apply the limits on time and memory, and catch Ctrl-C. |
//! | `answers` | Prints one result for each board of the input. |
//! | `output`, `output_file` | Write a graph, a picture or a chart to a file or to standard output. |
//! | `terminal` | Formats text for a person to read. |
//! | `outcome` | Defines the errors and the exit statuses. |
//!
//! These terms are used throughout:
//!
//! - *Judge mode* is `slidegraph` with no command name. It prints only the largest tile of each board,
//!   as an online judge expects of a solution.
//! - A *session* is one run of a command, with its limits and its clock.
//! - Work is *stopped* if a time limit, a memory limit or Ctrl-C ends it early. The command then prints
//!   what it has found, and marks that result as incomplete.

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
use outcome::Outcome;

fn main() -> ExitCode {
    let status = match command_line::parse().and_then(run) {
        Ok(status) => status,
        Err(error) => error.report(),
    };
    ExitCode::from(status as u8)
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
