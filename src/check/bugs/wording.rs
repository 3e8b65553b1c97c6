//! What a model is called, and how it is explained.

use super::simulated_bug::{Scope, SimulatedBug};
use super::slides::SlideBug;
use crate::board::Move;
use crate::check::mistake::{Explanation, Mistake, MistakeWording};
use crate::check::text::{Catalogue, Lang};

impl SimulatedBug {
    pub(in crate::check) fn mistake(self) -> Mistake {
        self.names().0
    }

    /// Its mistake, and the message that describes it.
    fn names(self) -> (Mistake, &'static str) {
        match self {
            Self::Slide(SlideBug::MergesOnward | SlideBug::MergesBothWays, _) => {
                (Mistake::MergesTwice, "merges-twice")
            }
            Self::Slide(SlideBug::FarPair, _) => (Mistake::FarPairMerges, "far-pair-merges"),
            Self::Slide(SlideBug::GapBlocks, _) => (Mistake::GapBlocksMerge, "gap-blocks-merge"),
            Self::Slide(SlideBug::FixedPairs, _) => (Mistake::FixedPairs, "fixed-pairs"),
            Self::Slide(SlideBug::LastLineStays, _) => (Mistake::SkipsLastLine, "last-line-stays"),
            Self::Slide(SlideBug::LastLineVanishes, _) => {
                (Mistake::SkipsLastLine, "last-line-vanishes")
            }
            Self::Slide(SlideBug::LastCellStays, _) => (Mistake::SkipsLastLine, "last-cell-stays"),
            Self::Slide(SlideBug::RimStays, _) => (Mistake::SkipsLastLine, "rim-stays"),
            Self::Overlooks { .. } => (Mistake::SkipsLastLine, "overlooks"),
            Self::Drops { .. } => (Mistake::SkipsLastLine, "drops"),
            Self::Skips(_) => (Mistake::SkipsDirection, "skips-direction"),
            Self::TooFewMoves => (Mistake::TooFewMoves, "too-few-moves"),
            Self::TooManyMoves => (Mistake::TooManyMoves, "too-many-moves"),
            Self::Greedy { .. } => (Mistake::Greedy, "greedy"),
            Self::NeverRepeats => (Mistake::NeverRepeatsMove, "never-repeats-move"),
            Self::Unrestored { shared_backup: false, .. } => {
                (Mistake::BoardNotRestored, "not-restored")
            }
            Self::Unrestored { .. } => (Mistake::BoardNotRestored, "shared-backup"),
            Self::CountsOnlyMerges { .. } => (Mistake::IgnoresStartTiles, "counts-only-merges"),
            Self::CountsOnlyMoved { .. } => (Mistake::IgnoresStartTiles, "counts-only-moved"),
            Self::Capped => (Mistake::CapsAt1024, "capped"),
        }
    }

    pub(in crate::check) fn explain(self) -> Explanation {
        let (mistake, what) = self.names();
        let detail = match self {
            Self::Skips(direction) => direction.name(),
            Self::Overlooks { row, col, .. } | Self::Drops { row, col } if row && col => "both",
            Self::Overlooks { row: true, .. } | Self::Drops { row: true, .. } => "row",
            _ => "column",
        };
        let mut wording = MistakeWording { what, detail, moves: Vec::new() };
        let mut example = None;
        if let Self::Slide(slide_bug, scope) = self {
            wording.moves.extend(
                Move::ALL
                    .into_iter()
                    .filter(|&direction| scope != Scope::All && scope.covers(direction)),
            );
            // A row is easier to read than a column.
            let directions = [Move::Left, Move::Right, Move::Up, Move::Down];
            example = directions
                .into_iter()
                .find(|&direction| scope.covers(direction))
                .map(|direction| slide_bug.example(direction));
        }
        Explanation {
            mistake,
            description: Catalogue::new(Lang::En).describe(&wording),
            example,
            wording,
        }
    }
}
