//! Decides which messages and boards the text of a report shows, and in which order.

use fluent_bundle::FluentValue;

use super::catalogue::{Catalogue, Lang};
use crate::board::{Board, Move, Position, Replay, Tile};
use crate::check::mistake::{LineExample, ProgramPart};
use crate::check::report::{Clue, ClueKind, Failure, Hint, Miss, Report, Usage, Verdict};
use crate::input::printable;

/// One block of the text of a report. The caller decides how to display each kind of block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passage {
    /// A paragraph that the caller should wrap. If the paragraph has a colon near its start, the
    /// words before the colon are a heading.
    Prose(String),
    /// Lines that the caller should print unchanged, without wrapping.
    Verbatim(String),
    /// Boards that the caller should show side by side.
    Boards(Vec<Panel>),
}

/// A board with a title, as one of several boards that are shown side by side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panel {
    /// The text to show above the board.
    pub title: String,
    /// The board to show.
    pub board: Board,
    /// The cells to highlight, such as the tiles that a merge has just made.
    pub marks: Vec<Position>,
}

impl Report {
    /// Returns the text of the report in the language `lang`. Control characters in the program's
    /// output are escaped, so the text is safe to print on a terminal.
    pub fn passages(&self, lang: Lang) -> Vec<Passage> {
        let mut writer =
            ReportWriter { report: self, catalogue: Catalogue::new(lang), passages: Vec::new() };
        match &self.failure {
            None => writer.pass(),
            Some(failure) => writer.failure(failure),
        }
        writer.passages
    }
}

/// Collects the passages of one report. Each method appends one section.
struct ReportWriter<'r> {
    report: &'r Report,
    catalogue: Catalogue,
    passages: Vec<Passage>,
}

/// Converts `value` to a string that a message shows exactly as it is, without number formatting.
fn text(value: impl ToString) -> FluentValue<'static> {
    value.to_string().into()
}

