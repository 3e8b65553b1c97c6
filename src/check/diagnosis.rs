//! Comparing what a program did with the known mistakes.

use super::bugs::SimulatedBug;
use super::error::CheckError;
use super::mistake::CloseMistake;
use super::plan::{self, Planner};
use super::runner::{Execution, Runner};
use super::shrink::{is_easy_to_trace, tracing_effort};
use crate::board::{Board, Tile};
use crate::runtime::Work;

/// Puts the models that fit so far to the test, on boards where they predict a wrong answer. Most
/// answers are right under any rules, so only such boards prove much.
pub(super) fn gather_evidence(
    runner: &mut Runner,
    planner: &mut Planner,
) -> Result<(), CheckError> {
    /// A model that foretells the answers of so many rounds does not do it by chance.
    const LEAST_ROUNDS: usize = 3;
    /// Each round that rules a model out earns another, up to so many.
    const MOST_ROUNDS: usize = 8;
    const ROUND_BOARDS: usize = 6;
    /// Each round tests at most so many of the models, since each takes a search for its boards.
    const ROUND_MODELS: usize = 4;
    let mut fitted = usize::MAX;
    for round in 0..MOST_ROUNDS {
        let evidence = Evidence::new(runner);
        // One miss is allowed, so that a mistake with a case handled apart is still found close.
        let mut bugs = evidence.fitting(1);
        let fitting = bugs.iter().filter(|&&(_, missed)| missed == 0).count();
        if round >= LEAST_ROUNDS && fitting == fitted {
            break;
        }
        fitted = fitting;
        bugs.sort_by_key(|&(_, missed)| missed);
        let bugs = first_of_each_mistake(bugs);
        let bugs: Vec<_> = bugs.into_iter().map(|(bug, _)| bug).take(ROUND_MODELS).collect();
        if bugs.is_empty() {
            break;
        }
        let found = planner.map_seeded(
            bugs.into_iter().cycle().take(ROUND_BOARDS),
            Planner::any_distinguishing_board,
        );
        // The turns show whether the mistake is in every direction.
        let turned = found.first().into_iter().flatten().flat_map(plan::rotations);
        let boards: Vec<_> = turned.chain(found.iter().flatten().cloned()).collect();
        runner.run_all(&boards)?;
    }
    Ok(())
}

/// The runs that ended with an answer.
pub(super) struct Evidence<'t> {
    /// Small failures come first, since they rule most models out at once.
    answers: Vec<&'t Execution>,
    runner: &'t Runner,
}

impl<'t> Evidence<'t> {
    pub(super) fn new(runner: &'t Runner) -> Self {
        let mut answers: Vec<_> =
            runner.log.iter().filter(|execution| execution.has_answered()).collect();
        answers.sort_by_key(|execution| {
            (
                !is_easy_to_trace(&execution.board),
                execution.is_right(),
                tracing_effort(&execution.board),
            )
        });
        Self { answers, runner }
    }

    fn answer(&self, bug: SimulatedBug, board: &Board, expected: Tile) -> Option<Tile> {
        self.runner.check_limits().ok()?;
        Some(bug.answer(board, self.runner.moves, expected, &self.runner.solver))
    }

    /// The models that give some wrong answer of the program, and miss at most so many of its
    /// answers; each with how many it misses.
    fn fitting(&self, most_missed: usize) -> Vec<(SimulatedBug, usize)> {
        let fit = |bug: SimulatedBug| {
            let mut missed = 0;
            let mut explained = 0;
            for execution in &self.answers {
                let agrees =
                    execution.printed(self.answer(bug, &execution.board, execution.expected)?);
                missed += usize::from(!agrees);
                explained += usize::from(agrees && !execution.is_right());
                if missed > most_missed {
                    return None;
                }
            }
            (explained >= missed.max(1)).then_some((bug, missed))
        };
        let fits =
            self.runner.run.limits.map(Work::WORTH_STARTING, SimulatedBug::all().into_iter(), fit);
        fits.into_iter().flatten().collect()
    }

    /// For each mistake, the first model of it that gives every answer that the program gave.
    pub(super) fn suspects(&self) -> Vec<SimulatedBug> {
        first_of_each_mistake(self.fitting(0)).into_iter().map(|(bug, _)| bug).collect()
    }

    /// A model is close if it misses at most one answer in twenty, and one in five of the wrong ones.
    pub(super) fn close(&self) -> Vec<CloseMistake> {
        let of = self.answers.len();
        let wrong = self.answers.iter().filter(|execution| !execution.is_right()).count();
        let mut fits = self.fitting((of / 20).min(wrong / 5));
        fits.sort_by_key(|&(_, missed)| missed);
        let close = |(bug, missed): (SimulatedBug, usize)| {
            let explanation = bug.explain();
            CloseMistake {
                name: bug.mistake(),
                agrees: of - missed,
                of,
                description: explanation.description,
                wording: explanation.wording,
            }
        };
        first_of_each_mistake(fits).into_iter().map(close).collect()
    }
}

fn first_of_each_mistake(fits: Vec<(SimulatedBug, usize)>) -> Vec<(SimulatedBug, usize)> {
    let mut firsts: Vec<(SimulatedBug, usize)> = Vec::new();
    for fit in fits {
        if firsts.iter().all(|(first, _)| first.mistake() != fit.0.mistake()) {
            firsts.push(fit);
        }
    }
    firsts
}
