//! The real game as a graph that can be exported.
//!
//! The graph has two kinds of node. In a *state* the player is about to move. In an *afterstate* the
//! move has been made, and a new tile is about to appear. Layer `n` of the solved game becomes two
//! layers of the graph: layer `2n` holds its states, and layer `2n + 1` holds its afterstates.
//!
//! A node takes about 25 bytes, because only its board is stored. Edges and values are computed
//! again whenever they are asked for, so a large graph can be streamed to a file.

use std::fmt;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use serde::Serialize;

use super::{Game, GameError, Goal, Rating, SolvedGame, Start};
use crate::board::{Board, Move, Tile, Transform};
use crate::graph::{
    Action, BoardReader, GrowingGraph, LayeredGraph, NodeFacts, Optimality, Transition,
    Transitions, grow_for,
};
use crate::runtime::{Lease, Run, Stop, completion};
use crate::space::{Depth, NodeId, Symmetry, View};

/// The settings that a [`GameGraph`] was made with, and the value of its start.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GameSummary {
    /// The number of rows of the board.
    pub rows: usize,
    /// The number of columns of the board.
    pub cols: usize,
    /// How many moves the values look ahead. If a limit stopped the work, this is the number of
    /// moves that were finished.
    pub moves: Depth,
    /// What the values measure: the score, the chance of a tile, or the chance of surviving.
    pub goal: Goal,
    /// The probability that a new tile is a 4.
    pub fours: f64,
    /// Whether a board and its rotations and reflections count as one node.
    pub symmetry: Symmetry,
    /// The view that the graph was made for.
    pub view: View,
    /// The limit that ended the work early, or `None` if the work was completed.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The value of the start when the player always makes the best move.
    pub value: f64,
}

/// The part of a real game's graph that one view needs, ready to be
/// [exported](crate::export::Export). Nodes are numbered layer by layer, and the states of a layer
/// come before its afterstates.
pub struct GameGraph {
    summary: GameSummary,
    solved: SolvedGame,
    /// The even layers hold states, and the odd layers hold afterstates.
    layers: Vec<NodeLayer>,
    /// The rotations and reflections under which two boards are one node. Each comes with a list
    /// that gives, for each cell of the transformed board, the index of the cell it is copied from.
    symmetries: Vec<(Transform, Vec<usize>)>,
    starts: Vec<NodeId>,
    optimal_path: Vec<NodeId>,
    /// Counts the memory of the nodes against the memory limit.
    lease: Lease,
}

/// A board as the [rank](Tile::rank) of each cell in reading order, padded with zeros.
type Ranks = [u8; 16];

/// The nodes of one layer. Each list has one entry for each node, in the order they were found.
#[derive(Default)]
struct NodeLayer {
    /// The id of the layer's first node. The ids are assigned after the graph has stopped growing.
    first_id: usize,
    /// The canonical form of each node's board, by which equivalent boards are recognised.
    canonical_forms: Vec<Ranks>,
    /// The transform that turns each canonical form back into the board as it was first reached.
    orientations: Vec<Transform>,
    /// Whether a player who always makes the best move can reach each node.
    on_path: Vec<bool>,
    /// A hash table that finds a node's index in these lists from the node's canonical form.
    indices: HashTable<u32>,
}

/// Where a node is stored: its layer, and its index in that layer.
#[derive(Clone, Copy)]
pub(crate) struct NodeAddress {
    layer: usize,
    index: usize,
}

/// A board together with the layer that it belongs in. The graph may not hold the board yet.
struct LayerBoard {
    layer: usize,
    board: Board,
}

fn hash(ranks: &Ranks) -> u64 {
    ahash::RandomState::with_seeds(2, 4, 8, 16).hash_one(ranks)
}

impl Game {
    /// Builds the graph of the game from `start`, as far as `view` needs it.
    ///
    /// [`View::Optimal`] keeps the nodes that the best moves can reach. [`View::Path`] keeps the
    /// likeliest game under the best moves. [`View::Auto`] keeps the whole graph if the graph is small.
    /// Otherwise it keeps the first moves of the likeliest game, and their alternatives.
    ///
    /// # Errors
    /// Fails in the same cases as [`odds`](Self::odds). Also fails if a limit stops a game that is
    /// played to its end, because no value is known until that game is solved completely.
    pub fn graph(&self, start: &Start, view: View) -> Result<GameGraph, GameError> {
        let mut game = Self { table: None, ..self.clone() };
        let mut run = Run::start(&self.limits);
        let mut stopped = None;
        loop {
            let solved = game.solve_in_memory(start, &run)?;
            stopped = stopped.or(solved.stopped);
            let mut graph = GameGraph::new(solved, view, stopped, &run)?;
            // Every view but `View::Full` is quick to build, so it is built even after the time is up.
            let ignores_time = stopped.is_some() && view != View::Full;
            let grown = graph.grow(&if ignores_time { run.untimed() } else { run.clone() });
            let Err(stop) = grown else { return Ok(graph) };
            let Depth::Moves(moves @ 1..) = graph.summary.moves else { return Err(stop.into()) };
            // A limit stopped the graph from growing. Try again with fewer moves: only those whose
            // layers were finished, because those layers are known to fit.
            let finished_moves = (graph.layers.len().saturating_sub(3) / 2) as u32;
            game = game.moves(finished_moves.min(moves - 1));
            stopped.get_or_insert(stop);
            run = run.untimed();
        }
    }
}