impl ReportWriter<'_> {
    /// Appends the message `id` as a paragraph, with its variables replaced by `values`.
    fn say<const N: usize>(&mut self, id: &str, values: [(&str, FluentValue); N]) {
        self.passages.push(Passage::Prose(self.catalogue.say(id, values)));
    }

    /// Appends `lines` without wrapping them. Control characters are escaped.
    fn show(&mut self, lines: impl AsRef<str>) {
        self.passages.push(Passage::Verbatim(printable(lines.as_ref())));
    }

    /// Appends a shell command that runs `slidegraph` with `arguments` on `board`.
    fn show_command(&mut self, board: &Board, arguments: &str) {
        let input = board.to_judge_format().replace('\n', "  ");
        self.show(format!("  echo {input} | slidegraph {arguments}"));
    }

    /// Appends the report of a program that was right on every board.
    fn pass(&mut self) {
        let Report { runs, moves, tried, .. } = *self.report;
        self.say("no-failure", [("runs", runs.into()), ("moves", moves.into())]);
        let kinds = [
            (tried.cases, "tried-cases"),
            (tried.edge_cases, "tried-edges"),
            (tried.distinguishing, "tried-distinguishing"),
            (tried.random, "tried-random"),
        ];
        let kinds = kinds.into_iter().filter(|&(count, _)| count > 0);
        let lines: Vec<_> =
            kinds.map(|(count, id)| format!("{count:6} {}", self.catalogue.say(id, []))).collect();
        self.show(lines.join("\n"));
        if let Some(usage) = &self.report.usage {
            let [time, limit] = seconds(usage);
            let megabytes = megabytes(usage.peak_memory.unwrap_or(0));
            self.say(
                "slowest-run",
                [time, limit, ("side", usage.board.rows().into()), ("megabytes", megabytes)],
            );
        }
        self.say("no-proof", []);
        self.hints();
    }

    fn hints(&mut self) {
        let report = self.report;
        for hint in &report.hints {
            match (hint, &report.usage) {
                (Hint::IgnoresInput, _) => self.say("ignores-input", []),
                (Hint::ExtraOutput, _) => self.say("extra-output", []),
                (Hint::NoOutput, _) => self.say("no-output", []),
                (Hint::OtherDepth, _) => self.say("other-depth", [("moves", report.moves.into())]),
                (Hint::NotSubmittable, _) => self.say("not-submittable", []),
                (Hint::TooSlow, Some(usage)) => {
                    self.say("too-slow", seconds(usage));
                    self.show(usage.board.to_judge_format());
                }
                (Hint::TooMuchMemory, Some(usage)) => {
                    let used = megabytes(usage.peak_memory.unwrap_or(0));
                    let limit = megabytes(usage.memory_limit);
                    self.say("too-much-memory", [("megabytes", used), ("limit", limit)]);
                }
                (Hint::TooSlow | Hint::TooMuchMemory, None) => {}
            }
        }
    }

    /// Appends the report of a program that failed: what happened, the hints, and what to try next.
    fn failure(&mut self, failure: &Failure) {
        let verdict = self.report.verdict;
        let crashes_before_reading = failure.never_read && verdict == Verdict::Crash;
        let mut facts = Vec::new();
        if crashes_before_reading {
            self.say("fails-at-once", []);
        } else {
            let id = match verdict {
                Verdict::Crash => "verdict-crash",
                Verdict::Timeout => "verdict-timeout",
                _ => "verdict-wrong",
            };
            self.say(id, [("moves", self.report.moves.into())]);
            self.show(failure.board.to_judge_format());
            facts.push(self.catalogue.say("fact-expected", [("answer", text(failure.expected))]));
            facts.push(self.describe_output(&failure.actual));
        }
        if let Some(ending) = &failure.ending {
            facts.push(self.catalogue.say("fact-ending", [("ending", text(ending))]));
        }
        self.show(facts.join("\n"));
        self.error_output(failure);
        if self.report.stopped.is_some() {
            self.say("is-incomplete", []);
            return;
        }
        if !failure.reproduced {
            self.say("not-reproduced", []);
        }
        self.hints();
        if self.report.hints.iter().any(|&hint| explains_failure(hint)) {
            return;
        }
        match verdict {
            _ if failure.stack_overflow => self.say("try-recursion", []),
            Verdict::WrongAnswer if failure.miss.is_none() => self.say("try-output", []),
            Verdict::WrongAnswer => self.wrong_answer(failure),
            Verdict::Timeout => self.say("try-timeout", []),
            // The report has already shown the line of the crash, so no advice is needed.
            _ if failure.source_line.is_some() => {}
            _ if crashes_before_reading => self.say("try-command", []),
            _ => self.say("try-crash", []),
        }
    }

    /// Returns the line of the report that shows what the program printed.
    fn describe_output(&self, output: &str) -> String {
        if output.is_empty() {
            self.catalogue.say("fact-nothing", [])
        } else if output.parse::<i64>().is_ok() {
            self.catalogue.say("fact-actual", [("answer", text(output))])
        } else {
            self.catalogue.say("fact-not-a-number", [("answer", text(format!("{output:?}")))])
        }
    }

    /// Appends the source line at which the program crashed. If that line is unknown, appends the
    /// end of standard error instead, without the stack frames of Java, Kotlin and Node.js themselves.
    fn error_output(&mut self, failure: &Failure) {
        /// The number of lines of standard error to show. Eight lines hold an error and a few calls.
        const MAX_LINES: usize = 8;
        if let Some(line) = &failure.source_line {
            self.say(
                if failure.stack_overflow { "repeating-line" } else { "source-line" },
                [("file", text(printable(&line.file))), ("line", line.line.into())],
            );
            self.show(format!("  {} | {}\n  {}", line.line, line.text, line.error));
            return;
        }
        let is_library = |line: &&str| {
            ["at java.", "at kotlin.", "at node:", "at Module."]
                .iter()
                .any(|start| line.trim_start().starts_with(start))
        };
        let mut lines: Vec<_> = failure
            .stderr
            .lines()
            .filter(|line| !is_library(line))
            .map(|line| format!("  {line}"))
            .collect();
        // Endless recursion prints the same stack frame many times.
        lines.dedup();
        if !lines.is_empty() {
            self.say("stderr-end", []);
            self.show(lines[lines.len().saturating_sub(MAX_LINES)..].join("\n"));
        }
    }

    /// Appends the likely cause of a wrong number, and advice on how to find the bug.
    fn wrong_answer(&mut self, failure: &Failure) {
        let runs = self.report.runs + self.report.shrink_runs;
        for explanation in &failure.explanations {
            let what = self.catalogue.describe(&explanation.wording);
            self.say(
                "likely-mistake",
                [("what", what.into()), ("name", text(explanation.mistake)), ("runs", runs.into())],
            );
            if let Some(example) = &explanation.example {
                self.example(example);
            }
        }
        let is_named = !failure.explanations.is_empty();
        let blames = |part| failure.explanations.iter().any(|named| named.part == part);
        if !is_named && let Some(miss) = failure.miss {
            self.miss(miss, failure);
        }
        let may_be_in_search = !blames(ProgramPart::Slide) && !blames(ProgramPart::InputOrAnswer);
        if failure.miss == Some(Miss::TooLow) && may_be_in_search {
            self.search_advice(&failure.board);
        }
        // Clues are shown only if no mistake is named, because a named mistake is more precise.
        if !is_named {
            for clue in &failure.clues {
                self.clue(clue, failure);
            }
            if matches!(failure.miss, Some(Miss::TooHigh | Miss::AboveSum | Miss::NotAPowerOfTwo)) {
                self.first_moves(&failure.board);
            }
        }
        // Replaying moves tests only the slide, so it cannot show a mistake in another part.
        if !is_named || blames(ProgramPart::Slide) {
            self.trace(failure);
        }
    }

    /// Appends advice on how to test a visited set and pruning, and a `trace` command that shows a
    /// correct search of `board`.
    fn search_advice(&mut self, board: &Board) {
        self.say("try-search", []);
        self.say("see-search", []);
        self.show_command(board, &format!("trace -k {}", self.report.moves));
    }

    /// Appends one row or column three times: before a move, after the right move, and after the
    /// wrong move.
    fn example(&mut self, example: &LineExample) {
        let line = |tiles: &[Tile]| {
            Board::from_tiles(
                if example.direction.is_vertical() { 1 } else { tiles.len() },
                tiles.to_vec(),
            )
        };
        let direction = || [("direction", self.catalogue.direction(example.direction).into())];
        let panels = [
            ("line-before", &example.before),
            ("line-right", &example.right),
            ("line-wrong", &example.wrong),
        ];
        let panels = panels.map(|(id, tiles)| Panel {
            title: self.catalogue.say(id, direction()),
            board: line(tiles),
            marks: Vec::new(),
        });
        self.passages.push(Passage::Boards(panels.into()));
    }

    /// Appends the usual causes of the kind of wrong answer that `miss` names, such as too high.
    fn miss(&mut self, miss: Miss, failure: &Failure) {
        let id = match miss {
            Miss::NotAPowerOfTwo => "miss-not-a-power",
            Miss::AboveSum => "miss-above-sum",
            Miss::TooHigh => "miss-too-high",
            Miss::TooLow => "miss-too-low",
            Miss::BelowStart => "miss-below-start",
        };
        self.say(
            id,
            [("sum", text(failure.board.sum())), ("largest", text(failure.board.max_tile()))],
        );
    }

    /// Appends what `clue` suggests, and shows the clue's board beside the failing board.
    fn clue(&mut self, clue: &Clue, failure: &Failure) {
        let id = match clue.name {
            // The program is right on a rotated board, which usually means that it slides one direction
            // wrongly. But a wrong visited set or wrong pruning can have the same effect, and both give
            // answers that are too low. So for a low answer, the message names those two causes before
            // it suggests a direction.
            ClueKind::Orientation if failure.miss == Some(Miss::TooLow) => {
                "clue-order-or-direction"
            }
            ClueKind::Orientation if clue.directions.len() == Move::ALL.len() => {
                "clue-any-direction"
            }
            ClueKind::Orientation => "clue-direction",
            ClueKind::TileSize if clue.board.sum() < failure.board.sum() => "clue-smaller-tiles",
            ClueKind::TileSize => "clue-larger-tiles",
            ClueKind::OneMoveOn => "clue-one-move-on",
            ClueKind::FewerTiles => "clue-fewer-tiles",
        };
        self.say(id, [("directions", self.catalogue.directions(&clue.directions).into())]);
        let differs = |&cell: &Position| {
            clue.name == ClueKind::FewerTiles && clue.board[cell] != failure.board[cell]
        };
        let marks = (0..clue.board.tiles().len())
            .map(|cell| clue.board.position(cell))
            .filter(differs)
            .collect();
        let wrong = Panel {
            title: self.catalogue.say("panel-wrong", []),
            board: failure.board.clone(),
            marks,
        };
        let title = self.catalogue.say("panel-right", [("answer", text(clue.answer))]);
        self.passages.push(Passage::Boards(vec![
            wrong,
            Panel { title, board: clue.board.clone(), marks: Vec::new() },
        ]));
    }

    /// Appends the four boards that result from moving `board` up, down, left and right.
    ///
    /// The report uses this when the program's answer is too high. There is then no correct path to
    /// show, so the user compares these four boards with those that their own slide function makes.
    fn first_moves(&mut self, board: &Board) {
        self.say("first-moves", []);
        let panel = |direction| Panel {
            title: self.catalogue.direction(direction),
            board: board.slide(direction),
            marks: Vec::new(),
        };
        self.passages.push(Passage::Boards(Move::ALL.map(panel).into()));
    }

    /// Appends the correct boards along `failure.trace`, and a `play` command that prints them.
    fn trace(&mut self, failure: &Failure) {
        self.say("try-trace", [("path", text(&failure.trace))]);
        let replay = Replay::new(failure.board.clone(), failure.trace.clone());
        let steps =
            failure.trace.iter().zip(1..).map(|(&direction, step)| {
                format!("{step}. {}", self.catalogue.direction(direction))
            });
        let titles = std::iter::once(self.catalogue.say("panel-start", [])).chain(steps);
        let panels = titles.zip(replay.boards()).zip(replay.merges());
        let panels = panels
            .map(|((title, board), marks)| Panel { title, board: board.clone(), marks })
            .collect();
        self.passages.push(Passage::Boards(panels));
        self.say("try-play", []);
        self.show_command(&failure.board, &format!("play {}", failure.trace));
    }
}

/// Whether `hint` is the cause of a failure. The other hints can come with any verdict.
fn explains_failure(hint: Hint) -> bool {
    !matches!(hint, Hint::TooSlow | Hint::TooMuchMemory | Hint::NotSubmittable)
}

/// Converts `bytes` to megabytes of 2^20 bytes, rounded up.
fn megabytes(bytes: u64) -> FluentValue<'static> {
    bytes.div_ceil(1 << 20).into()
}

/// Returns the message variables `time` and `limit`: the slowest run and the judge's limit, in
/// seconds.
fn seconds(usage: &Usage) -> [(&'static str, FluentValue<'static>); 2] {
    [
        ("time", text(format!("{:.2}", usage.cpu_ms as f64 / 1000.0))),
        ("limit", text(usage.limit_ms / 1000)),
    ]
}
