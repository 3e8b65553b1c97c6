//! A graph of states that this library exported as JSON. The form reads the graph's start board and
//! its search options, so that the same graph can be made again.
//!
//! ```text
//! {"directed":true,"multigraph":true,
//!  "graph":{"schema":1,"moves":2,"symmetry":"full","dedup":"depth"},
//!  "nodes":[{"id":0,"board":[[2,2],[4,0]]}],"edges":[]}
//! ```

use std::fmt;

use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::board::Board;
use crate::input::board_list::BoardList;
use crate::input::entry::StoredOptions;
use crate::input::error_kind::SyntaxErrorKind;
use crate::input::fault::{Halt, Parsed, fail};
use crate::input::lines::LineCursor;
use crate::schema::SCHEMA;
use crate::space::{Dedup, Depth, Symmetry};

/// The parts of an exported graph that this form needs.
#[derive(Deserialize)]
struct GraphFile {
    graph: GraphAttributes,
    #[serde(rename = "nodes", deserialize_with = "first_node")]
    first_node: Option<StartNode>,
}

#[derive(Deserialize)]
struct GraphAttributes {
    schema: u32,
    moves: Depth,
    symmetry: Symmetry,
    dedup: Option<Dedup>,
    /// The start board. A graph has this key only if its nodes have paths in place of boards.
    start: Option<Board>,
    /// Only a graph of the real game has a goal.
    goal: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct StartNode {
    id: usize,
    board: Option<Board>,
}

/// Returns whether the text at `cursor` starts as an exported graph does.
pub(super) fn starts_here(cursor: LineCursor) -> bool {
    let after_brace = cursor.rest.trim_ascii_start().strip_prefix('{');
    after_brace.is_some_and(|rest| rest.trim_ascii_start().starts_with("\"directed\""))
}

/// Adds the start board of the graph at `cursor`. Returns the position after the graph.
pub(super) fn read<'t>(
    mut cursor: LineCursor<'t>,
    boards: &mut BoardList<'t>,
) -> Parsed<'t, LineCursor<'t>> {
    let text = cursor.rest.trim_ascii_start();
    let brace = &text[..1];
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<GraphFile>();
    let contents = match values.next() {
        Some(Ok(file)) => start_and_options(file, boards),
        Some(Err(error)) if error.is_eof() && cursor.is_cut => return Err(Halt::OutOfMemory),
        Some(Err(error)) => Err(error.to_string()),
        None => Err("the file is empty".to_owned()),
    };
    let (board, options) = match contents {
        Ok(contents) => contents,
        Err(reason) => return fail(brace, SyntaxErrorKind::BadGraph { reason }),
    };
    boards.push_board(board, brace, cursor.line)?;
    boards.stored = Some((options, brace));

    let after_graph = &text[values.byte_offset()..];
    let mut last_line = cursor.line;
    while cursor.rest.len() > after_graph.len() {
        last_line = cursor.line;
        cursor.next_text()?;
    }
    Ok(cursor.moved_to(after_graph, last_line))
}

/// Returns the start board and the options in `file`, or the reason why they cannot be used.
fn start_and_options(
    file: GraphFile,
    boards: &BoardList,
) -> Result<(Board, StoredOptions), String> {
    let GraphAttributes { schema, moves, symmetry, dedup, start, goal } = file.graph;
    if schema != SCHEMA {
        return Err(format!("this version of slidegraph does not know schema {schema}"));
    }
    if goal.is_some() {
        return Err("it is a graph of the real game; give the start board instead".to_owned());
    }
    let dedup = dedup.ok_or("the key `dedup` is missing")?;
    if matches!(moves, Depth::Moves(count) if count > Depth::MAX_PARSED) {
        return Err(format!("it has more than {} moves", Depth::MAX_PARSED));
    }
    let board = match (start, file.first_node) {
        (Some(board), _) | (None, Some(StartNode { id: 0, board: Some(board) })) => board,
        _ => return Err("its first node is not the start board".to_owned()),
    };
    if board.max_tile() > boards.options.largest_tile {
        return Err("its start board has a tile above 2^40".to_owned());
    }
    Ok((board, StoredOptions { moves, symmetry, dedup }))
}

/// Fails if the text has a graph and also another board. The graph's options would change the
/// answer for the other board.
pub(super) fn check_is_alone<'t>(boards: &BoardList<'t>) -> Parsed<'t, ()> {
    match boards.stored {
        Some((_, brace)) if boards.len() > 1 => fail(brace, not_alone()),
        _ => Ok(()),
    }
}

/// Returns the kind of error for a graph that shares its text with other data.
pub(super) fn not_alone() -> SyntaxErrorKind {
    let reason = "a graph must be in a file of its own, as it was exported".to_owned();
    SyntaxErrorKind::BadGraph { reason }
}

/// Deserialises the first node of a list and skips the other nodes, which may be millions.
fn first_node<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<StartNode>, D::Error> {
    struct FirstNodeVisitor;

    impl<'de> Visitor<'de> for FirstNodeVisitor {
        type Value = Option<StartNode>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list of nodes")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut nodes: A) -> Result<Self::Value, A::Error> {
            let first = nodes.next_element()?;
            while nodes.next_element::<IgnoredAny>()?.is_some() {}
            Ok(first)
        }
    }
    deserializer.deserialize_seq(FirstNodeVisitor)
}
