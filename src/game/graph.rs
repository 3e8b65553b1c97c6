//! The states and afterstates of a game as a layered graph.
//!
//! A node takes about 25 bytes: its least image, and how it is turned when first reached. Edges and
//! values are worked out again whenever they are asked for, so a large graph can be streamed.

use std::collections::VecDeque;
use std::fmt;

use hashbrown::HashTable;
use serde::Serialize;

use super::error::GameError;
use super::odds::Rating;
use super::rules::Rules;
use super::settings::{Game, Goal, Start};
use super::solve::Keep;
use super::solved::SolvedGame;
use super::terms::Job;
use crate::board::{Board, Move, Tile, Transform};
use crate::graph::{BoardReader, Facts, Layered, Link, Links, Outlook, Step};
use crate::runtime::{Lease, Run, Stop, completion};
use crate::space::{Depth, NodeId, Symmetry, View};

/// Of a graph too large to read, so many moves of the likeliest game are shown.
const SHOWN_MOVES: usize = 3;

/// What a [`GameGraph`] is of, and what was found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GameSummary {
    /// The board's height.
    pub rows: usize,
    /// The board's width.
    pub cols: usize,
    /// How far the values look ahead. If the work was stopped, this is as far as it got.
    pub moves: Depth,
    /// What the values are of.
    pub goal: Goal,
    /// The probability that a new tile is a 4.
    pub fours: f64,
    /// Which boards are one node.
    pub symmetry: Symmetry,
    /// The view that the graph was made for.
    pub view: View,
    /// Why the work ended early, if it did.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The value of the start.
    pub value: f64,
}

/// As much of a game's graph as a view needs, to be [exported](crate::export::Export). Nodes count
/// up by layer, states before afterstates.
pub struct GameGraph {
    summary: GameSummary,
    solved: SolvedGame,
    /// Each layer's states, and then its afterstates.
    stages: Vec<Stage>,
    /// The transforms under which boards are one node, each with the cell that each cell comes from.
    images: Vec<(Transform, Vec<usize>)>,
    starts: Vec<NodeId>,
    best_path: Vec<NodeId>,
    lease: Lease,
}

/// The ranks of a board's cells.
type Ranks = [u8; 16];

#[derive(Default)]
struct Stage {
    first_id: usize,
    /// In the order in which the nodes were found.
    least_images: Vec<Ranks>,
    /// What turns each into the board that is shown.
    turns: Vec<Transform>,
    on_path: Vec<bool>,
    places: HashTable<u32>,
}

/// A node before it has its number: its stage, and its place there.
type Slot = (usize, usize);

fn hash(ranks: &Ranks) -> u64 {
    ahash::RandomState::with_seeds(2, 4, 8, 16).hash_one(ranks)
}

impl Game {
    /// The graph from `start`. [`View::Optimal`] keeps what the best play can reach, [`View::Path`]
    /// its likeliest game, and [`View::Auto`] the first moves of that with their alternatives.
    ///
    /// # Errors
    /// As [`odds`](Self::odds), and if a limit stops a whole game, which then has no values.
    pub fn graph(&self, start: &Start, view: View) -> Result<GameGraph, GameError> {
        let mut game = Self { table: None, ..self.clone() };
        let mut run = Run::start(&self.limits);
        let mut stopped = None;
        loop {
            let solved = Rules::of(&game, Job::Odds, start)?.solve(&run, Keep::All)?;
            stopped = stopped.or(solved.stopped);
            let mut graph = GameGraph::new(solved, view, stopped, &run)?;
            let is_quick = stopped.is_some() && view != View::Full;
            match (
                graph.grow(&if is_quick { run.untimed() } else { run.clone() }),
                graph.summary.moves,
            ) {
                (Ok(()), _) => return Ok(graph),
                // The layers before the one that was reached make a graph that fits, and is quick.
                (Err(stop), Depth::Moves(moves @ 1..)) => {
                    let whole = (graph.stages.len().saturating_sub(3) / 2) as u32;
                    game = game.moves(whole.min(moves - 1));
                    stopped.get_or_insert(stop);
                    run = run.untimed();
                }
                (Err(stop), _) => return Err(stop.into()),
            }
        }
    }
}

