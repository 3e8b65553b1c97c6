//! A graph as a picture.

use std::ops::Range;

use super::drawn::{Drawn, Of};
use super::options::Nodes;
use super::palette::{Rgb, SCALE_STEPS, scale};
use super::picture::{
    Arrow, Caption, Card, CardLook, Outline, Pen, Sample, Scene, legend_of, short_label, sign_of,
    tiles_between,
};
use super::wording::{percent, short_value, subtitle, title, value_name};
use crate::board::{Position, Tile};
use crate::graph::{Facts, Step};
use crate::space::Dedup;

/// A picture's legend and key describe at most this many of its first nodes.
const MOST_DESCRIBED: usize = 30_000;
/// As dots, the real game's values are coloured in so many equal steps up to the greatest.
const VALUE_SHADES: usize = 5;

pub(super) struct GraphScene<'g> {
    graph: &'g Drawn<'g>,
    /// For each step of the optimal path, the tiles that go into the winning tile.
    marks: Vec<Vec<Position>>,
    /// Over the nodes that are described.
    least_best: Tile,
    greatest_value: f64,
    is_trimmed: bool,
}

impl<'g> GraphScene<'g> {
    pub(super) fn new(graph: &'g Drawn<'g>) -> Self {
        let marks = match &graph.of {
            Of::Puzzle { selection, .. } => selection.replay().sources(),
            Of::Game(_) => Vec::new(),
        };
        let mut scene = Self {
            graph,
            marks,
            least_best: Tile::MAX,
            greatest_value: f64::MIN_POSITIVE,
            is_trimmed: false,
        };
        for facts in scene.described().map(|id| graph.part.facts(id)) {
            scene.least_best = scene.least_best.min(facts.best_tile);
            scene.greatest_value = scene.greatest_value.max(facts.value);
            scene.is_trimmed |= facts.omitted > 0;
        }
        scene
    }

    fn described(&self) -> Range<usize> {
        0..self.graph.part.node_count().min(MOST_DESCRIBED)
    }

    /// What a node is worth, in a few characters.
    fn worth(&self, facts: &Facts) -> String {
        match &self.graph.of {
            Of::Puzzle { summary, .. } => {
                format!("best {}", short_label(facts.best_tile.min(summary.max_tile)))
            }
            Of::Game(summary) => format!("= {}", short_value(summary.goal, facts.value)),
        }
    }

    /// The label of each colour that a dot can have.
    fn shade_labels(&self) -> Vec<String> {
        match &self.graph.of {
            Of::Puzzle { summary, .. } => {
                tiles_between(self.least_best, summary.max_tile.max(self.least_best))
                    .map(short_label)
                    .collect()
            }
            Of::Game(summary) => {
                let bound = |step: usize| self.greatest_value * step as f64 / VALUE_SHADES as f64;
                (1..=VALUE_SHADES)
                    .map(|step| format!("≤{}", short_value(summary.goal, bound(step))))
                    .collect()
            }
        }
    }

    fn shade(&self, facts: &Facts) -> usize {
        match &self.graph.of {
            Of::Puzzle { summary, .. } => facts
                .best_tile
                .min(summary.max_tile)
                .rank()
                .saturating_sub(self.least_best.rank())
                .into(),
            Of::Game(_) => {
                let step =
                    (facts.value / self.greatest_value * VALUE_SHADES as f64).ceil() as usize;
                step.clamp(1, VALUE_SHADES) - 1
            }
        }
    }

    fn legend(&self, nodes: Nodes) -> Vec<(Sample, String)> {
        let mut legend = Vec::new();
        let mut add = |sample, meaning: &str| legend.push((sample, meaning.to_owned()));
        let heavy = Sample::Line(if nodes == Nodes::Boards { Pen::Path } else { Pen::Ink }, 3.0);
        let meeting = Sample::Line(Pen::Meeting, 1.5);
        match (&self.graph.of, nodes) {
            (Of::Puzzle { summary, .. }, Nodes::Boards) => {
                add(heavy, "optimal path");
                if !summary.max_tile.is_empty() {
                    add(Sample::Mark, "goes into the winning tile");
                }
                add(Sample::Text("best"), "largest tile still in reach");
                if self.is_trimmed {
                    add(Sample::Text("+n"), "moves to states left out");
                }
            }
            (Of::Puzzle { summary, .. }, Nodes::Dots) => {
                add(heavy, "optimal path");
                if summary.dedup != Dedup::None {
                    add(meeting, "a move to a state that another path has reached");
                }
            }
            (Of::Game(summary), Nodes::Boards) => {
                add(heavy, "best play");
                add(Sample::Chance, "a tile appears");
                add(Sample::Text("L 8"), "a move, and its points");
                add(Sample::Text("%"), "how likely a new tile is");
                add(Sample::Text("="), &format!("{} from there on", value_name(summary.goal)));
                if self.is_trimmed {
                    add(Sample::Text("+n"), "moves or new tiles left out");
                }
            }
            (Of::Game(_), Nodes::Dots) => {
                add(heavy, "best play");
                add(Sample::Text("○"), "a tile appears");
                add(meeting, "a step to a board that another has reached");
            }
        }
        if nodes == Nodes::Boards {
            let moves = self
                .graph
                .part
                .edges_from(self.described())
                .filter(|edge| edge.step.direction().is_some());
            legend.extend(legend_of(moves.map(|edge| edge.transform)));
        }
        legend
    }

