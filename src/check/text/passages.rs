//! What a report says, and in which order.

use fluent_bundle::FluentValue;

use super::catalogue::{Catalogue, Lang};
use crate::board::{Board, Move, Position, Replay, Tile};
use crate::check::mistake::{LineExample, ProgramPart};
use crate::check::report::{Clue, ClueKind, Failure, Hint, Miss, Report, Usage, Verdict};
use crate::input::printable;

/// A part of a report, for a front to lay out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passage {
    /// Sentences, to be wrapped. Up to a first colon they are a heading.
    Prose(String),
    /// Lines to be shown as they are.
    Verbatim(String),
    /// Boards to be shown side by side.
    Boards(Vec<Panel>),
}

/// A board under a title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panel {
    /// The title.
    pub title: String,
    /// The board.
    pub board: Board,
    /// The cells to draw attention to.
    pub marks: Vec<Position>,
}

impl Report {
    /// The report in words. What the program printed is made safe for a terminal.
    pub fn passages(&self, lang: Lang) -> Vec<Passage> {
        let mut writer = Writer { report: self, words: Catalogue::new(lang), passages: Vec::new() };
        match &self.failure {
            None => writer.pass(),
            Some(failure) => writer.failure(failure),
        }
        writer.passages
    }
}

struct Writer<'r> {
    report: &'r Report,
    words: Catalogue,
    passages: Vec<Passage>,
}

fn text(value: impl ToString) -> FluentValue<'static> {
    value.to_string().into()
}

