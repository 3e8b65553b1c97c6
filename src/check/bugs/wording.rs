//! Gives each simulated bug the name and the explanation that the report shows.

use super::shortcuts::Shortcut;
use super::simulated_bug::{Directions, LastLine, OrderedBug, SimulatedBug};
use super::slides::SlideBug;
use super::stale_flags::FlagOwner;
use crate::board::Move;
use crate::check::mistake::{Explanation, Mistake, MistakeWording, ProgramPart};
use crate::check::text::{Catalogue, Lang};

impl SimulatedBug {
    /// Returns the mistake that this bug is a version of. Returns `None` for the bugs that are
    /// used only to choose boards and are never named in a report.
    pub(in crate::check) fn mistake(self) -> Option<Mistake> {
        self.labels().0
    }

    /// Returns the name of a test case that exposes this bug, such as `merges-twice`.
    pub(in crate::check) fn case_name(self) -> String {
        match self.labels() {
            (Some(mistake), _) => mistake.to_string().replace('_', "-"),
            (None, id) => id.to_owned(),
        }
    }

    /// Returns the [`Mistake`] that this bug is a version of, and an id such as `merges-twice`. The id
    /// names the message in `text/en.ftl` that describes the bug. For a bug with no [`Mistake`], the id
    /// is only a name for test cases.
    fn labels(self) -> (Option<Mistake>, &'static str) {
        let (mistake, id) = match self {
            Self::Slide(bug, _) => bug.labels(),
            Self::StaleFlags(FlagOwner::PositionInLine) => {
                (Mistake::MergeFlagsNotReset, "flags-kept-between-lines")
            }
            Self::StaleFlags(_) | Self::Ordered(OrderedBug::GlobalStaleFlags { .. }, _) => {
                (Mistake::MergeFlagsNotReset, "flags-kept-between-moves")
            }
            Self::MovesHaveNoEffect => (Mistake::MovesHaveNoEffect, "moves-have-no-effect"),
            Self::OverlooksLastLine { .. } => (Mistake::SkipsLastLine, "overlooks"),
            Self::DropsLastLine(_) => (Mistake::SkipsLastLine, "drops"),
            Self::SkipsDirection(_) => (Mistake::SkipsDirection, "skips-direction"),
            Self::TooFewMoves => (Mistake::TooFewMoves, "too-few-moves"),
            Self::TooManyMoves => (Mistake::TooManyMoves, "too-many-moves"),
            Self::NeverRepeatsMove => (Mistake::NeverRepeatsMove, "never-repeats-move"),
            Self::CountsOnlyMerges { .. } => (Mistake::IgnoresStartTiles, "counts-only-merges"),
            Self::CountsOnlyMovedBoards { .. } => (Mistake::IgnoresStartTiles, "counts-only-moved"),
            Self::CapsAt1024 => (Mistake::CapsAt1024, "capped"),
            Self::Ordered(OrderedBug::Greedy { .. }, _) => (Mistake::Greedy, "greedy"),
            Self::Ordered(OrderedBug::BoardNotRestored { shared_backup }, _) => {
                let id = if shared_backup { "shared-backup" } else { "not-restored" };
                (Mistake::BoardNotRestored, id)
            }
            Self::SkipsMovesWithoutMerge => return (None, "skips-moves-without-merge"),
            Self::Ordered(OrderedBug::Shortcut(shortcut), _) => return (None, shortcut.id()),
        };
        (Some(mistake), id)
    }

    /// Returns the part of a solution that holds this bug.
    fn part(self) -> ProgramPart {
        match self {
            Self::Slide(..)
            | Self::StaleFlags(_)
            | Self::MovesHaveNoEffect
            | Self::Ordered(OrderedBug::GlobalStaleFlags { .. }, _) => ProgramPart::Slide,
            Self::SkipsDirection(_)
            | Self::TooFewMoves
            | Self::TooManyMoves
            | Self::NeverRepeatsMove
            | Self::SkipsMovesWithoutMerge
            | Self::Ordered(..) => ProgramPart::Search,
            Self::OverlooksLastLine { .. }
            | Self::DropsLastLine(_)
            | Self::CountsOnlyMerges { .. }
            | Self::CountsOnlyMovedBoards { .. }
            | Self::CapsAt1024 => ProgramPart::InputOrAnswer,
        }
    }

    /// Returns the explanation of this bug for a report, or `None` if the bug is never named.
    pub(in crate::check) fn explain(self) -> Option<Explanation> {
        let (mistake, message_id) = self.labels();
        let detail_id = match self {
            Self::SkipsDirection(direction) => Some(direction.name()),
            Self::OverlooksLastLine { line, .. } | Self::DropsLastLine(line) => Some(match line {
                LastLine::RowAndColumn => "both",
                LastLine::Row => "row",
                LastLine::Column => "column",
            }),
            _ => None,
        };
        let mut wording = MistakeWording { message_id, detail_id, directions: Vec::new() };
        let mut example = None;
        if let Self::Slide(bug, directions) = self {
            if directions != Directions::All {
                wording
                    .directions
                    .extend(Move::ALL.iter().filter(|&&one| directions.contains(one)));
            }
            // A row is easier to read than a column, so left and right are preferred.
            let mut preferred = [Move::Left, Move::Right, Move::Up, Move::Down].into_iter();
            example = preferred.find(|&one| directions.contains(one)).map(|one| bug.example(one));
        }
        Some(Explanation {
            mistake: mistake?,
            description: Catalogue::new(Lang::En).describe(&wording),
            example,
            part: self.part(),
            wording,
        })
    }
}

impl SlideBug {
    /// Returns the bug's mistake, and the id of the message that describes the bug.
    fn labels(self) -> (Mistake, &'static str) {
        match self {
            Self::MergesOnward | Self::MergesBothWays => (Mistake::MergesTwice, "merges-twice"),
            Self::FarPairMerges => (Mistake::FarPairMerges, "far-pair-merges"),
            Self::GapBlocksMerge => (Mistake::GapBlocksMerge, "gap-blocks-merge"),
            Self::FixedPairs => (Mistake::FixedPairs, "fixed-pairs"),
            Self::OneMergePerLine => (Mistake::OneMergePerLine, "one-merge-per-line"),
            Self::LastLineStays => (Mistake::SkipsLastLine, "last-line-stays"),
            Self::LastLineVanishes => (Mistake::SkipsLastLine, "last-line-vanishes"),
            Self::LastCellStays => (Mistake::SkipsLastLine, "last-cell-stays"),
            Self::LastRowAndColumnStay => (Mistake::SkipsLastLine, "last-row-and-column-stay"),
        }
    }
}

impl Shortcut {
    /// Returns the name of the test cases that expose this shortcut.
    fn id(self) -> &'static str {
        match self {
            Self::VisitedSetIgnoresDepth { .. } => "visited-set-ignores-depth",
            Self::BoundOffByOne => "bound-off-by-one",
            Self::BestTileAtEachDepth => "prunes-by-best-tile",
        }
    }
}
