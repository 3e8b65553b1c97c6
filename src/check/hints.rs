//! Faults in how a program is set up.

use std::fs;

use super::build::SourceFile;
use super::error::CheckError;
use super::plan::Planner;
use super::report::{Hint, Verdict};
use super::runner::{Execution, Runner};

/// The moves of problems 12100 and 12094.
const JUDGED_MOVES: [u32; 2] = [5, 10];

/// What explains the `failure` at this place of the log without any mistake in the rules. A few
/// more boards are tried where one answer could fit by chance.
pub(super) fn of_failure(
    runner: &mut Runner,
    planner: &mut Planner,
    failure: usize,
    source: Option<&SourceFile>,
) -> Result<Vec<Hint>, CheckError> {
    /// So many sharp boards do not all have one answer.
    const MORE_BOARDS: usize = 8;
    let execution = &runner.log[failure];
    if !execution.output.has_read_input {
        let is_ignored =
            execution.verdict() != Verdict::Crash || opens_file(runner, execution, source);
        let is_silent = execution.has_answered() && execution.output.stdout.is_empty();
        return Ok(holding([(Hint::IgnoresInput, is_ignored), (Hint::NoOutput, is_silent)]));
    }
    if !execution.has_answered() {
        return Ok(Vec::new());
    }
    for moves in JUDGED_MOVES {
        if !is_right_at(runner, moves) {
            continue;
        }
        runner.run_all(&planner.depth_boards(moves))?;
        if is_right_at(runner, moves) {
            return Ok(vec![Hint::OtherDepth]);
        }
    }
    if runner.log.len() < 2 * MORE_BOARDS {
        runner.run_all(&planner.hard_random_boards(MORE_BOARDS, false))?;
    }
    let execution = &runner.log[failure];
    let is_constant = runner.log.iter().all(|other| other.output.stdout == execution.output.stdout);
    let is_silent = execution.output.stdout.is_empty();
    let ends_right = |execution: &Execution| {
        execution.output.stdout.rsplit([' ', '\t', '\n', ':', '=']).next()
            == Some(&execution.expected.to_string())
    };
    Ok(holding([
        (Hint::IgnoresInput, is_constant && !is_silent),
        (Hint::NoOutput, is_constant && is_silent),
        (Hint::ExtraOutput, runner.log.iter().all(ends_right)),
    ]))
}

/// What the judge would reject, even if every answer is right.
pub(super) fn of_any_verdict(runner: &Runner, source: Option<&SourceFile>) -> Vec<Hint> {
    holding([
        (Hint::TooSlow, runner.usage().is_some_and(|usage| usage.cpu_ms > usage.limit_ms)),
        (Hint::NotSubmittable, source.is_some_and(|source| !source.is_submittable())),
    ])
}

fn holding<const N: usize>(hints: [(Hint, bool); N]) -> Vec<Hint> {
    hints.into_iter().filter_map(|(hint, holds)| holds.then_some(hint)).collect()
}

fn is_right_at(runner: &Runner, moves: u32) -> bool {
    let solver = runner.solver.clone().moves(moves);
    let is_right = |execution: &Execution| {
        solver.max_tile(&execution.board).is_ok_and(|tile| execution.printed(tile))
    };
    moves != runner.moves && runner.log.iter().rev().all(is_right)
}

/// Whether a program that crashed before it read its input did so for want of a file.
fn opens_file(runner: &Runner, crash: &Execution, source: Option<&SourceFile>) -> bool {
    const COMPLAINTS: [&str; 5] =
        ["no such file", "nosuchfile", "filenotfound", "kind: notfound", "cannot find the file"];
    /// C and C++ crash without a word, but these are in the source and in what is built from it.
    const CALLS: [&str; 3] = ["fopen", "freopen", "ifstream"];
    const LARGEST_PROGRAM: u64 = 16 << 20;
    let program = &runner.program;
    let stderr = &crash.output.stderr;
    // An interpreter that cannot find its script complains in the same words.
    let names_missing_argument = |arg: &std::ffi::OsString| {
        let arg = std::path::Path::new(arg);
        arg.extension().is_some() && !arg.exists() && stderr.contains(&*arg.to_string_lossy())
    };
    let complains = COMPLAINTS.iter().any(|words| stderr.to_lowercase().contains(words));
    let is_whole_program = program.args.is_empty()
        && fs::metadata(&program.name).is_ok_and(|file| file.len() <= LARGEST_PROGRAM);
    let text = match source {
        Some(source) => source.text.clone(),
        None if is_whole_program => {
            String::from_utf8_lossy(&fs::read(&program.name).unwrap_or_default()).into_owned()
        }
        None => String::new(),
    };
    (complains && !program.args.iter().any(names_missing_argument))
        || CALLS.iter().any(|call| text.contains(call))
}
