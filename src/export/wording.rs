//! What a picture or a page says of its graph.

use super::drawn::{Drawn, Of};
use crate::board::MovePath;
use crate::game::Goal;
use crate::space::{Dedup, Depth, Symmetry};

/// What was found.
pub(super) fn title(graph: &Drawn) -> String {
    match &graph.of {
        Of::Puzzle { summary, .. } if summary.stopped.is_some() => {
            format!(
                "Incomplete: largest tile {} within the first {}{}",
                summary.max_tile,
                summary.horizon(),
                by(&summary.path)
            )
        }
        Of::Puzzle { summary, .. } => format!(
            "Largest tile {} within {}{}",
            summary.max_tile,
            summary.moves,
            by(&summary.path)
        ),
        Of::Game(summary) => {
            let opening = if summary.stopped.is_some() { "Incomplete: the" } else { "The" };
            let within = if summary.moves == Depth::All {
                String::new()
            } else {
                format!(" within {}", summary.moves)
            };
            format!(
                "{opening} best {}{within} is {}",
                value_name(summary.goal),
                short_value(summary.goal, summary.value)
            )
        }
    }
}

/// What is shown.
pub(super) fn subtitle(graph: &Drawn) -> String {
    let (rows, cols) = graph.shape();
    let shown = graph.part.node_count();
    let (kind, is_symmetric, count) = match &graph.of {
        Of::Puzzle { summary, .. } => {
            let is_tree = summary.dedup == Dedup::None;
            let noun = if is_tree { "paths, each a state of its own" } else { "states" };
            let count = match summary.total_states {
                1 => "1 state".to_owned(),
                total if shown == total => format!("all {total} {noun}"),
                total => format!("{shown} of {total} {noun}"),
            };
            ("board", summary.symmetry == Symmetry::Full && !is_tree, count)
        }
        Of::Game(summary) => {
            let layers = graph.part.layers().into_iter();
            let states: usize = layers
                .filter(|ids| !graph.part.facts(ids.start).is_chance)
                .map(|ids| ids.len())
                .sum();
            let count = format!("{states} states and {} afterstates shown", shown - states);
            ("game", summary.symmetry == Symmetry::Full, count)
        }
    };
    format!("{rows}×{cols} {kind}{} · {count}", if is_symmetric { ", up to symmetry" } else { "" })
}

/// The end of a title that has named a tile.
pub(super) fn by(path: &MovePath) -> String {
    /// A longer path would make the title wider than its picture.
    const LONGEST_SPELT_OUT: usize = 16;
    match path.len() {
        0 => ": the start already has it".to_owned(),
        1..=LONGEST_SPELT_OUT => format!(", by {path}"),
        moves => format!(", by a path of {moves} moves"),
    }
}

pub(super) fn value_name(goal: Goal) -> String {
    match goal {
        Goal::Tile(tile) => format!("chance of {tile}"),
        Goal::Survive => "chance of surviving".to_owned(),
        Goal::Score => "expected score".to_owned(),
    }
}

/// A value in a few characters.
pub(super) fn short_value(goal: Goal, value: f64) -> String {
    if goal == Goal::Score {
        format!("{value:.0$}", usize::from(value < 1000.0))
    } else {
        percent(value, 1)
    }
}

/// Neither a chance nor a risk is rounded to none.
pub(super) fn percent(probability: f64, decimals: usize) -> String {
    let percent = 100.0 * probability;
    let least = if decimals == 0 { 1.0 } else { 0.1 };
    match percent {
        0.0 => "0%".to_owned(),
        99.999_999_999.. => "100%".to_owned(),
        _ if percent < least / 2.0 => "≈0%".to_owned(),
        _ if percent > 100.0 - least / 2.0 => "≈100%".to_owned(),
        _ => format!("{percent:.decimals$}%"),
    }
}
