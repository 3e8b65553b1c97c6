//! Faults in how a program is set up.

use std::fs;

use super::build::Source;
use super::error::CheckError;
use super::plan::Planner;
use super::report::{Hint, Verdict};
use super::trials::{Trial, Trials};

/// The moves of problems 12100 and 12094.
const JUDGED_MOVES: [u32; 2] = [5, 10];

/// What explains the `failure` at this place of the log without any mistake in the rules. A few
/// more boards are tried where one answer could fit by chance.
pub(super) fn of_failure(
    trials: &mut Trials,
    planner: &mut Planner,
    failure: usize,
    source: Option<&Source>,
) -> Result<Vec<Hint>, CheckError> {
    /// So many sharp boards do not all have one answer.
    const MORE_BOARDS: usize = 8;
    let trial = &trials.log[failure];
    if !trial.output.has_read {
        let is_ignored = trial.verdict() != Verdict::Crash || opens_file(trials, trial, source);
        let is_silent = trial.has_answered() && trial.output.stdout.is_empty();
        return Ok(holding([(Hint::IgnoresInput, is_ignored), (Hint::NoOutput, is_silent)]));
    }
    if !trial.has_answered() {
        return Ok(Vec::new());
    }
    for moves in JUDGED_MOVES {
        if !is_right_at(trials, moves) {
            continue;
        }
        trials.try_all(&planner.around_depth(moves))?;
        if is_right_at(trials, moves) {
            return Ok(vec![Hint::OtherDepth]);
        }
    }
    if trials.log.len() < 2 * MORE_BOARDS {
        trials.try_all(&planner.sharp_boards(MORE_BOARDS, false))?;
    }
    let trial = &trials.log[failure];
    let is_constant = trials.log.iter().all(|other| other.output.stdout == trial.output.stdout);
    let is_silent = trial.output.stdout.is_empty();
    let ends_right = |trial: &Trial| {
        trial.output.stdout.rsplit([' ', '\t', '\n', ':', '=']).next()
            == Some(&trial.expected.to_string())
    };
    Ok(holding([
        (Hint::IgnoresInput, is_constant && !is_silent),
        (Hint::NoOutput, is_constant && is_silent),
        (Hint::ExtraOutput, trials.log.iter().all(ends_right)),
    ]))
}

/// What the judge would reject, even if every answer is right.
pub(super) fn of_any_verdict(trials: &Trials, source: Option<&Source>) -> Vec<Hint> {
    holding([
        (Hint::TooSlow, trials.usage().is_some_and(|usage| usage.cpu_ms > usage.limit_ms)),
        (Hint::NotSubmittable, source.is_some_and(|source| !source.is_submittable())),
    ])
}

fn holding<const N: usize>(hints: [(Hint, bool); N]) -> Vec<Hint> {
    hints.into_iter().filter_map(|(hint, holds)| holds.then_some(hint)).collect()
}

fn is_right_at(trials: &Trials, moves: u32) -> bool {
    let oracle = trials.oracle.clone().moves(moves);
    let is_right =
        |trial: &Trial| oracle.max_tile(&trial.board).is_ok_and(|tile| trial.printed(tile));
    moves != trials.moves && trials.log.iter().rev().all(is_right)
}

/// Whether a program that crashed before it read its input did so for want of a file.
fn opens_file(trials: &Trials, crash: &Trial, source: Option<&Source>) -> bool {
    const COMPLAINTS: [&str; 5] =
        ["no such file", "nosuchfile", "filenotfound", "kind: notfound", "cannot find the file"];
    /// C and C++ crash without a word, but these are in the source and in what is built from it.
    const CALLS: [&str; 3] = ["fopen", "freopen", "ifstream"];
    const LARGEST_PROGRAM: u64 = 16 << 20;
    let program = &trials.program;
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