impl GameGraph {
    /// What the graph is of, and what was found.
    pub fn summary(&self) -> &GameSummary {
        &self.summary
    }

    pub(crate) fn memory_used(&self) -> u64 {
        self.solved.run.memory_used()
    }

    fn new(
        solved: SolvedGame,
        view: View,
        stopped: Option<Stop>,
        run: &Run,
    ) -> Result<Self, GameError> {
        let terms = &solved.rules.terms;
        let (rows, cols) = solved.shape();
        let is_image = |&transform: &Transform| match terms.symmetry {
            Symmetry::Full => terms.locked.transformed(transform) == terms.locked,
            Symmetry::None => transform == Transform::Identity,
        };
        let sources = |transform: Transform| {
            let sources = (0..rows * cols)
                .map(|cell| transform.source(terms.locked.position(cell), rows, cols));
            (transform, sources.map(|(row, col)| row * cols + col).collect())
        };
        let summary = GameSummary {
            rows,
            cols,
            moves: solved.moves,
            goal: solved.goal(),
            fours: terms.fours,
            symmetry: terms.symmetry,
            view,
            stopped,
            value: solved.value()?,
        };
        let images = Transform::ALL.into_iter().filter(is_image).map(sources).collect();
        Ok(Self {
            summary,
            solved,
            stages: Vec::new(),
            images,
            starts: Vec::new(),
            best_path: Vec::new(),
            lease: run.lease(),
        })
    }

    /// Finds the nodes that the view needs, numbers them, and marks those of the best play.
    fn grow(&mut self, run: &Run) -> Result<(), Stop> {
        let every_step = |_: Step| true;
        let view = self.summary.view;
        let is_whole = match view {
            View::Full => self.spread(run, every_step, usize::MAX)?,
            View::Optimal => self.spread(run, Step::is_best_play, usize::MAX)?,
            View::Auto => self.spread(run, every_step, View::AUTO_NODES)?,
            View::Path => false,
        };
        if !is_whole {
            self.stages.clear();
        }
        let path =
            self.follow_likeliest(if view == View::Path { usize::MAX } else { SHOWN_MOVES })?;
        if view == View::Auto && !is_whole {
            for &slot in &path[..path.len() - 1] {
                for near in self.add_targets(slot, every_step)? {
                    self.add_targets(near, Step::is_best_move)?;
                }
            }
        }

        let mut count = 0;
        for stage in &mut self.stages {
            stage.first_id = count;
            count += stage.turns.len();
        }
        self.best_path = path.into_iter().map(|slot| self.id(slot)).collect();
        let openings =
            self.openings().into_iter().filter_map(|(_, stage, board)| self.find(stage, &board));
        let mut reached: Vec<_> = openings.collect();
        self.starts = reached.iter().map(|&slot| self.id(slot)).collect();
        while let Some((stage, place)) = reached.pop() {
            run.check()?;
            if !std::mem::replace(&mut self.stages[stage].on_path[place], true) {
                let steps =
                    self.steps((stage, place)).into_iter().filter(|(step, ..)| step.is_best_play());
                reached.extend(steps.filter_map(|(_, stage, board)| self.find(stage, &board)));
            }
        }
        Ok(())
    }

    /// The openings with their probabilities and stages, the one with the most tiles toward the top
    /// left first.
    fn openings(&self) -> Vec<(f64, usize, Board)> {
        let openings = self.solved.rules.openings.iter().rev();
        openings
            .map(|opening| (opening.probability, 2 * opening.layer, opening.board.clone()))
            .collect()
    }

    /// Adds all that the steps which are `taken` lead to, and says whether that is at most `most`.
    fn spread(
        &mut self,
        run: &Run,
        taken: impl Fn(Step) -> bool + Copy,
        most: usize,
    ) -> Result<bool, Stop> {
        let mut queue = VecDeque::new();
        for (_, stage, board) in self.openings() {
            queue.extend(self.add(stage, &board)?);
        }
        let mut count = queue.len();
        while let Some(slot) = queue.pop_front().filter(|_| count <= most) {
            run.check()?;
            let added = self.add_targets(slot, taken)?;
            count += added.len();
            queue.extend(added);
        }
        Ok(count <= most)
    }

