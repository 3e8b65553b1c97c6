//! Node-link JSON.

use std::io::{self, Write};

use super::options::Table;
use super::out::Out;
use super::records::Records;
use super::value::Value;

/// The text before a value. Copying it at a fixed length saves a call, which would take longer.
struct Key {
    /// The longest name of a column takes less than half of this.
    padded: [u8; 32],
    len: usize,
}

impl Key {
    fn new(text: String) -> Self {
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

/// `line_break` comes before each row, and may be empty.
pub(super) fn write(graph: &Records, line_break: &str, out: &mut Out) -> io::Result<()> {
    write!(out, r#"{{"directed":true,"multigraph":true,"graph":"#)?;
    serde_json::to_writer(&mut *out, &graph.summary())?;
    for (name, table) in [("nodes", Table::Nodes), ("edges", Table::Edges)] {
        let opening = |place| if place == 0 { format!(",{line_break}{{") } else { ",".to_owned() };
        let columns = graph.columns(table).into_iter().enumerate();
        let keys: Vec<_> = columns
            .map(|(place, column)| Key::new(format!(r#"{}"{}":"#, opening(place), column.name())))
            .collect();
        write!(out, ",{line_break}\"{name}\":[")?;
        out.stream(graph.node_count(), ",".len(), |nodes, text| {
            graph.rows(table, nodes, |row| {
                for (key, value) in
                    keys.iter().zip(row).filter(|(_, value)| !matches!(value, Value::Absent))
                {
                    key.push_to(text);
                    value.push_quoted_if(matches!(value, Value::Word(_)), text);
                }
                text.push(b'}');
            });
        })?;
        write!(out, "{line_break}]")?;
    }
    writeln!(out, "}}")
}
