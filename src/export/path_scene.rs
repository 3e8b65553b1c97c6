//! The boards of one path.

use std::io;
use std::ops::Range;

use super::options::Nodes;
use super::out::Out;
use super::palette::scale;
use super::picture::{Arrow, Caption, Card, CardLook, Outline, Sample, Scene, Style};
use super::svg::{self, Film};
use super::wording::by;
use crate::board::{Position, Replay};
use crate::game::Played;

pub(super) struct PathScene<'p> {
    film: Film<'p>,
    title: String,
    /// For each board, the tiles that are outlined, and what that means.
    marks: Vec<Vec<Position>>,
    meaning: &'static str,
}

impl<'p> PathScene<'p> {
    pub(super) fn of_replay(replay: &'p Replay, claim: &str) -> Self {
        Self {
            film: Film { boards: replay.boards(), path: replay.path(), never_merge: None },
            title: format!("{claim} {}{}", replay.max_tile(), by(replay.path())),
            marks: replay.sources(),
            meaning: "goes into the largest tile",
        }
    }

    pub(super) fn of_game(played: &'p Played) -> Self {
        let opening = if played.stopped.is_some() { "Incomplete: score" } else { "Score" };
        Self {
            film: Film {
                boards: &played.boards,
                path: &played.path,
                never_merge: played.never_merge,
            },
            title: format!(
                "{opening} {}, largest tile {}{}",
                played.score,
                played.max_tile,
                by(&played.path)
            ),
            marks: played.new_tiles(),
            meaning: "the new tile",
        }
    }

    fn caption(&self) -> Caption {
        let board = &self.film.boards[0];
        Caption {
            title: self.title.clone(),
            subtitle: format!("{}×{} board", board.rows(), board.cols()),
            ..Caption::default()
        }
    }

    pub(super) fn write_animation(&self, style: Style, out: &mut Out) -> io::Result<()> {
        svg::write_animation(self.film, &self.caption(), style, out)
    }
}

impl Scene for PathScene<'_> {
    fn outline(&self, _: Nodes) -> Outline {
        let steps = 0..self.film.boards.len();
        let has_marks = self.marks.iter().any(|marks| !marks.is_empty());
        let legend = has_marks.then(|| (Sample::Mark, self.meaning.to_owned()));
        Outline {
            caption: Caption { legend: legend.into_iter().collect(), ..self.caption() },
            layers: steps.clone().map(|step| (String::new(), step..step + 1)).collect(),
            spine: steps.collect(),
            // A path has few boards, so even large ones have room for their numbers.
            look: CardLook::numbered(&self.film.boards[0], "888. down"),
            shades: scale(1),
        }
    }

    fn cards(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = Card> + '_> {
        Box::new(ids.map(|step| Card {
            board: self.film.boards[step].clone(),
            footer: step.checked_sub(1).map_or("start".to_owned(), |last| {
                format!("{step}. {}", self.film.path[last].name())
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
            let letter = self.film.path.get(step)?.letter();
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
