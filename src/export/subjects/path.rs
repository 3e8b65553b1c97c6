//! The boards of one path.

use std::io;
use std::ops::Range;

use super::Sealed;
use crate::board::{MovePath, Position, Replay};
use crate::export::palette::scale;
use crate::export::picture::{Arrow, Caption, Card, CardLook, Outline, Sample, Scene};
use crate::export::{Export, Format, Nodes, Out, svg, unsupported};
use crate::solver::Solution;

impl Sealed for Replay {
    fn write(&self, export: &Export, out: &mut Out) -> io::Result<()> {
        Path::new(self, "Largest tile").write(export, out)
    }
}

impl Sealed for Solution {
    fn write(&self, export: &Export, out: &mut Out) -> io::Result<()> {
        let claim = match (self.stopped, self.reached) {
            (Some(_), _) => "Incomplete: best tile found",
            (None, Some(false)) => "Out of reach: largest tile",
            (None, _) => "Largest tile",
        };
        Path::new(&self.replay, claim).write(export, out)
    }
}

/// The end of a title that has named a tile.
pub(super) fn by(path: &MovePath) -> String {
    const LONGEST_SPELT_OUT: usize = 16;
    match path.len() {
        0 => ": the start already has it".to_owned(),
        1..=LONGEST_SPELT_OUT => format!(", by {path}"),
        moves => format!(", by a path of {moves} moves"),
    }
}

struct Path<'r> {
    replay: &'r Replay,
    title: String,
    /// For each board, the tiles that go into the winning tile.
    marks: Vec<Vec<Position>>,
}

impl<'r> Path<'r> {
    fn new(replay: &'r Replay, claim: &str) -> Self {
        Self {
            replay,
            title: format!("{claim} {}{}", replay.max_tile(), by(replay.path())),
            marks: replay.sources(),
        }
    }

    fn caption(&self) -> Caption {
        let board = self.replay.last_board();
        Caption {
            title: self.title.clone(),
            subtitle: format!("{}×{} board", board.rows(), board.cols()),
            ..Caption::default()
        }
    }

    fn write(&self, export: &Export, out: &mut Out) -> io::Result<()> {
        match (export.animate, export.format) {
            (false, _) => export.write_scene(self, out),
            (true, Format::Svg) => {
                svg::write_animation(self.replay, &self.caption(), export.style, out)
            }
            (true, _) => Err(unsupported("only an SVG can move")),
        }
    }
}

impl Scene for Path<'_> {
    fn outline(&self, _: Nodes) -> Outline {
        let steps = 0..self.replay.boards().len();
        let mark = (!self.replay.max_tile().is_empty())
            .then(|| (Sample::Mark, "goes into the largest tile".to_owned()));
        Outline {
            caption: Caption { legend: mark.into_iter().collect(), ..self.caption() },
            layers: steps.clone().map(|step| (String::new(), step..step + 1)).collect(),
            spine: steps.collect(),
            // A path has few boards, so even large ones have room for their numbers.
            look: CardLook::numbered(self.replay.last_board(), "888. down"),
            shades: scale(1),
        }
    }

    fn cards(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = Card> + '_> {
        Box::new(ids.map(|step| Card {
            board: self.replay.boards()[step].clone(),
            footer: step.checked_sub(1).map_or("start".to_owned(), |last| {
                format!("{step}. {}", self.replay.path()[last].name())
            }),
            is_heavy: true,
            is_chance: false,
            marks: self.marks[step].clone(),
            shade: 0,
            data: vec![("depth", step.to_string())],
        }))
    }

    fn arrows(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = Arrow> + '_> {
        Box::new(ids.filter_map(|step| {
            let letter = self.replay.path().get(step)?.letter();
            Some(Arrow {
                source: step,
                target: step + 1,
                label: letter.to_owned(),
                is_heavy: true,
                data: vec![("move", letter)],
            })
        }))
    }
}