    /// Adds what the steps of a node that are `taken` lead to, and gives the nodes that are new.
    fn add_targets(&mut self, slot: Slot, taken: impl Fn(Step) -> bool) -> Result<Vec<Slot>, Stop> {
        let mut added = Vec::new();
        for (_, stage, board) in self.steps(slot).into_iter().filter(|(step, ..)| taken(*step)) {
            added.extend(self.add(stage, &board)?);
        }
        Ok(added)
    }

    /// Adds so many `moves` of the likeliest game under the best play, and gives its nodes.
    fn follow_likeliest(&mut self, moves: usize) -> Result<Vec<Slot>, Stop> {
        let mut path = Vec::new();
        let mut choices = self.openings();
        while path.len() / 2 < moves
            && let Some((stage, board)) = self.likeliest(choices)
        {
            self.add(stage, &board)?;
            path.extend(self.find(stage, &board));
            let steps = self
                .steps(path[path.len() - 1])
                .into_iter()
                .filter(|(step, ..)| step.is_best_play());
            choices =
                steps.map(|(step, stage, board)| (step.probability(), stage, board)).collect();
        }
        Ok(path)
    }

    /// The first of the likeliest nodes. Several of the `choices` may be one node.
    fn likeliest(&self, choices: Vec<(f64, usize, Board)>) -> Option<(usize, Board)> {
        let nodes: Vec<_> =
            choices.iter().map(|(_, stage, board)| (*stage, self.least_image(board).0)).collect();
        let likelihood = |index: usize| {
            let same = choices.iter().zip(&nodes).filter(|(_, node)| **node == nodes[index]);
            // Sums that are equal but for rounding must tie.
            (same.map(|((chance, ..), _)| chance).sum::<f64>() * 1e9).round() as u64
        };
        let first = (0..choices.len()).rev().max_by_key(|&index| likelihood(index))?;
        choices.into_iter().nth(first).map(|(_, stage, board)| (stage, board))
    }

    /// The least image of `board`, and the transform that makes it.
    fn least_image(&self, board: &Board) -> (Ranks, Transform) {
        let image = |(transform, sources): &(Transform, Vec<usize>)| {
            let mut ranks = Ranks::default();
            for (rank, &source) in ranks.iter_mut().zip(sources) {
                *rank = board.tiles()[source].rank();
            }
            (ranks, *transform)
        };
        self.images
            .iter()
            .map(image)
            .min_by_key(|&(ranks, _)| u128::from_le_bytes(ranks))
            .expect("a board is its own image")
    }

    fn find(&self, stage: usize, board: &Board) -> Option<Slot> {
        let nodes = self.stages.get(stage)?;
        let ranks = self.least_image(board).0;
        let place = nodes
            .places
            .find(hash(&ranks), |&place| nodes.least_images[place as usize] == ranks)?;
        Some((stage, *place as usize))
    }

    /// Adds a node, unless it is there.
    fn add(&mut self, stage: usize, board: &Board) -> Result<Option<Slot>, Stop> {
        /// With room for the lists and the table to double.
        const NODE_BYTES: usize = 48;
        let (ranks, turn) = self.least_image(board);
        self.stages.resize_with(self.stages.len().max(stage + 1), Stage::default);
        let Stage { least_images, turns, on_path, places, .. } = &mut self.stages[stage];
        let is_it = |&place: &u32| least_images[place as usize] == ranks;
        let entry = places.entry(hash(&ranks), is_it, |&place| hash(&least_images[place as usize]));
        let hashbrown::hash_table::Entry::Vacant(entry) = entry else { return Ok(None) };
        self.lease.grow(NODE_BYTES)?;
        entry.insert(turns.len() as u32);
        least_images.push(ranks);
        turns.push(turn.inverse());
        on_path.push(false);
        Ok(Some((stage, turns.len() - 1)))
    }

    fn id(&self, (stage, place): Slot) -> NodeId {
        NodeId::new(self.stages[stage].first_id + place)
    }

    fn slot(&self, node: NodeId) -> Slot {
        let stage = self.stages.partition_point(|stage| stage.first_id <= node.index()) - 1;
        (stage, node.index() - self.stages[stage].first_id)
    }

