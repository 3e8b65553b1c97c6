//! Comparing what a program did with the known mistakes.

use super::error::CheckError;
use super::mistake::CloseMistake;
use super::models::Model;
use super::plan::{self, Planner};
use super::shrink::{effort, is_easy};
use super::trials::{Trial, Trials};
use crate::board::{Board, Tile};
use crate::runtime::Work;

/// Puts the models that fit so far to the test, on boards where they predict a wrong answer. Most
/// answers are right under any rules, so only such boards prove much.
pub(super) fn gather_evidence(
    trials: &mut Trials,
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
        let evidence = Evidence::new(trials);
        // One miss is allowed, so that a mistake with a case handled apart is still found close.
        let mut models = evidence.fitting(1);
        let fitting = models.iter().filter(|&&(_, missed)| missed == 0).count();
        if round >= LEAST_ROUNDS && fitting == fitted {
            break;
        }
        fitted = fitting;
        models.sort_by_key(|&(_, missed)| missed);
        let models = first_of_each_mistake(models);
        let models: Vec<_> =
            models.into_iter().map(|(model, _)| model).take(ROUND_MODELS).collect();
        if models.is_empty() {
            break;
        }
        let found =
            planner.share(models.into_iter().cycle().take(ROUND_BOARDS), Planner::any_telling);
        // The turns show whether the mistake is in every direction.
        let turned = found.first().into_iter().flatten().flat_map(plan::turns);
        let boards: Vec<_> = turned.chain(found.iter().flatten().cloned()).collect();
        trials.try_all(&boards)?;
    }
    Ok(())
}

/// The runs that ended with an answer.
pub(super) struct Evidence<'t> {
    /// Small failures come first, since they rule most models out at once.
    answers: Vec<&'t Trial>,
    trials: &'t Trials,
}

impl<'t> Evidence<'t> {
    pub(super) fn new(trials: &'t Trials) -> Self {
        let mut answers: Vec<_> = trials.log.iter().filter(|trial| trial.has_answered()).collect();
        answers
            .sort_by_key(|trial| (!is_easy(&trial.board), trial.is_right(), effort(&trial.board)));
        Self { answers, trials }
    }

    fn answer(&self, model: Model, board: &Board, expected: Tile) -> Option<Tile> {
        self.trials.check().ok()?;
        Some(model.answer(board, self.trials.moves, expected, &self.trials.oracle))
    }

    /// The models that give some wrong answer of the program, and miss at most so many of its
    /// answers; each with how many it misses.
    fn fitting(&self, most_missed: usize) -> Vec<(Model, usize)> {
        let fit = |model: Model| {
            let mut missed = 0;
            let mut explained = 0;
            for trial in &self.answers {
                let agrees = trial.printed(self.answer(model, &trial.board, trial.expected)?);
                missed += usize::from(!agrees);
                explained += usize::from(agrees && !trial.is_right());
                if missed > most_missed {
                    return None;
                }
            }
            (explained >= missed.max(1)).then_some((model, missed))
        };
        let fits = self.trials.run.limits.map(Work::WORTH_STARTING, Model::all().into_iter(), fit);
        fits.into_iter().flatten().collect()
    }

    /// For each mistake, the first model of it that gives every answer that the program gave.
    pub(super) fn suspects(&self) -> Vec<Model> {
        first_of_each_mistake(self.fitting(0)).into_iter().map(|(model, _)| model).collect()
    }

    /// A model is close if it misses at most one answer in twenty, and one in five of the wrong ones.
    pub(super) fn close(&self) -> Vec<CloseMistake> {
        let of = self.answers.len();
        let wrong = self.answers.iter().filter(|trial| !trial.is_right()).count();
        let mut fits = self.fitting((of / 20).min(wrong / 5));
        fits.sort_by_key(|&(_, missed)| missed);
        let close = |(model, missed): (Model, usize)| {
            let explanation = model.explain();
            CloseMistake {
                name: model.mistake(),
                agrees: of - missed,
                of,
                description: explanation.description,
                form: explanation.form,
            }
        };
        first_of_each_mistake(fits).into_iter().map(close).collect()
    }
}

fn first_of_each_mistake(fits: Vec<(Model, usize)>) -> Vec<(Model, usize)> {
    let mut firsts: Vec<(Model, usize)> = Vec::new();
    for fit in fits {
        if firsts.iter().all(|(first, _)| first.mistake() != fit.0.mistake()) {
            firsts.push(fit);
        }
    }
    firsts
}
