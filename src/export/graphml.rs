//! GraphML. It has no arrays, so each one is written as a string of JSON.

use std::io::{self, Write};

use petgraph::visit::{EdgeRef, IntoNodeReferences};
use serde::Serialize;
use serde_json::Value;

use super::Out;
use crate::SCHEMA;
use crate::graph::StateGraph;

/// The type of each attribute, by element. Names and values are those of the JSON.
const ATTRIBUTES: [(&str, &[(&str, &str)]); 3] = [
    (
        "graph",
        &[
            ("schema", "int"),
            ("rows", "int"),
            ("cols", "int"),
            ("moves", "long"),
            ("symmetry", "string"),
            ("dedup", "string"),
            ("view", "string"),
            ("complete", "boolean"),
            ("stopped", "string"),
            ("total_states", "long"),
            ("states_per_depth", "string"),
            ("max_tile", "long"),
            ("path", "string"),
            ("path_nodes", "string"),
        ],
    ),
    (
        "node",
        &[
            ("depth", "int"),
            ("board", "string"),
            ("max_tile", "long"),
            ("best_tile", "long"),
            ("on_path", "boolean"),
            ("omitted_moves", "int"),
        ],
    ),
    ("edge", &[("move", "string"), ("transform", "string"), ("on_path", "boolean")]),
];

pub(super) fn write(graph: &StateGraph, out: &mut Out) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    for (element, attributes) in ATTRIBUTES {
        for (name, kind) in attributes {
            writeln!(
                out,
                r#"<key id="{element}_{name}" for="{element}" attr.name="{name}" attr.type="{kind}"/>"#
            )?;
        }
    }
    writeln!(out, r#"<graph edgedefault="directed">"#)?;
    write!(out, r#"<data key="graph_schema">{SCHEMA}</data>"#)?;
    write_data(out, "graph", graph.summary())?;
    writeln!(out)?;
    for (id, state) in graph.dag().node_references() {
        write!(out, r#"<node id="{}">"#, id.index())?;
        write_data(out, "node", state)?;
        writeln!(out, "</node>")?;
    }
    for edge in graph.dag().edge_references() {
        let (id, source, target) =
            (edge.id().index(), edge.source().index(), edge.target().index());
        write!(out, r#"<edge id="e{id}" source="{source}" target="{target}">"#)?;
        write_data(out, "edge", edge.weight())?;
        writeln!(out, "</edge>")?;
    }
    writeln!(out, "</graph>\n</graphml>")
}

fn write_data(out: &mut Out, element: &str, fields: &impl Serialize) -> io::Result<()> {
    for (name, value) in serde_json::to_value(fields)?.as_object().into_iter().flatten() {
        match value {
            Value::Null => {}
            Value::String(text) => write!(out, r#"<data key="{element}_{name}">{text}</data>"#)?,
            other => write!(out, r#"<data key="{element}_{name}">{other}</data>"#)?,
        }
    }
    Ok(())
}
