//! Comparing what a program did with the known mistakes, and with the known faults of set-up.

use std::cmp::Reverse;
use std::fs;

use super::models::Model;
use super::program::Program;
use super::shrink::{effort, is_easy};
use super::trials::Trial;
use super::{CloseMistake, Hint, Verdict};
use crate::space::Search;

/// The runs that ended with an answer.
pub(super) struct Evidence<'t> {
    /// Small failures come first, since they rule most models out at once.
    trials: Vec<&'t Trial>,
    moves: u32,
    oracle: &'t Search,
}

impl<'t> Evidence<'t> {
    pub(super) fn new(log: &'t [Trial], moves: u32, oracle: &'t Search) -> Self {
        let answered =
            |trial: &&Trial| matches!(trial.verdict(), Verdict::Ok | Verdict::WrongAnswer);
        let mut trials: Vec<_> = log.iter().filter(answered).collect();
        trials.sort_by_key(|trial| {
            (!is_easy(&trial.board), trial.verdict() == Verdict::Ok, effort(&trial.board))
        });
        Self { trials, moves, oracle }
    }

    fn agrees(&self, model: Model, trial: &Trial) -> bool {
        !self.oracle.limits.is_cancelled()
            && model.answer(&trial.board, self.moves, trial.expected, self.oracle).to_string()
                == trial.output.stdout
    }

    /// For each mistake, the first model of it that gives every answer that the program gave.
    pub(super) fn suspects(&self) -> Vec<Model> {
        let mut suspects: Vec<Model> = Vec::new();
        for model in Model::all() {
            let is_named = suspects.iter().any(|suspect| suspect.mistake() == model.mistake());
            if !is_named && self.trials.iter().all(|trial| self.agrees(model, trial)) {
                suspects.push(model);
            }
        }
        suspects
    }

    /// Most answers are right under any rules, so those prove little. A model is close if it misses
    /// at most one answer in twenty, and one for each three wrong answers that it explains.
    pub(super) fn close(&self) -> Vec<CloseMistake> {
        let of = self.trials.len();
        let wrong = self.trials.iter().filter(|trial| trial.verdict() != Verdict::Ok).count();
        let closeness = |model: Model| {
            let (mut missed, mut unexplained) = (0, 0);
            for trial in self.trials.iter().filter(|trial| !self.agrees(model, trial)) {
                missed += 1;
                unexplained += usize::from(trial.verdict() != Verdict::Ok);
                if 20 * missed > of || 3 * missed > wrong - unexplained {
                    return None;
                }
            }
            Some(CloseMistake {
                name: model.mistake(),
                agrees: of - missed,
                of,
                description: model.explain().description,
            })
        };
        let mut close: Vec<_> = self
            .oracle
            .limits
            .map(Model::all().into_iter(), closeness)
            .into_iter()
            .flatten()
            .collect();
        close.sort_by_key(|close| Reverse(close.agrees));
        let mut named = Vec::new();
        close.retain(|close| {
            !named.contains(&close.name) && {
                named.push(close.name);
                true
            }
        });
        close
    }

    /// What seems wrong with the set-up of `program`, whose simplest failure is `failure`.
    pub(super) fn hints(&self, program: &Program, failure: &Trial) -> Vec<Hint> {
        let (output, is_answer) = (&failure.output, failure.verdict() == Verdict::WrongAnswer);
        let is_constant = self.trials.iter().all(|trial| trial.output.stdout == output.stdout)
            && self.trials.iter().any(|trial| trial.expected != failure.expected);
        let opens_file =
            !output.has_read && (output.stderr.contains(INPUT_FILE) || names_input_file(program));
        let last_word = output.stdout.rsplit([' ', '\t', '\n', ':', '=']).next();
        let is_right_at = |moves: u32| {
            let oracle = self.oracle.clone().moves(moves);
            let is_right = |trial: &&Trial| {
                oracle
                    .max_tile(&trial.board)
                    .is_ok_and(|tile| tile.to_string() == trial.output.stdout)
            };
            moves != self.moves && self.trials.iter().all(is_right)
        };
        let hints = [
            (Hint::IgnoresInput, opens_file || (is_answer && (is_constant || !output.has_read))),
            (
                Hint::ExtraOutput,
                is_answer && output.has_read && last_word == Some(&failure.expected.to_string()),
            ),
            (Hint::OtherDepth, is_answer && [5, 10].into_iter().any(is_right_at)),
        ];
        hints.into_iter().filter_map(|(hint, holds)| holds.then_some(hint)).collect()
    }
}

/// What solutions read while they are being written.
const INPUT_FILE: &str = "input.txt";

/// Whether the program, or a script that it is given, has that name in it.
fn names_input_file(program: &Program) -> bool {
    const LARGEST: u64 = 16 << 20;
    let files = std::iter::once(&program.name).chain(&program.args);
    let mut files = files.filter(|path| {
        fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= LARGEST)
    });
    files.any(|path| {
        fs::read(path).is_ok_and(|bytes| {
            bytes.windows(INPUT_FILE.len()).any(|word| word == INPUT_FILE.as_bytes())
        })
    })
}
