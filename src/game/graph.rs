//! The states and afterstates of a game as a petgraph DAG, with their values and the best play.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::convert::Infallible;

use petgraph::graph::DiGraph;
use serde::Serialize;

use super::odds::Rating;
use super::rules::{Job, Rules};
use super::solve::Solved;
use super::{Game, GameError, Goal, Place, Start};
use crate::board::{Board, Move, Position, Tile, Transform};
use crate::runtime::{Lease, Run, Stop};
use crate::space::{Depth, NodeId, Symmetry, View};

/// A whole graph of at most so many nodes is readable. Of a larger one, so many moves of the
/// likeliest game are shown, each with so many of its outcomes.
const READABLE_NODES: usize = 36;
const SHOWN_MOVES: usize = 3;
const SHOWN_OUTCOMES: usize = 3;

/// A view of a game's graph.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameGraph {
    /// The nodes count up by layer, states before afterstates. The edges are in the order of their
    /// sources, and then of their moves or cells.
    pub dag: DiGraph<Node, Link>,
    /// What the values are of.
    pub goal: Goal,
    /// How far they look ahead. If the work was stopped, this is as far as it got.
    pub moves: Depth,
    /// The probability that a new tile is a 4.
    pub fours: f64,
    /// Which boards are one node.
    pub symmetry: Symmetry,
    /// The view that chose the nodes.
    pub view: View,
    /// Why the work ended early, if it did.
    pub stopped: Option<Stop>,
    /// The value of the start.
    pub value: f64,
}

/// Who is to act on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The player, by a move.
    State,
    /// Chance, by a new tile.
    Afterstate,
}

/// A node of a [`GameGraph`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// Who is to act.
    pub kind: Kind,
    /// Its layer.
    pub place: Place,
    /// The board, as it is first reached.
    pub board: Board,
    /// What the best play from here is worth.
    pub value: f64,
    /// Whether the best play can come here, along edges of the view.
    pub on_path: bool,
}

/// An edge of a [`GameGraph`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// What happens.
    pub step: Step,
    /// What turns the board after that into the target's.
    pub transform: Transform,
}

/// What happens along an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// The player moves.
    Move {
        /// Which way.
        direction: Move,
        /// Whether it is the first of the state's best moves.
        is_best: bool,
    },
    /// A tile appears.
    Spawn {
        /// Which tile.
        tile: Tile,
        /// Where.
        cell: Position,
        /// How likely that is.
        probability: f64,
    },
}

impl Game {
    /// The graph from `start`. [`View::Optimal`] keeps what the best play can reach, [`View::Path`]
    /// its likeliest game, and [`View::Auto`] the first moves of that with their alternatives.
    ///
    /// # Errors
    /// As [`odds`](Self::odds), and if a limit stops a whole game, which then has no values.
    pub fn graph(&self, start: &Start, view: View) -> Result<GameGraph, GameError> {
        let (mut game, mut stopped, run) =
            (Self { table: None, ..self.clone() }, None, Run::start(&self.limits));
        loop {
            let rules = Rules::new(&game, Job::Odds, start)?;
            let run = if stopped.is_some() { run.untimed() } else { run.clone() };
            let solved = rules.solve(&run, usize::MAX)?;
            stopped = stopped.or(solved.stopped);
            let run = if stopped.is_some() && view != View::Full { run.untimed() } else { run };
            let mut builder = Builder::new(&rules, &solved, &run);
            match (builder.choose(view).and_then(|()| builder.graph(view)), solved.moves) {
                (Ok(graph), _) => return Ok(GameGraph { stopped, ..graph }),
                // The layers before the one that was reached make a graph that fits, and is quick.
                (Err(stop), Depth::Moves(moves @ 1..)) => {
                    game.moves =
                        Depth::Moves((builder.deepest as u32).saturating_sub(1).min(moves - 1));
                    stopped = stopped.or(Some(stop));
                }
                (Err(stop), _) => return Err(stop.into()),
            }
        }
    }
}

/// What makes a node itself: its layer, its kind, and the ranks of its least image.
type Identity = (usize, Kind, u128);

struct Builder<'a> {
    rules: &'a Rules,
    solved: &'a Solved,
    run: &'a Run,
    /// In the order in which they are found.
    nodes: Vec<(usize, Kind, Board)>,
    found: HashMap<Identity, usize, ahash::RandomState>,
    deepest: usize,
    lease: Lease,
}

