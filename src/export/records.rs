//! A graph as a table of nodes and a table of edges. JSON, GraphML and CSV are written from these.

use std::ops::Range;

use serde::Serialize;

use super::options::GraphTable;
use super::value::Value;
use crate::schema::SCHEMA;

/// A graph that can list its nodes and its edges as rows of values.
pub trait Records: Sync {
    /// Returns the settings and the results of the whole graph, as the text of a JSON object.
    fn summary(&self) -> serde_json::Result<String>;

    /// Returns false if a limit ended the search that made the graph.
    fn is_complete(&self) -> bool;

    /// Returns true if this kind of graph can have several edges between the same two nodes.
    fn is_multigraph(&self) -> bool;

    fn node_count(&self) -> usize;

    /// Returns the columns of `table`. The first column of the nodes is `id`, and the first two
    /// columns of the edges are `source` and `target`.
    fn columns(&self, table: GraphTable) -> Vec<Column>;

    /// Calls `visit` once for each of the nodes `ids`, and passes the node's row of values.
    fn visit_nodes(&self, ids: Range<usize>, visit: &mut dyn FnMut(&[Value]));

    /// Calls `visit` once for each edge that belongs to the nodes `ids`, and passes the edge's row of
    /// values. Every edge belongs to exactly one node, so threads can write separate ranges of nodes.
    fn visit_edges(&self, ids: Range<usize>, visit: &mut dyn FnMut(&[Value]));

    /// Calls `visit` with the rows of `table` that belong to the nodes `ids`.
    fn visit_rows(&self, table: GraphTable, ids: Range<usize>, visit: &mut dyn FnMut(&[Value])) {
        match table {
            GraphTable::Nodes => self.visit_nodes(ids, visit),
            GraphTable::Edges => self.visit_edges(ids, visit),
        }
    }
}

/// One column of the table of nodes or of the table of edges.
#[derive(Clone, Copy)]
pub struct Column {
    pub(super) name: &'static str,
    /// The type that a GraphML file declares for the column.
    pub(super) graphml_type: &'static str,
}

/// Each function makes a column of the GraphML type that the function is named after.
impl Column {
    pub(super) fn int(name: &'static str) -> Self {
        Self { name, graphml_type: "int" }
    }

    pub(super) fn long(name: &'static str) -> Self {
        Self { name, graphml_type: "long" }
    }

    pub(super) fn double(name: &'static str) -> Self {
        Self { name, graphml_type: "double" }
    }

    pub(super) fn boolean(name: &'static str) -> Self {
        Self { name, graphml_type: "boolean" }
    }

    pub(super) fn string(name: &'static str) -> Self {
        Self { name, graphml_type: "string" }
    }
}

/// Returns `summary` as a JSON object whose first key is the version of the schema.
pub(super) fn versioned_json(summary: &impl Serialize) -> serde_json::Result<String> {
    #[derive(Serialize)]
    struct Versioned<T> {
        schema: u32,
        #[serde(flatten)]
        summary: T,
    }
    serde_json::to_string(&Versioned { schema: SCHEMA, summary })
}
