//! What a check found, in words.

use std::io::{self, Write};

use slidegraph::check::{Explanation, Failure, Hint, Report, Tried, Verdict};
use slidegraph::input::printable;
use slidegraph::{Depth, Move, Replay, Tile};

use crate::terminal::{Text, write_optimal_path};

pub(super) fn write_pass(out: &mut Text, report: &Report, moves: u32) -> io::Result<()> {
    let Tried { cases, edge_cases, telling, random, .. } = report.tried;
    writeln!(
        out,
        "{} on {} boards at {}:",
        out.bold("No failure found"),
        report.runs,
        Depth::Moves(moves)
    )?;
    let kinds = [
        (cases, "of your own"),
        (edge_cases, "edge cases"),
        (telling, "that expose known mistakes"),
        (random, "random"),
    ];
    for (count, kind) in kinds.into_iter().filter(|&(count, _)| count > 0) {
        writeln!(out, "{count:6} {kind}")?;
    }
    writeln!(
        out,
        "That does not prove the program right. For other boards, change --seed or raise --runs."
    )
}

pub(super) fn write_failure(
    out: &mut Text,
    report: &Report,
    failure: &Failure,
    moves: u32,
) -> io::Result<()> {
    let is_blameless = failure.never_read && report.verdict == Verdict::Crash;
    if is_blameless {
        writeln!(
            out,
            "{}, whatever the board.\n",
            out.bold("The program fails before it reads its input")
        )?;
    } else {
        write_board(out, report.verdict, failure, moves)?;
    }
    if let Some(ending) = &failure.ending {
        writeln!(out, "Ending:   {ending}")?;
    }
    if !failure.stderr.is_empty() {
        const LINES: usize = 8;
        let stderr = printable(&failure.stderr);
        writeln!(out, "\nThe end of its standard error:")?;
        stderr
            .lines()
            .skip(stderr.lines().count().saturating_sub(LINES))
            .try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    if report.verdict == Verdict::WrongAnswer && failure.hints.is_empty() {
        if failure.path.is_empty() {
            writeln!(out, "\nNo move improves on the start.")?;
        } else {
            writeln!(out, "\nThe answer is reached by {}:", out.bold(&failure.path))?;
            write_optimal_path(out, &Replay::new(failure.board.clone(), failure.path.clone()))?;
        }
    }
    if report.stopped.is_some() {
        return writeln!(
            out,
            "\nIncomplete: the board may not be the smallest, and no cause was looked for."
        );
    }
    if !failure.reproduced {
        writeln!(
            out,
            "\nIt did not fail when run again. Look for uninitialised memory, \
             randomness or a tight --timeout."
        )?;
    }
    failure
        .hints
        .iter()
        .try_for_each(|&hint| writeln!(out, "\n{} {}", out.bold("Hint:"), advice(hint, moves)))?;
    failure
        .explanations
        .iter()
        .try_for_each(|explanation| write_explanation(out, explanation, report))?;
    for close in &failure.close {
        writeln!(out, "\n{} {}.", out.bold("Close to a known mistake:"), close.description)?;
        writeln!(
            out,
            "Rules with that mistake ({}) agree with {} of its {} answers.",
            close.name, close.agrees, close.of
        )?;
    }
    let is_explained =
        !(failure.hints.is_empty() && failure.explanations.is_empty() && failure.close.is_empty());
    match report.verdict {
        _ if is_explained => Ok(()),
        Verdict::Crash if is_blameless => {
            writeln!(out, "\nCheck the command: the path, the class name, the interpreter.")
        }
        Verdict::Timeout => writeln!(out, "\nIf the program is only slow, raise --timeout."),
        Verdict::WrongAnswer => {
            writeln!(
                out,
                "\nNo known mistake gives the same answers. To test one move at a time, compare with"
            )?;
            writeln!(out, "`slidegraph play MOVES --format board`.")
        }
        _ => Ok(()),
    }
}

fn write_board(out: &mut Text, verdict: Verdict, failure: &Failure, moves: u32) -> io::Result<()> {
    let verdict = match verdict {
        Verdict::Crash => "Crash",
        Verdict::Timeout => "Timeout",
        _ => "Wrong answer",
    };
    writeln!(out, "{} on this board, at {}:\n", out.bold(verdict), Depth::Moves(moves))?;
    writeln!(out, "{}\n", failure.board.to_judge_format())?;
    writeln!(out, "Expected: {}", failure.expected)?;
    match failure.actual.as_str() {
        "" => writeln!(out, "Actual:   nothing"),
        number if number.parse::<i64>().is_ok() => writeln!(out, "Actual:   {number}"),
        text => writeln!(out, "Actual:   {text:?}, but the judge wants the number alone"),
    }
}

fn advice(hint: Hint, moves: u32) -> &'static str {
    match (hint, moves) {
        (Hint::IgnoresInput, _) => {
            "it ignores its input. Read standard input, not a file such as input.txt."
        }
        (Hint::ExtraOutput, _) => {
            "its output ends in the right answer. Remove what it prints before that."
        }
        (Hint::OtherDepth, 5) => {
            "every answer is right for 10 moves. To check a solution of 12094, add -k 10."
        }
        (Hint::OtherDepth, 10) => {
            "every answer is right for 5 moves. To check a solution of 12100, drop -k 10."
        }
        _ => "every answer is right for 5 moves, or for 10. Give that number to -k.",
    }
}

fn write_explanation(out: &mut Text, explanation: &Explanation, report: &Report) -> io::Result<()> {
    writeln!(out, "\n{} {}.", out.bold("Likely mistake:"), explanation.description)?;
    let boards = report.runs + report.shrink_runs;
    writeln!(
        out,
        "Rules with that mistake ({}) agree with every answer of its {boards} runs.",
        explanation.mistake
    )?;
    let Some(example) = &explanation.example else { return Ok(()) };
    let spelt = |tiles: &[Tile]| tiles.iter().map(Tile::to_string).collect::<Vec<_>>().join(" ");
    let line = if matches!(example.direction, Move::Left | Move::Right) {
        "A row"
    } else {
        "A column, from the top,"
    };
    writeln!(out, "\n{line} moved {}:", example.direction.name())?;
    writeln!(out, "  before    correct   yours")?;
    writeln!(
        out,
        "  {:10}{:10}{}",
        spelt(&example.before),
        spelt(&example.right),
        spelt(&example.wrong)
    )
}