impl<'a> Builder<'a> {
    fn new(rules: &'a Rules, solved: &'a Solved, run: &'a Run) -> Self {
        let found = HashMap::with_hasher(ahash::RandomState::with_seeds(2, 4, 8, 16));
        Self { rules, solved, run, nodes: Vec::new(), found, deepest: 0, lease: run.lease() }
    }

    fn identity(&self, (layer, kind, board): &(usize, Kind, Board)) -> Identity {
        let ranks: Vec<_> = self
            .rules
            .packing
            .free_cells()
            .map(|cell| u128::from(board.tiles()[cell].rank()))
            .collect();
        let own = ranks.iter().fold(0, |word, rank| word << 8 | rank);
        let images = self
            .rules
            .packing
            .images
            .iter()
            .map(|image| image.iter().fold(0, |word, &from| word << 8 | ranks[from]));
        (*layer, *kind, images.fold(own, u128::min))
    }

    fn add(&mut self, node: (usize, Kind, Board)) -> Result<usize, Stop> {
        /// Here and in the finished graph, with room for the lists to double.
        const NODE_BYTES: usize = 400;
        let (identity, next) = (self.identity(&node), self.nodes.len());
        if let Some(&known) = self.found.get(&identity) {
            return Ok(known);
        }
        let edges = if node.1 == Kind::State {
            4
        } else {
            2 * node.2.tiles().iter().filter(|tile| tile.is_empty()).count()
        };
        self.lease.grow(NODE_BYTES + edges * size_of::<petgraph::graph::Edge<Link>>())?;
        self.run.check()?;
        self.deepest = self.deepest.max(node.0);
        self.found.insert(identity, next);
        self.nodes.push(node);
        Ok(next)
    }

    fn rating(&self, layer: usize, state: &Board) -> Rating {
        let value =
            |after: &Board| Ok::<_, Infallible>(self.solved.value(self.rules, layer, after));
        let Ok(rating) = self.rules.rate(state, self.solved.moves.left_after(layer as u32), value);
        rating.expect("every afterstate below the limit was valued")
    }

    fn value(&self, (layer, kind, board): &(usize, Kind, Board)) -> f64 {
        match kind {
            Kind::State => self.rating(*layer, board).value,
            Kind::Afterstate if self.rules.is_at_limit(board) => 1.0,
            Kind::Afterstate => {
                self.solved.value(self.rules, *layer, board).expect("it was valued")
            }
        }
    }

    /// Every step from a node, and what it leads to.
    fn steps(&self, node: usize) -> Vec<(Step, (usize, Kind, Board))> {
        let (layer, kind, ref board) = self.nodes[node];
        if kind == Kind::Afterstate {
            let outcomes = self.rules.outcomes(board).map(|(spawn, cell, child, probability)| {
                (
                    Step::Spawn { tile: spawn.tile, cell: board.position(cell), probability },
                    (layer + spawn.step, Kind::State, child),
                )
            });
            return outcomes.collect();
        }
        let rating = self.rating(layer, board);
        let allowed =
            Move::ALL.into_iter().filter(|&direction| rating.options[direction as usize].is_some());
        let moves = allowed.map(|direction| {
            (
                Step::Move { direction, is_best: rating.best() == Some(direction) },
                (layer, Kind::Afterstate, board.slide(direction)),
            )
        });
        moves.collect()
    }

    /// The openings, the one with the most tiles toward the top left first.
    fn openings(&self) -> Vec<(f64, (usize, Kind, Board))> {
        let opening = |(board, chance): &(Board, f64)| {
            (*chance, (self.rules.layer_of_opening(board), Kind::State, board.clone()))
        };
        self.rules.openings.iter().rev().map(opening).collect()
    }

    fn choose(&mut self, view: View) -> Result<(), Stop> {
        let every_step = |_: &Step| true;
        match view {
            View::Full => self.spread(every_step, usize::MAX),
            View::Optimal => {
                self.spread(|step| !matches!(step, Step::Move { is_best: false, .. }), usize::MAX)
            }
            View::Path => self.follow_likeliest(usize::MAX, 1),
            View::Auto => {
                self.spread(every_step, READABLE_NODES)?;
                if self.nodes.len() <= READABLE_NODES {
                    return Ok(());
                }
                *self = Self::new(self.rules, self.solved, self.run);
                self.follow_likeliest(SHOWN_MOVES, SHOWN_OUTCOMES)
            }
        }
    }

