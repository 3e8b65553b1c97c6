//! A graph as two tables, which is all that JSON, GraphML and CSV know of it.

use std::ops::Range;

use serde::Serialize;

use super::drawn::{Drawn, Of};
use super::options::Table;
use super::value::Value;
use crate::board::Board;
use crate::graph::Step;
use crate::schema::SCHEMA;

/// A column of the nodes or of the edges.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Column {
    Id,
    Kind,
    Depth,
    Sum,
    Path,
    Board,
    MaxTile,
    BestTile,
    Value,
    OnPath,
    OmittedMoves,
    Source,
    Target,
    Move,
    Transform,
    Tile,
    Cell,
    Probability,
}

impl Column {
    /// Its name, and the type that GraphML gives it.
    const fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::Id => ("id", "long"),
            Self::Kind => ("kind", "string"),
            Self::Depth => ("depth", "int"),
            Self::Sum => ("sum", "long"),
            Self::Path => ("path", "string"),
            Self::Board => ("board", "string"),
            Self::MaxTile => ("max_tile", "long"),
            Self::BestTile => ("best_tile", "long"),
            Self::Value => ("value", "double"),
            Self::OnPath => ("on_path", "boolean"),
            Self::OmittedMoves => ("omitted_moves", "int"),
            Self::Source => ("source", "long"),
            Self::Target => ("target", "long"),
            Self::Move => ("move", "string"),
            Self::Transform => ("transform", "string"),
            Self::Tile => ("tile", "long"),
            Self::Cell => ("cell", "string"),
            Self::Probability => ("probability", "double"),
        }
    }

    pub(super) const fn name(self) -> &'static str {
        self.description().0
    }
}

pub(super) struct Records<'g> {
    pub(super) graph: &'g Drawn<'g>,
    /// Whether a state's row has its board, and whether its first path.
    pub(super) boards: bool,
    pub(super) paths: bool,
}

impl Records<'_> {
    /// What is known of the graph as a whole.
    pub(super) fn summary(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Versioned<'g> {
            schema: u32,
            #[serde(flatten)]
            summary: &'g Of<'g>,
            #[serde(skip_serializing_if = "Option::is_none")]
            start: Option<Board>,
        }
        let start = (!self.boards).then(|| self.graph.part.start());
        Versioned { schema: SCHEMA, summary: &self.graph.of, start }
    }

    pub(super) fn node_count(&self) -> usize {
        self.graph.part.node_count()
    }

    /// Nodes begin with `id`, and edges with `source` and `target`.
    pub(super) fn columns(&self, table: Table) -> Vec<Column> {
        use Column::*;
        let mut columns = match (&self.graph.of, table) {
            (Of::Puzzle { .. }, Table::Nodes) => {
                vec![Id, Depth, Path, Board, MaxTile, BestTile, OnPath, OmittedMoves]
            }
            (Of::Puzzle { .. }, Table::Edges) => vec![Source, Target, Move, Transform, OnPath],
            (Of::Game(_), Table::Nodes) if self.graph.part.facts(0).place.name() == "sum" => {
                vec![Id, Kind, Sum, Board, Value, OnPath]
            }
            (Of::Game(_), Table::Nodes) => vec![Id, Kind, Depth, Board, Value, OnPath],
            (Of::Game(_), Table::Edges) => {
                vec![Source, Target, Transform, Move, OnPath, Tile, Cell, Probability]
            }
        };
        columns
            .retain(|&column| (column != Path || self.paths) && (column != Board || self.boards));
        columns
    }

    pub(super) fn graphml_type(&self, column: Column) -> &'static str {
        let is_game = matches!(self.graph.of, Of::Game(_));
        if is_game && column == Column::Depth { "long" } else { column.description().1 }
    }

    /// Tells `visit` of these nodes, or of the edges from them, with a value for each column.
    pub(super) fn rows(&self, table: Table, ids: Range<usize>, visit: impl FnMut(&[Value])) {
        match table {
            Table::Nodes => self.nodes(ids, visit),
            Table::Edges => self.edges(ids, visit),
        }
    }

    fn nodes(&self, ids: Range<usize>, mut visit: impl FnMut(&[Value])) {
        let columns = self.columns(Table::Nodes);
        let part = &self.graph.part;
        let mut boards = part.boards(if self.boards { ids.clone() } else { 0..0 });
        for id in ids {
            let facts = part.facts(id);
            let board = boards.next();
            let path = match &self.graph.of {
                Of::Puzzle { selection, .. } if self.paths => selection.first_path(id).to_string(),
                _ => String::new(),
            };
            let mut row = [Value::Absent; MOST_COLUMNS];
            for (value, column) in row.iter_mut().zip(&columns) {
                *value = match column {
                    Column::Id => Value::Count(id as u64),
                    Column::Kind => {
                        Value::Word(if facts.is_chance { "afterstate" } else { "state" })
                    }
                    Column::Depth | Column::Sum => Value::Count(facts.place.number()),
                    Column::Path => Value::Word(&path),
                    Column::Board => board.as_ref().map_or(Value::Absent, Value::Board),
                    Column::MaxTile => Value::Count(facts.max_tile.value()),
                    Column::BestTile => Value::Count(facts.best_tile.value()),
                    Column::Value => Value::Real(facts.value),
                    Column::OnPath => Value::Flag(facts.on_path),
                    Column::OmittedMoves => Value::Count(facts.omitted.into()),
                    _ => Value::Absent,
                };
            }
            visit(&row[..columns.len()]);
        }
    }

    fn edges(&self, ids: Range<usize>, mut visit: impl FnMut(&[Value])) {
        let columns = self.columns(Table::Edges);
        let cols = self.graph.shape().1;
        for edge in self.graph.part.edges_from(ids) {
            let mut row = [Value::Absent; MOST_COLUMNS];
            for (value, column) in row.iter_mut().zip(&columns) {
                *value = match (column, edge.step) {
                    (Column::Source, _) => Value::Count(edge.source as u64),
                    (Column::Target, _) => Value::Count(edge.target as u64),
                    (Column::Transform, _) => Value::Word(edge.transform.name()),
                    (Column::Move, Step::Move { direction, .. }) => Value::Word(direction.letter()),
                    (Column::OnPath, Step::Move { is_best, .. }) => Value::Flag(is_best),
                    (Column::Tile, Step::Spawn { tile, .. }) => Value::Count(tile.value()),
                    (Column::Cell, Step::Spawn { cell, .. }) => {
                        Value::Cell((usize::from(cell) / cols, usize::from(cell) % cols))
                    }
                    (Column::Probability, Step::Spawn { probability, .. }) => {
                        Value::Real(probability)
                    }
                    _ => Value::Absent,
                };
            }
            visit(&row[..columns.len()]);
        }
    }
}

/// No table has more.
const MOST_COLUMNS: usize = 8;