impl GameGraph {
    /// Returns the settings that the graph was made with, and the value of its start.
    pub fn summary(&self) -> &GameSummary {
        &self.summary
    }

    pub(crate) fn memory_used(&self) -> u64 {
        self.solved.run.memory_used()
    }

    /// Makes a graph that has no nodes yet.
    fn new(
        solved: SolvedGame,
        view: View,
        stopped: Option<Stop>,
        run: &Run,
    ) -> Result<Self, GameError> {
        let rules = solved.rules();
        let (rows, cols) = solved.shape();
        // A transform is a symmetry of the game only if it leaves the locked cells where they are.
        let is_symmetry = |&transform: &Transform| match rules.symmetry {
            Symmetry::Full => rules.locked.transformed(transform) == rules.locked,
            Symmetry::None => transform == Transform::Identity,
        };
        let with_sources = |transform: Transform| {
            let sources = (0..rows * cols)
                .map(|cell| transform.source(rules.locked.position(cell), rows, cols));
            (transform, sources.map(|(row, col)| row * cols + col).collect())
        };
        let summary = GameSummary {
            rows,
            cols,
            moves: solved.moves,
            goal: solved.goal(),
            fours: rules.fours,
            symmetry: rules.symmetry,
            view,
            stopped,
            value: solved.value()?,
        };
        let symmetries = Transform::ALL.into_iter().filter(is_symmetry).map(with_sources).collect();
        Ok(Self {
            summary,
            solved,
            layers: Vec::new(),
            symmetries,
            starts: Vec::new(),
            optimal_path: Vec::new(),
            lease: run.lease(),
        })
    }

    /// Adds the nodes that the view needs, numbers them, and marks those that the best moves reach.
    fn grow(&mut self, run: &Run) -> Result<(), Stop> {
        let path = grow_for(self.summary.view, self, run)?;
        let mut count = 0;
        for layer in &mut self.layers {
            layer.first_id = count;
            count += layer.canonical_forms.len();
        }
        self.optimal_path = path.into_iter().map(|node| self.id(node)).collect();
        let starts: Vec<_> =
            self.openings().iter().filter_map(|(_, opening)| self.find(opening)).collect();
        self.starts = starts.iter().map(|&node| self.id(node)).collect();
        self.mark_optimal_play(starts, run)
    }

    /// Sets `on_path` for every node that the best moves can reach from the nodes in `pending`.
    fn mark_optimal_play(&mut self, mut pending: Vec<NodeAddress>, run: &Run) -> Result<(), Stop> {
        while let Some(node) = pending.pop() {
            run.check()?;
            if std::mem::replace(&mut self.layers[node.layer].on_path[node.index], true) {
                continue;
            }
            for (action, child) in self.children(node) {
                if action.is_in_optimal_play() {
                    pending.extend(self.find(&child));
                }
            }
        }
        Ok(())
    }

    /// Returns the boards on which the game can begin, each with its probability. The board whose
    /// tiles lie nearest to the top left comes first.
    fn openings(&self) -> Vec<(f64, LayerBoard)> {
        let mut openings = Vec::new();
        for opening in self.solved.prepared().openings.iter().rev() {
            let board = LayerBoard { layer: 2 * opening.layer, board: opening.board.clone() };
            openings.push((opening.probability, board));
        }
        openings
    }

    /// Returns the likeliest of `choices`. Choices that are the same node count as one, with the sum of
    /// their probabilities. In a tie, the choice that comes first in the list wins.
    fn likeliest(&self, mut choices: Vec<(f64, LayerBoard)>) -> Option<LayerBoard> {
        let nodes: Vec<_> =
            choices.iter().map(|(_, next)| (next.layer, self.canonical(&next.board).0)).collect();
        let billionths = |index: usize| {
            let same_node = choices.iter().zip(&nodes).filter(|(_, node)| **node == nodes[index]);
            // Rounding makes two sums equal when they differ only by floating-point error.
            (same_node.map(|((probability, _), _)| probability).sum::<f64>() * 1e9).round() as u64
        };
        let first = (0..choices.len()).rev().max_by_key(|&index| billionths(index))?;
        Some(choices.swap_remove(first).1)
    }

