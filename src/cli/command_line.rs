//! Lists the commands, and parses the arguments into one of them.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use clap::{ArgAction, CommandFactory, Parser, Subcommand};
use slidegraph::check::Check;
use slidegraph::input::printable;

use crate::commands::{
    census, check, export, generate, judge, manual, odds, play, solve, stats, trace,
};
use crate::outcome::{Outcome, Status, refuse};

/// Solve a 2048 board exactly, count the boards that it can reach, and draw them as a graph. No new
/// tiles appear, as in the BOJ problems 12100 and 12094. `odds` and --spawn are for the real game.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, max_term_width = 100)]
#[command(disable_help_flag = true)]
#[command(before_help = "\
Examples:
  slidegraph < board.txt        print only the largest tile that 5 moves can make
  slidegraph solve board.txt    also show the moves that make this tile")]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    judge: judge::Args,
    /// Print help
    #[arg(short, long, global = true, action = ArgAction::HelpShort, display_order = 999)]
    help: Option<bool>,
}

// With `defer`, clap sets up the flags of only the command that the user chose. Setting up the flags
// of every command would take longer than most searches do.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(skip)]
    Judge(judge::Args),
    /// Find the largest tile, and show the board after each move that leads to it
    Solve(solve::Args),
    /// Count the different boards (states) that exist after each number of moves
    Stats(stats::Args),
    /// Count the states of all start boards of one size, and show the typical and the largest count
    Census(census::Args),
    /// Write the graph of states as a picture or as data, with the optimal path marked
    Export(export::Args),
    /// Show each call of a depth-first search, and what a visited set and pruning save
    Trace(trace::Args),
    /// Make the moves that you give, and show each board and the tiles that merged
    Play(play::Args),
    /// Write random boards, or test cases for an online judge
    Gen(generate::Args),
    /// Find a small board on which your solution is wrong, and say why
    Check(check::Args),
    /// Find the best move in the real game, in which a tile appears after each move
    Odds(odds::Args),
    /// Write a script that lets your shell complete commands with the Tab key
    Completions(manual::CompletionsArgs),
    /// Write the manual pages for the `man` program
    Man(manual::ManArgs),
}

/// Parses the arguments of the process. If the user asked for help or for the version, this function
/// prints that text and ends the process.
pub fn parse() -> Outcome<Command> {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    // A user who types only `slidegraph` is more likely to want help than to type a board.
    if words.is_empty() && io::stdin().is_terminal() {
        let _ = Cli::command().print_help();
        std::process::exit(Status::Error as i32);
    }
    let parsed = Cli::try_parse();
    // Without a command, a word is parsed as the name of the input file. A mistyped command such as
    // `slove` would then give only "cannot read slove", so look for that mistake first.
    let has_command = matches!(parsed, Ok(Cli { command: Some(_), .. }));
    if !has_command && let Some(advice) = advice_on_mistyped_command(&words) {
        return refuse(advice);
    }
    match parsed {
        Ok(Cli { command: Some(command), .. }) => Ok(command),
        Ok(Cli { command: None, judge, .. }) => {
            refuse_source_code(judge.source.path())?;
            Ok(Command::Judge(judge))
        }
        // clap returns the text of `--help` and `--version` as an error that is for standard output.
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => refuse(describe_safely(error)),
    }
}

/// Fails if `path` names a source file such as `main.cpp`. An array in the source code could otherwise
/// be read as a board, although the user almost certainly wanted to test the program.
fn refuse_source_code(path: &Path) -> Outcome<()> {
    if !Check::is_source(path) {
        return Ok(());
    }
    let name = path.display();
    refuse(format!(
        "{name} is a program; to test it, run `slidegraph check {name}`, or to read boards from it, run `slidegraph < {name}`"
    ))
}

/// Returns the message of clap's `error`, without any control characters that the arguments contain.
///
/// clap copies a bad argument into its message, where an escape code could control the terminal. So
/// this function makes the arguments printable, parses them again, and uses the new error.
fn describe_safely(error: clap::Error) -> String {
    let printable_words = std::env::args_os().map(|word| printable(&word.to_string_lossy()));
    let text = Cli::try_parse_from(printable_words).err().unwrap_or(error).to_string();
    text.trim().trim_start_matches("error: ").to_owned()
}

/// Returns advice if the arguments contain a command that is misspelled (`slidegraph slove`) or is not
/// the first argument (`slidegraph -k 3 solve`).
fn advice_on_mistyped_command(words: &[OsString]) -> Option<String> {
    /// A word counts as a misspelled command if its similarity to that command is at least this high.
    const MIN_SIMILARITY: f64 = 0.75;
    let (index, word) = first_possible_command(words)?;
    let (name, similarity) = most_similar_command(word)?;
    if name == word {
        if index == 0 {
            return None;
        }
        return Some(format!("the command must come first: `slidegraph {name} [OPTIONS]`"));
    }
    if similarity < MIN_SIMILARITY {
        return None;
    }
    Some(format!("`{word}` is neither a command nor a file; did you mean `slidegraph {name}`?"))
}

/// Returns the index and the text of the first argument that the user may have meant as a command.
/// Such an argument has only letters, names no existing file, and is not the value of a flag.
fn first_possible_command(words: &[OsString]) -> Option<(usize, &str)> {
    for (index, word) in words.iter().enumerate() {
        let Some(word) = word.to_str() else { continue };
        let is_value_of_flag = index > 0 && words[index - 1].to_str().is_some_and(is_bare_flag);
        let has_only_letters = word.chars().all(|letter| letter.is_ascii_alphabetic());
        if has_only_letters && !is_value_of_flag && !Path::new(word).exists() {
            return Some((index, word));
        }
    }
    None
}

/// Returns true for a flag whose value may be the next argument, such as `-k` or `--cells`. Returns
/// false for a flag that includes its value, such as `-k3` or `--cells=hex`.
fn is_bare_flag(word: &str) -> bool {
    word.starts_with('-') && word.ends_with(char::is_alphabetic) && !word.contains('=')
}

/// Returns the name of the command that is most similar to `word`, and the similarity from 0 to 1.
fn most_similar_command(word: &str) -> Option<(String, f64)> {
    let word = word.to_lowercase();
    let cli = Cli::command();
    let names = cli.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    let scored = names.map(|name| (name.to_owned(), strsim::jaro_winkler(&word, name)));
    scored.max_by(|a, b| a.1.total_cmp(&b.1))
}
