//! What a table is of.

use serde::{Deserialize, Serialize};

use crate::board::{Board, Tile};
use crate::game::error::GameError;
use crate::game::rules::Rules;
use crate::game::settings::{Game, Goal, Start};
use crate::game::terms::{Job, Terms, locked_tiles};
use crate::kernel::Backend;
use crate::space::{Depth, Symmetry};

/// The format of every new table. Formats 1 and 2 differ from it only in that the checksums of
/// their values do not depend on the manifest.
pub(super) const NEWEST_FORMAT: u64 = 3;

/// It is written once.
#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format: u64,
    rules: StoredTerms,
    pub(super) start: Start,
    /// The tile whose code is 1, and the sum of the first layer.
    least_tile: Tile,
    first_sum: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredTerms {
    rows: usize,
    cols: usize,
    /// None for a count.
    goal: Option<Goal>,
    /// As text, which reads back to the same bits.
    fours: String,
    locked: Board,
    below: Option<Tile>,
    symmetry: Symmetry,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    never_merge: Option<Tile>,
}

impl Manifest {
    /// That of a new table.
    pub(super) fn of(game: &Game, job: Job, start: &Start) -> Result<Self, GameError> {
        let rules = Rules::of(game, job, start)?;
        if job == Job::Odds {
            rules.check_reach(&[], || Rules::ANY_DISK)?;
        }
        let Terms { goal, fours, locked, below, symmetry, never_merge } = rules.terms;
        let (rows, cols) = start.shape();
        Ok(Self {
            format: NEWEST_FORMAT,
            rules: StoredTerms {
                rows,
                cols,
                goal,
                fours: fours.to_string(),
                locked,
                below,
                symmetry,
                never_merge,
            },
            start: start.clone(),
            least_tile: rules.least,
            first_sum: rules.first_sum,
        })
    }

    /// Returns the manifest that releases before format 3 wrote for the same table. They wrote
    /// format 2 if the rules had `never_merge`, and format 1 otherwise.
    pub(super) fn in_old_format(self) -> Self {
        Self { format: if self.rules.never_merge.is_some() { 2 } else { 1 }, ..self }
    }

    /// Returns whether the checksums in the `values` file depend on this manifest. If they do, the
    /// `values` file of another table fails them.
    pub(super) fn seeds_value_checksums(&self) -> bool {
        self.format >= 3
    }

    /// Returns the text of the manifest's file.
    pub(super) fn to_text(&self) -> String {
        serde_json::to_string(self).expect("every field of a manifest has a JSON form") + "\n"
    }

    pub(super) fn terms(&self) -> Terms {
        let StoredTerms { goal, ref fours, ref locked, below, symmetry, never_merge, .. } =
            self.rules;
        Terms {
            goal,
            fours: fours.parse().unwrap_or(f64::NAN),
            locked: locked.clone(),
            below,
            symmetry,
            never_merge,
        }
    }

    /// Whether it could have been written, so that its rules can be used without further care.
    pub(super) fn is_sound(&self) -> bool {
        let locked = &self.rules.locked;
        let game = Game::new().moves(Depth::All).fours(self.terms().fours).allow_ones(true);
        let is_consistent =
            |rules: Rules| (rules.least, rules.first_sum) == (self.least_tile, self.first_sum);
        self.start.shape() == (locked.rows(), locked.cols())
            && game.check(Job::Count, &self.start).is_ok()
            && self.rules(Backend::default()).is_ok_and(is_consistent)
    }

    pub(super) fn rules(&self, backend: Backend) -> Result<Rules, GameError> {
        Rules::new(self.terms(), Depth::All, backend, self.start.positions())
    }

    /// In words, the first rule that `game` gives and the table does not have. A position may be
    /// turned or mirrored, and its free tiles may have grown past the lock.
    pub(super) fn difference(&self, game: &Game, job: Job, start: &Start) -> Option<String> {
        fn differ<T: PartialEq + ToString>(
            name: &str,
            held: Option<T>,
            asked: Option<T>,
        ) -> Option<String> {
            let asked = asked.filter(|asked| held.as_ref() != Some(asked))?.to_string();
            Some(format!(
                "has {name} {}, not {asked}",
                held.map_or("none".to_owned(), |held| held.to_string())
            ))
        }
        let terms = self.terms();
        if terms.goal.is_some() != (job == Job::Odds) {
            return Some(
                if job == Job::Odds {
                    "is a count, with no values"
                } else {
                    "is of odds, not a count"
                }
                .to_owned(),
            );
        }
        let named = |(rows, cols): (usize, usize)| format!("{rows}x{cols}");
        let (rows, cols) = self.start.shape();
        let is_turned = start.position().is_some() && start.shape() == (cols, rows);
        let own_locks = |board: &Board| game.lock.map(|lock| locked_tiles(board, lock));
        let is_locked_alike = |board: &Board| {
            let is_image = |own: Board| {
                terms.orientations(&own).any(|turn| own.transformed(turn) == terms.locked)
            };
            own_locks(board).is_none_or(is_image)
        };
        let positions = [start.position(), self.start.position()];
        let other_locks = start
            .position()
            .and_then(own_locks)
            .filter(|_| !positions.into_iter().flatten().any(is_locked_alike));
        let shown = |board: &Board| format!("{board:?}");
        differ(
            "the shape",
            Some(named((rows, cols))),
            Some(named(start.shape())).filter(|_| !is_turned),
        )
        .or(differ("the goal", terms.goal, game.goal.filter(|_| job == Job::Odds)))
        .or(differ("fours", Some(terms.fours), game.fours))
        .or(differ("the locked cells", Some(shown(&terms.locked)), other_locks.as_ref().map(shown)))
        .or(differ("the never-merging tile", terms.never_merge, game.never_merge))
        .or(differ("below", terms.below, game.below))
        .or(differ("symmetry", Some(terms.symmetry), game.symmetry))
    }

    /// What the free tiles of a layer's boards add up to, in units of the least tile.
    pub(super) fn free_sum(&self, layer: usize) -> u32 {
        let sum = (self.first_sum + 2 * layer as u64).saturating_sub(self.rules.locked.sum());
        (sum / self.least_tile.value()) as u32
    }
}
