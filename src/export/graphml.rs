//! Writes a graph as GraphML. GraphML has no arrays, so an array is written as a string of JSON.

use std::io::{self, Write};

use serde_json::{Map, Value as Json};

use super::options::GraphTable;
use super::records::{Column, Records};
use super::sink::Sink;
use super::value::Value;

/// For each table: its XML element, and how many of its first columns are attributes of that
/// element. The other columns become `<data>` elements.
const ELEMENTS: [(GraphTable, &str, usize); 2] =
    [(GraphTable::Nodes, "node", 1), (GraphTable::Edges, "edge", 2)];

pub(super) fn write(graph: &dyn Records, out: &mut Sink) -> io::Result<()> {
    let mut summary: Map<String, Json> = serde_json::from_str(&graph.summary()?)?;
    summary.retain(|_, value| !value.is_null());

    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    for (name, value) in &summary {
        declare_key("graph", name, graphml_type(value), out)?;
    }
    for (table, element, attribute_count) in ELEMENTS {
        for column in &graph.columns(table)[attribute_count..] {
            declare_key(element, column.name, column.graphml_type, out)?;
        }
    }
    writeln!(out, r#"<graph edgedefault="directed">"#)?;
    for (name, value) in &summary {
        let text = if let Json::String(text) = value { text.clone() } else { value.to_string() };
        writeln!(out, r#"<data key="graph_{name}">{text}</data>"#)?;
    }
    for (table, element, attribute_count) in ELEMENTS {
        let columns = graph.columns(table);
        out.stream(graph.node_count(), 0, |ids, text| {
            graph.visit_rows(table, ids, &mut |row| {
                push_element(element, attribute_count, &columns, row, text);
            });
        })?;
    }
    writeln!(out, "</graph>\n</graphml>")
}

fn declare_key(element: &str, name: &str, graphml_type: &str, out: &mut Sink) -> io::Result<()> {
    writeln!(
        out,
        r#"<key id="{element}_{name}" for="{element}" attr.name="{name}" attr.type="{graphml_type}"/>"#
    )
}

/// Appends one `<node>` or `<edge>` element. The first `attribute_count` values become attributes.
fn push_element(
    element: &str,
    attribute_count: usize,
    columns: &[Column],
    row: &[Value],
    text: &mut Vec<u8>,
) {
    let mut fields = columns.iter().zip(row);
    push_all(text, ["<", element]);
    for (column, value) in fields.by_ref().take(attribute_count) {
        push_all(text, [" ", column.name, "="]);
        value.push_quoted(text);
    }
    text.push(b'>');
    for (column, value) in fields {
        if !matches!(value, Value::Absent | Value::Null) {
            push_all(text, ["<data key=\"", element, "_", column.name, "\">"]);
            value.push_to(text);
            push_all(text, ["</data>"]);
        }
    }
    push_all(text, ["</", element, ">\n"]);
}

#[inline]
fn push_all<const N: usize>(text: &mut Vec<u8>, parts: [&str; N]) {
    for part in parts {
        text.extend_from_slice(part.as_bytes());
    }
}

fn graphml_type(value: &Json) -> &'static str {
    match value {
        Json::Bool(_) => "boolean",
        Json::Number(number) if number.is_f64() => "double",
        Json::Number(_) => "long",
        _ => "string",
    }
}
