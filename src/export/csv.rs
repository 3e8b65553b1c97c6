//! One table as CSV.

use std::io::{self, Write};

use super::records::{Records, Value};
use super::{Out, Table};

pub(super) fn write(graph: &impl Records, table: Table, out: &mut Out) -> io::Result<()> {
    // A table has nowhere else to say that it is incomplete.
    let is_complete = serde_json::to_value(graph.summary())?["complete"] == true;
    let (last_name, last_value) = if is_complete { ("", "\n") } else { (",complete", ",false\n") };
    let names: Vec<_> = graph.columns(table).into_iter().map(|(name, _)| name).collect();
    writeln!(out, "{}{last_name}", names.join(","))?;
    out.stream(graph.node_count(), 0, |nodes, text| {
        graph.rows(table, nodes, |row| {
            for value in row {
                value.push_quoted_if(matches!(value, Value::Board(_) | Value::Cell(_)), text);
                text.push(b',');
            }
            text.pop();
            text.extend_from_slice(last_value.as_bytes());
        });
    })
}
