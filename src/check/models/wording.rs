//! What a model is called, and how it is explained.

use super::{Flaw, Model, Scope};
use crate::board::Move;
use crate::check::{Explanation, Mistake};

impl Model {
    pub(in crate::check) fn mistake(self) -> Mistake {
        match self {
            Self::Slide(Flaw::MergesOnward | Flaw::MergesBothWays, _) => Mistake::MergesTwice,
            Self::Slide(Flaw::FarPair, _) => Mistake::FarPairMerges,
            Self::Slide(Flaw::GapBlocks, _) => Mistake::GapBlocksMerge,
            Self::Slide(Flaw::FixedPairs, _) => Mistake::FixedPairs,
            Self::Slide(..) | Self::Overlooks { .. } | Self::Drops { .. } => Mistake::SkipsLastLine,
            Self::Skips(_) => Mistake::SkipsDirection,
            Self::TooFewMoves => Mistake::TooFewMoves,
            Self::TooManyMoves => Mistake::TooManyMoves,
            Self::Greedy { .. } => Mistake::Greedy,
            Self::NeverRepeats => Mistake::NeverRepeatsMove,
            Self::Unrestored { .. } => Mistake::BoardNotRestored,
            Self::CountsOnlyMerges | Self::CountsOnlyMoved => Mistake::IgnoresStartTiles,
            Self::Capped => Mistake::CapsAt1024,
        }
    }

    pub(in crate::check) fn explain(self) -> Explanation {
        let example = match self {
            Self::Slide(flaw, scope) => {
                let directions = [Move::Left, Move::Right, Move::Up, Move::Down];
                directions
                    .into_iter()
                    .find(|&direction| scope.covers(direction))
                    .map(|direction| flaw.example(direction))
            }
            _ => None,
        };
        Explanation { mistake: self.mistake(), description: self.describe(), example }
    }

    fn describe(self) -> String {
        let rim = |row, col| {
            if row && col {
                "row and column are"
            } else if row {
                "row is"
            } else {
                "column is"
            }
        };
        match self {
            Self::Slide(flaw, scope) => {
                let what = match flaw {
                    Flaw::MergesOnward | Flaw::MergesBothWays => {
                        "a tile made by a merge merges again in the same move"
                    }
                    Flaw::FarPair => "of three equal tiles, the pair far from the wall merges",
                    Flaw::GapBlocks => "equal tiles with a gap between them do not merge",
                    Flaw::FixedPairs => {
                        "tiles are taken two at a time from the wall, and an unequal pair is placed whole"
                    }
                    Flaw::LastLineStays => "the last row or column is not slid",
                    Flaw::LastLineVanishes => {
                        "the last row or column is not copied to the new board"
                    }
                    Flaw::LastCellStays => "the last cell of each line is not slid",
                    Flaw::RimStays => "the last row and column are not slid",
                };
                match scope {
                    Scope::All => what.to_owned(),
                    Scope::Axis { vertical: true } => format!("when moving up or down, {what}"),
                    Scope::Axis { vertical: false } => format!("when moving left or right, {what}"),
                    Scope::Side { toward_end: true } => {
                        format!("when moving down or right, {what}")
                    }
                    Scope::Side { toward_end: false } => format!("when moving up or left, {what}"),
                    Scope::Only(direction) => format!("when moving {}, {what}", direction.name()),
                }
            }
            Self::Skips(direction) => format!("moving {} is never tried", direction.name()),
            Self::Overlooks { row, col, .. } => {
                format!("the last {} not searched for the largest tile", rim(row, col))
            }
            Self::Drops { row, col } => format!("the last {} not read", rim(row, col)),
            Self::TooFewMoves => "the search stops one move early".into(),
            Self::TooManyMoves => "the search goes one move too deep".into(),
            Self::Greedy { .. } => {
                "only the move that looks best is followed, but all four must be".into()
            }
            Self::NeverRepeats => {
                "the same move is never tried twice in a row, but the second can merge more".into()
            }
            Self::Unrestored { shared_backup: false, .. } => {
                "the board is not restored before the next move is tried".into()
            }
            Self::Unrestored { .. } => {
                "the board is restored from a backup that deeper calls have overwritten".into()
            }
            Self::CountsOnlyMerges => {
                "only tiles made by a merge count, but the answer can be a start tile".into()
            }
            Self::CountsOnlyMoved => {
                "only boards that a move has changed count, but the start counts too".into()
            }
            Self::Capped => "values stop at 1024, but only the start tiles do".into(),
        }
    }
}
