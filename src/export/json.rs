//! Writes a graph as node-link JSON, the form that networkx and d3 load.

use std::io::{self, Write};

use super::options::GraphTable;
use super::records::Records;
use super::sink::Sink;
use super::value::Value;

/// Writes the graph, with `line_break` before each node and each edge. An empty `line_break` puts
/// the whole graph on one line.
pub(super) fn write(graph: &dyn Records, line_break: &str, out: &mut Sink) -> io::Result<()> {
    let is_multigraph = graph.is_multigraph();
    write!(out, r#"{{"directed":true,"multigraph":{is_multigraph},"graph":{}"#, graph.summary()?)?;
    for (name, table) in [("nodes", GraphTable::Nodes), ("edges", GraphTable::Edges)] {
        let mut prefixes = Vec::new();
        for (index, column) in graph.columns(table).iter().enumerate() {
            let opening = if index == 0 { format!(",{line_break}{{") } else { ",".to_owned() };
            prefixes.push(ValuePrefix::new(&format!(r#"{opening}"{}":"#, column.name)));
        }
        write!(out, ",{line_break}\"{name}\":[")?;
        // Every row is rendered with a comma in front, so `stream` is told to drop the first comma.
        out.stream(graph.node_count(), ",".len(), |ids, text| {
            graph.visit_rows(table, ids, &mut |row| push_object(&prefixes, row, text));
        })?;
        write!(out, "{line_break}]")?;
    }
    writeln!(out, "}}")
}

fn push_object(prefixes: &[ValuePrefix], row: &[Value], text: &mut Vec<u8>) {
    for (prefix, value) in prefixes.iter().zip(row) {
        if matches!(value, Value::Absent) {
            continue;
        }
        prefix.push_to(text);
        match value {
            Value::Word(_) => value.push_quoted(text),
            Value::Null => text.extend_from_slice(b"null"),
            _ => value.push_to(text),
        }
    }
    text.push(b'}');
}

/// The text before a value in a JSON object, such as `,"depth":`.
///
/// The text is padded to a fixed size. Copying a fixed number of bytes takes a few instructions,
/// while copying a variable number calls `memcpy`, which is slower for such short text.
struct ValuePrefix {
    padded: [u8; 32],
    /// The length of the text in bytes, without the padding.
    len: usize,
}

impl ValuePrefix {
    fn new(text: &str) -> Self {
        let mut padded = [0; _];
        padded[..text.len()].copy_from_slice(text.as_bytes());
        Self { padded, len: text.len() }
    }

    #[inline]
    fn push_to(&self, text: &mut Vec<u8>) {
        let end = text.len() + self.len;
        text.extend_from_slice(&self.padded);
        text.truncate(end);
    }
}
