//! Draws the boards along one path, either side by side or as an animation.

use std::io;
use std::ops::Range;

use super::Sealed;
use super::wording::by_path;
use crate::board::{Position, Replay};
use crate::export::options::{Format, Nodes};
use crate::export::palette::scale;
use crate::export::picture::{
    BoardLook, Caption, EdgeKind, LegendEntry, LegendSymbol, Scene, SceneEdge, SceneLayer,
    SceneNode, ScenePlan,
};
use crate::export::settings::Export;
use crate::export::sink::{Sink, unsupported};
use crate::export::svg::{self, BoardSequence};
use crate::game::Played;
use crate::solver::Solution;

impl Sealed for Replay {
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        PathScene::of_replay(self, "Largest tile").write(export, out)
    }
}

impl Sealed for Solution {
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        let title_start = match (self.stopped, self.reached) {
            (Some(_), _) => "Incomplete: best tile found",
            (None, Some(false)) => "Out of reach: largest tile",
            (None, _) => "Largest tile",
        };
        PathScene::of_replay(&self.replay, title_start).write(export, out)
    }
}

impl Sealed for Played {
    fn write_to(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        PathScene::of_game(self).write(export, out)
    }
}

struct PathScene<'p> {
    sequence: BoardSequence<'p>,
    title: String,
    /// For each board, the cells whose tiles are drawn with an outline.
    marks: Vec<Vec<Position>>,
    /// What the legend says about a tile with an outline.
    mark_meaning: &'static str,
}

impl<'p> PathScene<'p> {
    fn of_replay(replay: &'p Replay, title_start: &str) -> Self {
        let path = replay.path();
        Self {
            sequence: BoardSequence { boards: replay.boards(), path, never_merge: None },
            title: format!("{title_start} {}{}", replay.max_tile(), by_path(path)),
            marks: replay.sources(),
            mark_meaning: "goes into the largest tile",
        }
    }

    fn of_game(played: &'p Played) -> Self {
        let Played { boards, path, score, max_tile, .. } = played;
        let title_start = if played.stopped.is_some() { "Incomplete: score" } else { "Score" };
        Self {
            sequence: BoardSequence { boards, path, never_merge: played.never_merge },
            title: format!("{title_start} {score}, largest tile {max_tile}{}", by_path(path)),
            marks: played.new_tiles(),
            mark_meaning: "the new tile",
        }
    }

    fn write(&self, export: &Export, out: &mut Sink) -> io::Result<()> {
        if !export.animate {
            export.write_scene(self, out)
        } else if export.format == Format::Svg {
            svg::write_animation(self.sequence, &self.caption(), export.style(), out)
        } else {
            Err(unsupported("an animation can be written only as SVG"))
        }
    }

    fn caption(&self) -> Caption {
        let board = &self.sequence.boards[0];
        let subtitle = format!("{}×{} board", board.rows(), board.cols());
        Caption { title: self.title.clone(), subtitle, ..Caption::default() }
    }
}

impl Scene for PathScene<'_> {
    fn plan(&self, _: Nodes) -> ScenePlan {
        let steps = 0..self.sequence.boards.len();
        let mut caption = self.caption();
        if self.marks.iter().any(|marks| !marks.is_empty()) {
            caption.legend.push(LegendEntry::new(LegendSymbol::MarkedTile, self.mark_meaning));
        }
        let layer = |step| SceneLayer { heading: String::new(), nodes: step..step + 1 };
        ScenePlan {
            caption,
            layers: steps.clone().map(layer).collect(),
            straight_path: steps.collect(),
            keeps_order: false,
            // A path has few boards, so there is room to show the numbers even on large boards.
            look: BoardLook::numbered(&self.sequence.boards[0], &["888. down"]),
            shades: scale(1),
        }
    }

    fn nodes(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = SceneNode> + '_> {
        Box::new(ids.map(|step| {
            let footer = match step {
                0 => "start".to_owned(),
                _ => format!("{step}. {}", self.sequence.path[step - 1].name()),
            };
            SceneNode {
                is_highlighted: true,
                marks: self.marks[step].clone(),
                data: vec![("depth", step.to_string())],
                ..SceneNode::new(self.sequence.boards[step].clone(), vec![footer])
            }
        }))
    }

    fn edges(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = SceneEdge> + '_> {
        Box::new(ids.filter_map(|step| {
            let letter = self.sequence.path.get(step)?.letter();
            let edge = SceneEdge::new(step, step + 1, EdgeKind::Highlighted, letter.to_owned());
            Some(SceneEdge { data: vec![("move", letter)], ..edge })
        }))
    }
}