    /// The arrows from one node. The new tiles that lead to one state are one arrow.
    fn arrows_from(&self, source: usize) -> Vec<Arrow> {
        let part = &self.graph.part;
        let mut arrows = Vec::new();
        let mut chances: Vec<(usize, f64)> = Vec::new();
        for edge in part.edges_from(source..source + 1) {
            let same_target = chances.iter_mut().find(|(target, _)| *target == edge.target);
            match (edge.step, same_target) {
                (Step::Move { direction, is_best, points }, _) => {
                    let points = if points == 0 { String::new() } else { format!(" {points}") };
                    arrows.push(Arrow {
                        source,
                        target: edge.target,
                        label: format!("{direction}{}{points}", sign_of(edge.transform).0),
                        is_heavy: is_best && part.facts(source).on_path,
                        data: vec![
                            ("move", direction.letter()),
                            ("transform", edge.transform.name()),
                        ],
                    });
                }
                (Step::Spawn { probability, .. }, Some((_, sum))) => *sum += probability,
                (Step::Spawn { probability, .. }, None) => chances.push((edge.target, probability)),
            }
        }
        let chance = |(target, chance)| Arrow {
            source,
            target,
            label: percent(chance, 0),
            is_heavy: false,
            data: Vec::new(),
        };
        arrows.extend(chances.into_iter().map(chance));
        arrows
    }
}

impl Scene for GraphScene<'_> {
    fn outline(&self, nodes: Nodes) -> Outline {
        let part = &self.graph.part;
        let start = part.start();
        let omitted = if self.is_trimmed { " · +4" } else { "" };
        let (look, key_heading, has_spine) = match &self.graph.of {
            Of::Puzzle { summary, .. } => {
                let tiles = tiles_between(start.min_tile(), summary.max_tile);
                (
                    CardLook::fitting(&start, &format!("best 8888{omitted}"), tiles),
                    "best tile in reach",
                    true,
                )
            }
            // The best play of a whole game branches, so no one path of it stands out.
            Of::Game(_) => (
                CardLook::numbered(&start, &format!("= 888.8%{omitted}")),
                "value",
                self.is_trimmed && nodes == Nodes::Boards,
            ),
        };
        let labels = self.shade_labels();
        let shades: Vec<Rgb> = scale(labels.len());
        let swatches =
            shades.iter().copied().zip(labels).skip(shades.len().saturating_sub(SCALE_STEPS));
        let key =
            if nodes == Nodes::Dots { Some((key_heading, swatches.collect())) } else { look.key() };
        let heading = |ids: Range<usize>| {
            let facts = part.facts(ids.start);
            (if facts.is_chance { String::new() } else { facts.place.to_string() }, ids)
        };
        Outline {
            caption: Caption {
                title: title(self.graph),
                subtitle: subtitle(self.graph),
                legend: self.legend(nodes),
                key,
            },
            layers: part.layers().into_iter().map(heading).collect(),
            spine: if has_spine { part.best_path() } else { Vec::new() },
            look,
            shades,
        }
    }

    fn cards(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = Card> + '_> {
        let part = &self.graph.part;
        Box::new(ids.clone().zip(part.boards(ids)).map(|(id, board)| {
            let facts = part.facts(id);
            let place = (facts.place.name(), facts.place.number().to_string());
            let data = match self.graph.of {
                Of::Puzzle { .. } => vec![
                    place,
                    ("max_tile", facts.max_tile.to_string()),
                    ("best_tile", facts.best_tile.to_string()),
                ],
                Of::Game(_) => {
                    let kind = if facts.is_chance { "afterstate" } else { "state" };
                    vec![("kind", kind.to_owned()), place, ("value", facts.value.to_string())]
                }
            };
            let omitted =
                if facts.omitted == 0 { String::new() } else { format!(" · +{}", facts.omitted) };
            let marks = self.marks.get(facts.place.number() as usize).filter(|_| facts.on_path);
            Card {
                board,
                footer: self.worth(&facts) + &omitted,
                is_heavy: facts.on_path,
                is_chance: facts.is_chance,
                marks: marks.cloned().unwrap_or_default(),
                shade: self.shade(&facts),
                data,
            }
        }))
    }

    fn arrows(&self, ids: Range<usize>) -> Box<dyn Iterator<Item = Arrow> + '_> {
        Box::new(ids.flat_map(|source| self.arrows_from(source)))
    }
}
