//! The command line, and the arguments that several commands share.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use slidegraph::{Backend, Dedup, Depth, Search, Symmetry};

use crate::commands::{check, export, generate, judge, manual, play, solve, stats};

/// Solve, count and draw a 2048 board that gains no new tiles (BOJ 12100 and 12094)
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(before_help = "\
Examples:
  slidegraph < board.txt        the largest tile within 5 moves, as the judge wants it
  slidegraph solve board.txt    the moves that reach it")]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    judge: judge::Args,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(skip)]
    Judge(judge::Args),
    Solve(solve::Args),
    Stats(stats::Args),
    Export(export::Args),
    Play(play::Args),
    Gen(generate::Args),
    Check(check::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// Exits, as clap does, on bad usage and after showing help.
pub fn parse() -> Command {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    if words.is_empty() && io::stdin().is_terminal() {
        let _ = Cli::command().print_help();
        std::process::exit(crate::outcome::Status::Error as i32);
    }
    let parsed = Cli::try_parse();
    // Judge mode would take a mistyped or misplaced command for the name of a file.
    let is_command = matches!(parsed, Ok(Cli { command: Some(_), .. }));
    if let Some(advice) = (!is_command).then(|| misplaced_command(&words)).flatten() {
        Cli::command().error(ErrorKind::InvalidSubcommand, advice).exit();
    }
    let cli = parsed.unwrap_or_else(|error| error.exit());
    cli.command.unwrap_or(Command::Judge(cli.judge))
}

fn misplaced_command(words: &[std::ffi::OsString]) -> Option<String> {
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

#[derive(Args)]
pub struct Moves {
    /// The most moves to make: 0 to 10000, or `all` to go on until no new board appears
    #[arg(short = 'k', long, value_name = "K", default_value = "5", allow_negative_numbers = true)]
    pub moves: Depth,
}

#[derive(Args)]
pub struct Threads {
    /// How many threads to use; the output never depends on it [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Resources")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// As the library takes it.
    pub fn count(&self) -> usize {
        self.threads.map_or(0, usize::from)
    }
}

#[derive(Args)]
pub struct SearchArgs {
    #[command(flatten)]
    pub depth: Moves,
    #[command(flatten)]
    pub threads: Threads,
    /// Stop rather than use more memory than this, such as 512M or 4G [default: 3/4 of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, help_heading = "Resources")]
    pub memory: Option<u64>,
    /// Stop searching after this long, such as 10, 0.5 or 2m
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Resources")]
    pub time_limit: Option<Duration>,
    /// Which code makes the moves; the output never depends on it
    #[arg(long, value_enum, default_value_t, help_heading = "Resources")]
    pub kernel: Backend,
}

#[derive(Args)]
pub struct StateArgs {
    /// Which boards are one state
    #[arg(long, value_enum, default_value_t)]
    symmetry: Symmetry,
    /// Whether a board counts again at a later depth; `-k all` implies global
    #[arg(long, value_enum, default_value_t)]
    dedup: Dedup,
}

impl StateArgs {
    pub fn search(&self) -> Search {
        Search::new().symmetry(self.symmetry).dedup(self.dedup)
    }
}

#[derive(Args)]
pub struct Seed {
    /// Which random boards to use; a seed gives the same ones everywhere
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

fn parse_size(text: &str) -> Result<u64, &'static str> {
    let size = parse_size::Config::new().with_binary().parse_size(text).ok();
    size.filter(|&bytes| bytes >= 1 << 10)
        .ok_or("expected a size with its unit, such as 512M or 4G")
}

pub fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.filter(|time| !time.is_zero())
        .ok_or("expected a time above zero, in seconds or with a unit, such as 10, 0.5 or 2m")
}
