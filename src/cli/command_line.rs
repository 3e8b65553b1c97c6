//! The list of commands.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use clap::{ArgAction, CommandFactory, Parser, Subcommand};
use slidegraph::check::Check;
use slidegraph::input::printable;

use crate::commands::{
    census, check, export, generate, judge, manual, odds, play, solve, stats, trace,
};
use crate::outcome::{Error, Outcome};

/// Solve, count and draw 2048 exactly: the puzzle with no new tiles (BOJ 12100 and 12094), and the
/// real game
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(disable_help_flag = true)]
#[command(before_help = "\
Examples:
  slidegraph < board.txt        the largest tile within 5 moves, as the judge wants it
  slidegraph solve board.txt    the moves that reach it")]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    judge: judge::Args,
    /// Print help
    #[arg(short, long, global = true, action = ArgAction::HelpShort, display_order = 999)]
    help: Option<bool>,
}

// Setting up the options of every command would take longer than most searches do.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(skip)]
    Judge(judge::Args),
    /// Show the largest tile and the moves that reach it, board by board
    Solve(solve::Args),
    /// Count the distinct states at each depth
    Stats(stats::Args),
    /// Count the states of every start of one size: the typical number and the records
    Census(census::Args),
    /// Write the graph of states, with the optimal path highlighted
    Export(export::Args),
    /// Show a depth-first search call by call, with its table hits and its cuts
    Trace(trace::Args),
    /// Replay moves, and show each board and what merged
    Play(play::Args),
    /// Write seeded random boards, or a judge's tests
    Gen(generate::Args),
    /// Find a small board on which your solution is wrong, and say why
    Check(check::Args),
    /// Rate each move of the real game, in which a tile appears after each move
    Odds(odds::Args),
    /// Write a completion script for a shell
    Completions(manual::CompletionsArgs),
    /// Write the man pages
    Man(manual::ManArgs),
}

/// Exits, as clap does, after showing help.
pub fn parse() -> Outcome<Command> {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    if words.is_empty() && io::stdin().is_terminal() {
        let _ = Cli::command().print_help();
        std::process::exit(crate::outcome::Status::Error as i32);
    }
    let parsed = Cli::try_parse();
    // Judge mode would take a mistyped or misplaced command for the name of a file.
    let is_command = matches!(parsed, Ok(Cli { command: Some(_), .. }));
    if let Some(advice) = (!is_command).then(|| misplaced_command(&words)).flatten() {
        return Err(Error::Message(advice));
    }
    match parsed {
        // Its arrays could pass for boards.
        Ok(Cli { command: None, judge, .. }) if Check::is_source(judge.source.path()) => {
            let name = judge.source.path().display();
            Err(Error::Message(format!(
                "{name} is a program; to test it, run `slidegraph check {name}`, or to read boards from it, `slidegraph < {name}`"
            )))
        }
        Ok(cli) => Ok(cli.command.unwrap_or(Command::Judge(cli.judge))),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            // clap quotes the words as they are, so it is asked again about printable ones.
            let words = std::env::args_os().map(|word| printable(&word.to_string_lossy()));
            let text = Cli::try_parse_from(words).err().unwrap_or(error).to_string();
            Err(Error::Message(text.trim().trim_start_matches("error: ").to_owned()))
        }
    }
}

fn misplaced_command(words: &[OsString]) -> Option<String> {
    let could_be_command =
        |word: &&str| word.chars().all(|c| c.is_ascii_alphabetic()) && !Path::new(word).exists();
    let (place, word) = words.iter().enumerate().find_map(|(place, word)| {
        let is_value = place > 0
            && words[place - 1].to_str().is_some_and(|flag| {
                flag.starts_with('-') && flag.ends_with(char::is_alphabetic) && !flag.contains('=')
            });
        Some((place, word.to_str().filter(could_be_command).filter(|_| !is_value)?))
    })?;
    let cli = Cli::command();
    let names = cli.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    let likeness = names.map(|name| (strsim::jaro_winkler(&word.to_lowercase(), name), name));
    match likeness.max_by(|a, b| a.0.total_cmp(&b.0))? {
        (_, name) if name == word => {
            (place > 0).then(|| format!("the command comes first: `slidegraph {name} [OPTIONS]`"))
        }
        (0.75.., name) => Some(format!(
            "`{word}` is neither a command nor a file; did you mean `slidegraph {name}`?"
        )),
        _ => None,
    }
}