    /// Returns the canonical form of `board`, and the transform that turns `board` into that form.
    /// The canonical form here is the least of the boards that the game's symmetries produce.
    fn canonical(&self, board: &Board) -> (Ranks, Transform) {
        let transformed = |(transform, sources): &(Transform, Vec<usize>)| {
            let mut ranks = Ranks::default();
            for (rank, &source) in ranks.iter_mut().zip(sources) {
                *rank = board.tiles()[source].rank();
            }
            (ranks, *transform)
        };
        self.symmetries
            .iter()
            .map(transformed)
            .min_by_key(|&(ranks, _)| u128::from_le_bytes(ranks))
            .expect("the identity is always a symmetry")
    }

    fn find(&self, &LayerBoard { layer, ref board }: &LayerBoard) -> Option<NodeAddress> {
        let nodes = self.layers.get(layer)?;
        let ranks = self.canonical(board).0;
        let is_match = |&index: &u32| nodes.canonical_forms[index as usize] == ranks;
        let index = *nodes.indices.find(hash(&ranks), is_match)?;
        Some(NodeAddress { layer, index: index as usize })
    }

    /// Adds a node for a board, and returns its address. Returns `None` if the node already exists.
    fn add(&mut self, new: &LayerBoard) -> Result<Option<NodeAddress>, Stop> {
        /// The bytes counted for one node. This is twice its size, as the lists grow by doubling.
        const NODE_BYTES: usize = 48;
        let (ranks, transform) = self.canonical(&new.board);
        self.layers.resize_with(self.layers.len().max(new.layer + 1), NodeLayer::default);
        let nodes = &mut self.layers[new.layer];
        let forms = &mut nodes.canonical_forms;
        let is_match = |&index: &u32| forms[index as usize] == ranks;
        let rehash = |&index: &u32| hash(&forms[index as usize]);
        let Entry::Vacant(entry) = nodes.indices.entry(hash(&ranks), is_match, rehash) else {
            return Ok(None);
        };
        self.lease.grow(NODE_BYTES)?;
        let index = forms.len();
        entry.insert(index as u32);
        forms.push(ranks);
        nodes.orientations.push(transform.inverse());
        nodes.on_path.push(false);
        Ok(Some(NodeAddress { layer: new.layer, index }))
    }

    fn id(&self, node: NodeAddress) -> NodeId {
        NodeId::new(self.layers[node.layer].first_id + node.index)
    }

    fn address(&self, node: NodeId) -> NodeAddress {
        let layer = self.layers.partition_point(|layer| layer.first_id <= node.index()) - 1;
        NodeAddress { layer, index: node.index() - self.layers[layer].first_id }
    }

    /// Returns the board of `node`, in the orientation in which the node was first reached.
    fn board(&self, node: NodeAddress) -> Board {
        let GameSummary { rows, cols, .. } = self.summary;
        let nodes = &self.layers[node.layer];
        Board::from_fn(rows, cols, |position| {
            let (row, col) = nodes.orientations[node.index].source(position, rows, cols);
            Tile::from_rank(nodes.canonical_forms[node.index][row * cols + col])
        })
    }

    /// Returns the value of `state` and of each of its moves. `game_layer` is the state's layer in
    /// the solved game.
    fn rating(&self, game_layer: usize, state: &Board) -> Rating {
        if let Ok(Some(rating)) = self.solved.rate_in(game_layer, state) {
            return rating;
        }
        // The solver stores each tile in four bits, so it has no value for a board with a larger tile.
        // Such a board has either reached the goal or comes after the last move that the search looks
        // ahead, so its value is known without the solver.
        let rules = self.solved.rules();
        let may_move = self.summary.moves.left_after(game_layer as u32) > 0;
        let options = Move::ALL.map(|direction| {
            if may_move && rules.after(state, direction).is_some() { Some(1.0) } else { None }
        });
        let is_won = rules.is_at_limit(state);
        let value = f64::from(is_won || self.summary.goal == Goal::Survive);
        Rating { value, options, is_won }
    }

    /// Returns the value of the afterstate `board`, whose layer in the solved game is `game_layer`.
    fn afterstate_value(&self, game_layer: usize, board: &Board) -> f64 {
        let prepared = self.solved.prepared();
        if self.solved.rules().is_at_limit(board) {
            return 1.0;
        }
        let value = prepared
            .canonical_form(board)
            .and_then(|packed| self.solved.afterstate_value(game_layer, packed).ok()?);
        // The solver stores each tile in four bits, so it has no value for a board with a larger tile.
        // Such a tile can be made only by the player's last move, and all boards after the last move
        // have the same value.
        value.unwrap_or_else(|| prepared.last_value())
    }