impl Writer<'_> {
    fn say<const N: usize>(&mut self, id: &str, values: [(&str, FluentValue); N]) {
        self.passages.push(Passage::Prose(self.words.say(id, values)));
    }

    fn show(&mut self, lines: impl AsRef<str>) {
        self.passages.push(Passage::Verbatim(printable(lines.as_ref())));
    }

    fn pass(&mut self) {
        let Report { runs, moves, tried, .. } = *self.report;
        self.say("no-failure", [("runs", runs.into()), ("moves", moves.into())]);
        let kinds = [
            (tried.cases, "tried-cases"),
            (tried.edge_cases, "tried-edges"),
            (tried.distinguishing, "tried-telling"),
            (tried.random, "tried-random"),
        ];
        let kinds = kinds.into_iter().filter(|&(count, _)| count > 0);
        let lines: Vec<_> =
            kinds.map(|(count, id)| format!("{count:6} {}", self.words.say(id, []))).collect();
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

    fn failure(&mut self, failure: &Failure) {
        let Report { verdict, moves, .. } = *self.report;
        let is_blameless = failure.never_read && verdict == Verdict::Crash;
        let mut facts = Vec::new();
        if is_blameless {
            self.say("fails-at-once", []);
        } else {
            let id = match verdict {
                Verdict::Crash => "verdict-crash",
                Verdict::Timeout => "verdict-timeout",
                _ => "verdict-wrong",
            };
            self.say(id, [("moves", moves.into())]);
            self.show(failure.board.to_judge_format());
            facts.push(self.words.say("fact-expected", [("answer", text(failure.expected))]));
            facts.push(match failure.actual.as_str() {
                "" => self.words.say("fact-nothing", []),
                number if number.parse::<i64>().is_ok() => {
                    self.words.say("fact-actual", [("answer", text(number))])
                }
                words => {
                    self.words.say("fact-not-a-number", [("answer", text(format!("{words:?}")))])
                }
            });
        }
        facts.extend(
            failure
                .ending
                .iter()
                .map(|ending| self.words.say("fact-ending", [("ending", text(ending))])),
        );
        self.show(facts.join("\n"));
        self.last_words(failure);
        if self.report.stopped.is_some() {
            return self.say("is-incomplete", []);
        }
        if !failure.reproduced {
            self.say("not-reproduced", []);
        }
        self.hints();
        let is_set_up = |hint: &Hint| {
            !matches!(hint, Hint::TooSlow | Hint::TooMuchMemory | Hint::NotSubmittable)
        };
        match verdict {
            _ if self.report.hints.iter().any(is_set_up) => {}
            _ if failure.stack_overflow => self.say("try-recursion", []),
            Verdict::WrongAnswer if failure.miss.is_none() => self.say("try-output", []),
            Verdict::WrongAnswer => self.wrong_answer(failure),
            Verdict::Timeout => self.say("try-timeout", []),
            _ if failure.source_line.is_some() => {}
            _ if is_blameless => self.say("try-command", []),
            _ => self.say("try-crash", []),
        }
    }

    /// The user's own line comes before the rest, from which the frames of libraries are dropped.
    fn last_words(&mut self, failure: &Failure) {
        /// So many lines hold an error and the nearest calls.
        const MOST_LINES: usize = 8;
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
            self.show(lines[lines.len().saturating_sub(MOST_LINES)..].join("\n"));
        }
    }

    fn wrong_answer(&mut self, failure: &Failure) {
        let runs = self.report.runs + self.report.shrink_runs;
        for explanation in &failure.explanations {
            let what = self.words.describe(&explanation.wording);
            self.say(
                "likely-mistake",
                [("what", what.into()), ("name", text(explanation.mistake)), ("runs", runs.into())],
            );
            explanation.example.iter().for_each(|example| self.example(example));
        }
        let is_named = !failure.explanations.is_empty();
        let blames = |part| failure.explanations.iter().any(|named| named.part == part);
        if !is_named && let Some(miss) = failure.miss {
            self.miss(miss, failure);
        }
        let may_be_in_search = !blames(ProgramPart::Slide) && !blames(ProgramPart::InputOrAnswer);
        if failure.miss == Some(Miss::TooLow) && may_be_in_search {
            self.say("try-search", []);
        }
        // A named mistake says more than any clue.
        if !is_named {
            failure.clues.iter().for_each(|clue| self.clue(clue, failure));
            if matches!(failure.miss, Some(Miss::TooHigh | Miss::AboveSum | Miss::NotAPowerOfTwo)) {
                self.first_moves(&failure.board);
            }
        }
        // Replaying moves tests only the slide, so it cannot show a mistake in another part.
        if !is_named || blames(ProgramPart::Slide) {
            self.trace(failure);
        }
    }

    fn example(&mut self, example: &LineExample) {
        let line = |tiles: &[Tile]| {
            Board::from_tiles(
                if example.direction.is_vertical() { 1 } else { tiles.len() },
                tiles.to_vec(),
            )
        };
        let direction = || [("direction", self.words.direction(example.direction).into())];
        let panels = [
            ("line-before", &example.before),
            ("line-right", &example.right),
            ("line-wrong", &example.wrong),
        ];
        let panels = panels.map(|(id, tiles)| Panel {
            title: self.words.say(id, direction()),
            board: line(tiles),
            marks: Vec::new(),
        });
        self.passages.push(Passage::Boards(panels.into()));
    }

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

    fn clue(&mut self, clue: &Clue, failure: &Failure) {
        let id = match clue.name {
            // A wrong visited set or bound also depends on the orientation, because the order of
            // the search does. A low answer alone is therefore no reason to blame one direction.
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
        self.say(id, [("directions", self.words.directions(&clue.directions).into())]);
        let differs = |&cell: &Position| {
            clue.name == ClueKind::FewerTiles && clue.board[cell] != failure.board[cell]
        };
        let marks = (0..clue.board.tiles().len())
            .map(|cell| clue.board.position(cell))
            .filter(differs)
            .collect();
        let wrong =
            Panel { title: self.words.say("panel-wrong", []), board: failure.board.clone(), marks };
        let title = self.words.say("panel-right", [("answer", text(clue.answer))]);
        self.passages.push(Passage::Boards(vec![
            wrong,
            Panel { title, board: clue.board.clone(), marks: Vec::new() },
        ]));
    }

    /// An answer that is too high has no path to blame. But a board is shrunk by making moves too,
    /// so the move that goes wrong is often the first.
    fn first_moves(&mut self, board: &Board) {
        self.say("first-moves", []);
        let panel = |direction| Panel {
            title: self.words.direction(direction),
            board: board.slide(direction),
            marks: Vec::new(),
        };
        self.passages.push(Passage::Boards(Move::ALL.map(panel).into()));
    }

    fn trace(&mut self, failure: &Failure) {
        self.say("try-trace", [("path", text(&failure.trace))]);
        let replay = Replay::new(failure.board.clone(), failure.trace.clone());
        let steps = failure
            .trace
            .iter()
            .zip(1..)
            .map(|(&direction, step)| format!("{step}. {}", self.words.direction(direction)));
        let titles = std::iter::once(self.words.say("panel-start", [])).chain(steps);
        let panels = titles.zip(replay.boards()).zip(replay.merges());
        let panels = panels
            .map(|((title, board), marks)| Panel { title, board: board.clone(), marks })
            .collect();
        self.passages.push(Passage::Boards(panels));
        self.say("try-play", []);
        self.show(format!(
            "  echo {} | slidegraph play {}",
            failure.board.to_judge_format().replace('\n', "  "),
            failure.trace
        ));
    }
}

fn megabytes(bytes: u64) -> FluentValue<'static> {
    bytes.div_ceil(1 << 20).into()
}

fn seconds(usage: &Usage) -> [(&'static str, FluentValue<'static>); 2] {
    [
        ("time", text(format!("{:.2}", usage.cpu_ms as f64 / 1000.0))),
        ("limit", text(usage.limit_ms / 1000)),
    ]
}
