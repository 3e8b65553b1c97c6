//! GraphML. It has no arrays, so each one is written as a string of JSON.

use std::io::{self, Write};

use serde_json::Value as Json;

use super::options::Table;
use super::out::Out;
use super::records::Records;
use super::value::Value;

pub(super) fn write(graph: &Records, out: &mut Out) -> io::Result<()> {
    let summary = serde_json::to_value(graph.summary())?;
    let summary =
        || summary.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let described = |table| -> Vec<_> {
        graph
            .columns(table)
            .into_iter()
            .map(|column| (column.name(), graph.graphml_type(column)))
            .collect()
    };
    let nodes = described(Table::Nodes);
    let edges = described(Table::Edges);

    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    let keys = summary()
        .map(|(name, value)| ("graph", name.as_str(), type_of(value)))
        .chain(nodes[1..].iter().map(|&(name, kind)| ("node", name, kind)))
        .chain(edges[2..].iter().map(|&(name, kind)| ("edge", name, kind)));
    for (element, name, kind) in keys {
        writeln!(
            out,
            r#"<key id="{element}_{name}" for="{element}" attr.name="{name}" attr.type="{kind}"/>"#
        )?;
    }
    writeln!(out, r#"<graph edgedefault="directed">"#)?;
    for (name, value) in summary() {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        writeln!(out, r#"<data key="graph_{name}">{text}</data>"#)?;
    }
    for (element, table, columns, attributes) in
        [("node", Table::Nodes, nodes, 1), ("edge", Table::Edges, edges, 2)]
    {
        let push = |text: &mut Vec<u8>, words: &[&str]| {
            words.iter().for_each(|word| text.extend_from_slice(word.as_bytes()))
        };
        out.stream(graph.node_count(), 0, |ids, text| {
            graph.rows(table, ids, |row| {
                let mut fields = columns.iter().zip(row);
                push(text, &["<", element]);
                for ((name, _), value) in fields.by_ref().take(attributes) {
                    push(text, &[" ", name, "="]);
                    value.push_quoted_if(true, text);
                }
                push(text, &[">"]);
                for ((name, _), value) in
                    fields.filter(|(_, value)| !matches!(value, Value::Absent))
                {
                    push(text, &["<data key=\"", element, "_", name, "\">"]);
                    value.push_to(text);
                    push(text, &["</data>"]);
                }
                push(text, &["</", element, ">\n"]);
            });
        })?;
    }
    writeln!(out, "</graph>\n</graphml>")
}

fn type_of(value: &Json) -> &'static str {
    match value {
        Json::Bool(_) => "boolean",
        Json::Number(number) if number.is_f64() => "double",
        Json::Number(_) => "long",
        _ => "string",
    }
}
