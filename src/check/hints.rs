//! Recognises problems in how a program reads, prints or is submitted. The report calls these
//! problems hints. They have nothing to do with the rules of the game.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::build::SourceFile;
use super::child;
use super::error::CheckError;
use super::plan::Planner;
use super::report::Hint;
use super::runner::{Execution, Runner};

/// The move limits of the two problems, BOJ 12100 and BOJ 12094.
const JUDGE_MOVE_LIMITS: [u32; 2] = [5, 10];

/// Returns a hint that fully explains the failure at index `failure` of the runner's log, if there
/// is such a hint. A single output could fit a hint by chance, so a few more boards may be tried.
pub(super) fn explain_failure(
    runner: &mut Runner,
    planner: &mut Planner,
    failure: usize,
    source: Option<&SourceFile>,
) -> Result<Option<Hint>, CheckError> {
    /// The number of extra random boards to try. Their right answers are almost never all equal, so a
    /// program that prints the same output for all of them is ignoring its input.
    const EXTRA_BOARDS: usize = 8;
    let has_answered = runner.log[failure].has_answered();
    if has_answered && solves_other_problem(runner, planner)? {
        return Ok(Some(Hint::OtherDepth));
    }
    let has_few_outputs = runner.log.len() < 2 * EXTRA_BOARDS;
    if has_answered && has_few_outputs {
        runner.run_all(&planner.hard_random_boards(EXTRA_BOARDS, false))?;
    }

    let failure = &runner.log[failure];
    let stdout = &failure.output.stdout;
    let is_constant = has_answered && runner.log.iter().all(|run| run.output.stdout == *stdout);
    let is_not_a_number = has_answered && failure.number().is_none();
    Ok(if runner.seems_never_to_read() && opens_a_file(runner, failure, source) {
        Some(Hint::IgnoresInput)
    } else if is_constant && stdout.is_empty() {
        Some(Hint::NoOutput)
    } else if is_constant {
        Some(Hint::IgnoresInput)
    } else if is_not_a_number && runner.log.iter().all(contains_right_answer) {
        Some(Hint::ExtraOutput)
    } else {
        None
    })
}

/// Returns the reasons for which the judge would reject the program even if every answer is right.
pub(super) fn judge_objections(runner: &Runner, source: Option<&SourceFile>) -> Vec<Hint> {
    let mut hints = Vec::new();
    if let Some(usage) = runner.usage() {
        if usage.cpu_ms > usage.limit_ms {
            hints.push(Hint::TooSlow);
        }
        // The system can report this process's own peak memory as the peak of a child process. The
        // program is therefore blamed only if its peak is above both the judge's limit and our own
        // peak.
        let threshold = usage.memory_limit.max(child::own_peak_memory().unwrap_or(0));
        if usage.peak_memory.is_some_and(|bytes| bytes > threshold) {
            hints.push(Hint::TooMuchMemory);
        }
    }
    if source.is_some_and(|source| !source.is_submittable()) {
        hints.push(Hint::NotSubmittable);
    }
    hints
}

/// Whether the program solves the judge's problem of 5 or 10 moves, although the check asks for
/// another number of moves.
fn solves_other_problem(runner: &mut Runner, planner: &mut Planner) -> Result<bool, CheckError> {
    for moves in JUDGE_MOVE_LIMITS {
        if moves != runner.moves && is_always_right_at(runner, moves) {
            runner.run_all(&planner.depth_boards(moves))?;
            if is_always_right_at(runner, moves) {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Whether every output so far would be right if the move limit were `moves`.
fn is_always_right_at(runner: &Runner, moves: u32) -> bool {
    let solver = runner.solver.clone().moves(moves);
    // The latest runs are the most likely to disagree, so they are compared first.
    let mut latest_first = runner.log.iter().rev();
    latest_first.all(|run| solver.max_tile(&run.board).is_ok_and(|tile| run.printed(tile)))
}

/// Whether the right answer is the first number of the output, the last number, or a whole line.
fn contains_right_answer(execution: &Execution) -> bool {
    let stdout = &execution.output.stdout;
    let answer = execution.expected.to_string();
    let numbers: Vec<_> =
        stdout.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
    numbers.first() == Some(&answer.as_str())
        || numbers.last() == Some(&answer.as_str())
        || stdout.lines().any(|line| line.trim() == answer)
}

/// Whether the program tries to read its board from a file, such as `input.txt`.
fn opens_a_file(runner: &Runner, failure: &Execution, source: Option<&SourceFile>) -> bool {
    /// How the supported languages report a missing file, in lower case.
    const MISSING_FILE_MESSAGES: [&str; 5] =
        ["no such file", "nosuchfile", "filenotfound", "kind: notfound", "cannot find the file"];
    /// The usual ways to open a file in C and C++, which print no message if the file is missing.
    const FILE_FUNCTIONS: [&str; 3] = ["fopen", "freopen", "ifstream"];
    let stderr = &failure.output.stderr;
    let reports_missing_file =
        MISSING_FILE_MESSAGES.iter().any(|message| stderr.to_lowercase().contains(message));
    // An interpreter that cannot find its script also reports a missing file. That report does not show
    // that the program opens a file.
    let is_script_missing = runner.program.args.iter().any(|arg| is_reported_missing(arg, stderr));
    if reports_missing_file && !is_script_missing {
        return true;
    }
    let code = source.map_or_else(|| executable_as_text(runner), |source| source.text.clone());
    FILE_FUNCTIONS.iter().any(|function| code.contains(function))
}

/// Whether `argument` names a file that does not exist, and `stderr` mentions that file.
fn is_reported_missing(argument: &OsString, stderr: &str) -> bool {
    let path = Path::new(argument);
    path.extension().is_some() && !path.exists() && stderr.contains(&*path.to_string_lossy())
}

/// Returns the bytes of the user's executable as text, so that the caller can search it for the names
/// of library functions. Returns an empty string if the file is too large or unreadable. A command with
/// arguments also gives an empty string, because its executable may be an interpreter.
fn executable_as_text(runner: &Runner) -> String {
    /// The size of the largest executable that is read. A contest solution is far smaller.
    const MAX_EXECUTABLE_BYTES: u64 = 16 << 20;
    let program = &runner.program;
    let is_small = fs::metadata(&program.name).is_ok_and(|file| file.len() <= MAX_EXECUTABLE_BYTES);
    if !program.args.is_empty() || !is_small {
        return String::new();
    }
    String::from_utf8_lossy(&fs::read(&program.name).unwrap_or_default()).into_owned()
}