    fn board(&self, (stage, place): Slot) -> Board {
        let GameSummary { rows, cols, .. } = self.summary;
        let nodes = &self.stages[stage];
        Board::from_fn(rows, cols, |position| {
            let (row, col) = nodes.turns[place].source(position, rows, cols);
            Tile::from_rank(nodes.least_images[place][row * cols + col])
        })
    }

    /// A state with a tile too large to pack has its goal, or has no moves left.
    fn rating(&self, layer: usize, state: &Board) -> Rating {
        self.solved.rate_in(layer, state).ok().flatten().unwrap_or_else(|| {
            let may_move = self.summary.moves.left_after(layer as u32) > 0;
            let option = |direction| {
                self.solved.rules.terms.after(state, direction).filter(|_| may_move).map(|_| 1.0)
            };
            let is_won = self.solved.rules.terms.is_at_limit(state);
            let value = f64::from(is_won || self.summary.goal == Goal::Survive);
            Rating { value, options: Move::ALL.map(option), is_won }
        })
    }

    /// Every step from a node, with the stage and the board that it leads to.
    fn steps(&self, slot @ (stage, _): Slot) -> Vec<(Step, usize, Board)> {
        let rules = &self.solved.rules;
        let board = self.board(slot);
        if stage % 2 == 1 {
            let outcomes = rules.outcomes(&board).map(|(spawn, cell, child, probability)| {
                (
                    Step::Spawn { tile: spawn.tile, cell: cell as u8, probability },
                    stage + 2 * spawn.step - 1,
                    child,
                )
            });
            return outcomes.collect();
        }
        let rating = self.rating(stage / 2, &board);
        let best = rating.best_moves().next();
        let allowed =
            Move::ALL.into_iter().filter(|&direction| rating.options[direction as usize].is_some());
        let moves = allowed.filter_map(|direction| {
            let after = rules.terms.after(&board, direction)?;
            let points = after.points() - board.points();
            Some((
                Step::Move { direction, is_best: best == Some(direction), points },
                stage + 1,
                after,
            ))
        });
        moves.collect()
    }
}

impl Layered for GameGraph {
    fn node_count(&self) -> usize {
        self.stages.last().map_or(0, |last| last.first_id + last.turns.len())
    }

    fn layer(&self, node: NodeId) -> usize {
        self.slot(node).0
    }

    fn facts(&self, node: NodeId) -> Facts {
        let slot @ (stage, place) = self.slot(node);
        let rules = &self.solved.rules;
        let board = self.board(slot);
        let is_chance = stage % 2 == 1;
        let value = if !is_chance {
            self.rating(stage / 2, &board).value
        } else if rules.terms.is_at_limit(&board) {
            1.0
        } else {
            let value = rules
                .canonical(&board)
                .and_then(|packed| self.solved.afterstate_value(stage / 2, packed).ok()?);
            // Only the last move can make a tile that is too large to pack.
            value.unwrap_or_else(|| rules.last_value())
        };
        let on_path = self.stages[stage].on_path[place];
        let max_tile = board.max_tile();
        Facts {
            place: rules.place(stage / 2),
            is_chance,
            max_tile,
            best_tile: max_tile,
            value,
            on_path,
            omitted: 0,
        }
    }

    fn links(&self, node: NodeId) -> Links {
        let link = |(step, stage, board): (Step, usize, Board)| {
            let target = self.find(stage, &board);
            let transform = target.and_then(|slot| board.transform_to(&self.board(slot)));
            Link {
                step,
                target: target.map(|slot| self.id(slot)),
                transform: transform.unwrap_or(Transform::Identity),
            }
        };
        self.steps(self.slot(node)).into_iter().map(link).collect()
    }

    fn board_reader(&self) -> BoardReader<'_> {
        Box::new(|node| self.board(self.slot(node)))
    }

    fn starts(&self) -> Vec<NodeId> {
        self.starts.clone()
    }

    fn best_path(&self) -> &[NodeId] {
        &self.best_path
    }

    fn outlook(&self, node: NodeId) -> Outlook {
        let (stage, place) = self.slot(node);
        if self.stages[stage].on_path[place] { Outlook::Best } else { Outlook::Worse }
    }
}

impl fmt::Debug for GameGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameGraph").field("summary", &self.summary).finish_non_exhaustive()
    }
}