    /// Adds all that the steps which are `taken` lead to, or stops once that is more than `most`.
    fn spread(&mut self, taken: impl Fn(&Step) -> bool, most: usize) -> Result<(), Stop> {
        self.openings().into_iter().try_for_each(|(_, opening)| self.add(opening).map(drop))?;
        let mut next = 0;
        while next < self.nodes.len() && self.nodes.len() <= most {
            self.steps(next)
                .into_iter()
                .filter(|(step, _)| taken(step))
                .try_for_each(|(_, node)| self.add(node).map(drop))?;
            next += 1;
        }
        Ok(())
    }

    /// Adds so many `moves` of the likeliest game under the best play. With several `outcomes` at
    /// each step, it adds the other moves too.
    fn follow_likeliest(&mut self, moves: usize, outcomes: usize) -> Result<(), Stop> {
        let mut state = self.add_likeliest(self.openings(), outcomes)?;
        for _ in 0..moves {
            let mut steps = self.steps(state);
            steps.sort_by_key(|(step, _)| matches!(step, Step::Move { is_best: false, .. }));
            let steps = steps.into_iter().take(if outcomes > 1 { 4 } else { 1 });
            let added = steps.map(|(_, after)| self.add(after)).collect::<Result<Vec<_>, _>>()?;
            let Some(&after) = added.first() else { break };
            let chance = |(step, node)| {
                (if let Step::Spawn { probability, .. } = step { probability } else { 0.0 }, node)
            };
            state =
                self.add_likeliest(self.steps(after).into_iter().map(chance).collect(), outcomes)?;
        }
        Ok(())
    }

    /// Adds the `count` likeliest of `states`, of which some may be one, and gives the first.
    fn add_likeliest(
        &mut self,
        states: Vec<(f64, (usize, Kind, Board))>,
        count: usize,
    ) -> Result<usize, Stop> {
        let mut distinct: Vec<(f64, (usize, Kind, Board))> = Vec::new();
        for (chance, state) in states {
            match distinct
                .iter_mut()
                .find(|(_, other)| self.identity(other) == self.identity(&state))
            {
                Some((sum, _)) => *sum += chance,
                None => distinct.push((chance, state)),
            }
        }
        distinct.sort_by_key(|(chance, _)| Reverse((chance * 1e9).round() as u64));
        let added = distinct.into_iter().take(count).map(|(_, state)| self.add(state));
        Ok(added.collect::<Result<Vec<_>, _>>()?[0])
    }

    /// The nodes that were added, with the edges among them.
    fn graph(&self, view: View) -> Result<GameGraph, Stop> {
        let mut order: Vec<_> = (0..self.nodes.len()).collect();
        order.sort_by_key(|&node| (self.nodes[node].0, self.nodes[node].1));
        let (mut dag, mut ids) =
            (DiGraph::with_capacity(order.len(), 0), vec![NodeId::end(); order.len()]);
        for &index in &order {
            let node @ (layer, kind, board) = &self.nodes[index];
            let (place, value) = (self.rules.place(*layer), self.value(node));
            ids[index] = dag.add_node(Node {
                kind: *kind,
                place,
                board: board.clone(),
                value,
                on_path: false,
            });
        }
        let id_of = |node: &_| self.found.get(&self.identity(node)).map(|&index| ids[index]);
        let openings = self.openings();
        openings
            .iter()
            .filter_map(|(_, opening)| id_of(opening))
            .for_each(|id| dag[id].on_path = true);
        for index in order {
            self.run.check()?;
            for (step, node) in self.steps(index) {
                let Some(target) = id_of(&node) else { continue };
                let transform = node.2.transform_to(&dag[target].board).expect("they are one node");
                dag[target].on_path |=
                    dag[ids[index]].on_path && !matches!(step, Step::Move { is_best: false, .. });
                dag.add_edge(ids[index], target, Link { step, transform });
            }
        }
        let (sum, chances) =
            openings.iter().fold((0.0, 0.0), |(sum, chances), (chance, opening)| {
                (sum + chance * self.value(opening), chances + chance)
            });
        let Game { goal, fours, symmetry, .. } = self.rules.game;
        Ok(GameGraph {
            dag,
            goal,
            moves: self.solved.moves,
            fours,
            symmetry,
            view,
            stopped: None,
            value: sum / chances,
        })
    }
}