    /// Returns each action that can follow `node`, with the board that the action produces.
    fn children(&self, node: NodeAddress) -> Vec<(Action, LayerBoard)> {
        let prepared = self.solved.prepared();
        let board = self.board(node);
        let mut children = Vec::new();
        if node.is_afterstate() {
            for (spawn, cell, board, probability) in prepared.outcomes(&board) {
                let action = Action::Spawn { tile: spawn.tile, cell: cell as u8, probability };
                children
                    .push((action, LayerBoard { layer: node.layer + 2 * spawn.step - 1, board }));
            }
            return children;
        }
        let rating = self.rating(node.game_layer(), &board);
        let best = rating.best_moves().next();
        for direction in Move::ALL {
            if rating.options[direction as usize].is_some()
                && let Some(after) = self.solved.rules().after(&board, direction)
            {
                let points = after.points() - board.points();
                let action = Action::Move { direction, is_best: best == Some(direction), points };
                children.push((action, LayerBoard { layer: node.layer + 1, board: after }));
            }
        }
        children
    }
}

impl NodeAddress {
    fn is_afterstate(self) -> bool {
        self.layer % 2 == 1
    }

    /// Returns the index of the node's layer in the solved game. The graph has twice as many layers,
    /// because it keeps states and afterstates in separate layers.
    fn game_layer(self) -> usize {
        self.layer / 2
    }
}

impl GrowingGraph for GameGraph {
    type Handle = NodeAddress;

    fn add_starts(&mut self) -> Result<Vec<NodeAddress>, Stop> {
        let mut added = Vec::new();
        for (_, opening) in self.openings() {
            added.extend(self.add(&opening)?);
        }
        Ok(added)
    }

    fn add_children(
        &mut self,
        parent: NodeAddress,
        follows: fn(Action) -> bool,
    ) -> Result<Vec<NodeAddress>, Stop> {
        let mut added = Vec::new();
        for (action, child) in self.children(parent) {
            if follows(action) {
                added.extend(self.add(&child)?);
            }
        }
        Ok(added)
    }

    /// The optimal path takes the best move in each state, and the likeliest new tile after it.
    fn add_optimal_path(&mut self, most_moves: usize) -> Result<Vec<NodeAddress>, Stop> {
        let mut path = Vec::new();
        let mut choices = self.openings();
        while path.len() / 2 < most_moves
            && let Some(next) = self.likeliest(choices)
        {
            self.add(&next)?;
            let node = self.find(&next).expect("the node has just been added");
            path.push(node);
            let children = self.children(node).into_iter();
            choices = children
                .filter(|(action, _)| action.is_in_optimal_play())
                .map(|(action, child)| (action.probability(), child))
                .collect();
        }
        Ok(path)
    }

    fn clear(&mut self) {
        self.layers.clear();
    }
}

impl LayeredGraph for GameGraph {
    fn node_count(&self) -> usize {
        self.layers.last().map_or(0, |last| last.first_id + last.canonical_forms.len())
    }

    fn layer(&self, node: NodeId) -> usize {
        self.address(node).layer
    }

    fn facts(&self, node: NodeId) -> NodeFacts {
        let node = self.address(node);
        let board = self.board(node);
        let value = if node.is_afterstate() {
            self.afterstate_value(node.game_layer(), &board)
        } else {
            self.rating(node.game_layer(), &board).value
        };
        let max_tile = board.max_tile();
        NodeFacts {
            place: self.solved.prepared().place(node.game_layer()),
            is_afterstate: node.is_afterstate(),
            max_tile,
            best_tile: max_tile,
            value,
            on_path: self.layers[node.layer].on_path[node.index],
            omitted: 0,
        }
    }

    fn transitions(&self, node: NodeId) -> Transitions {
        let transition = |(action, child): (Action, LayerBoard)| {
            let target = self.find(&child);
            let transform = target.and_then(|node| child.board.transform_to(&self.board(node)));
            Transition {
                action,
                target: target.map(|node| self.id(node)),
                transform: transform.unwrap_or(Transform::Identity),
            }
        };
        self.children(self.address(node)).into_iter().map(transition).collect()
    }

    fn board_reader(&self) -> BoardReader<'_> {
        Box::new(|node| self.board(self.address(node)))
    }

    fn starts(&self) -> Vec<NodeId> {
        self.starts.clone()
    }

    fn optimal_path(&self) -> &[NodeId] {
        &self.optimal_path
    }

    fn optimality(&self, node: NodeId) -> Optimality {
        let NodeAddress { layer, index } = self.address(node);
        if self.layers[layer].on_path[index] { Optimality::Optimal } else { Optimality::Suboptimal }
    }
}

impl fmt::Debug for GameGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameGraph").field("summary", &self.summary).finish_non_exhaustive()
    }
}
