//! Answers the page's questions about the puzzle, in which no new tile appears after a move.

use serde::Deserialize;
use serde_json::{Value, json};
use slidegraph::export::{Export, Format, Nodes};
use slidegraph::generate::{Demand, DemandError, Family, Generator};
use slidegraph::{Board, Dedup, Depth, Search, Stop, Symmetry};

use crate::limits::limits;
use crate::refusal::Refusal;

/// The board and the settings that define one graph of states.
#[derive(Deserialize)]
pub struct GraphQuestion {
    board: Board,
    moves: Depth,
    symmetry: Symmetry,
    dedup: Dedup,
}

/// A request to write a graph of states as a file, with the options for that file.
#[derive(Deserialize)]
pub struct ExportQuestion {
    #[serde(flatten)]
    graph: GraphQuestion,
    format: Format,
    nodes: Option<Nodes>,
    max_nodes: Option<usize>,
}

impl GraphQuestion {
    fn search(&self) -> Result<Search, Refusal> {
        if self.moves == Depth::All && self.dedup == Dedup::None {
            return Err(Refusal::new("endless_tree"));
        }
        Ok(Search::new()
            .moves(self.moves)
            .symmetry(self.symmetry)
            .dedup(self.dedup)
            .limits(limits()))
    }
}

/// Makes a random board. If `needs` is given, the function searches for a board whose optimal path has
/// that many moves. If it finds none, it returns the board with the longest optimal path that it found.
pub fn random(rows: usize, cols: usize, seed: u64, needs: Option<u32>) -> Result<Value, Refusal> {
    let mut generator = Generator::new(seed);
    let Some(moves) = needs else {
        return Ok(json!(generator.rectangle(Family::Mixed, rows, cols).map_err(Refusal::bug)?));
    };
    match Demand::new(moves, rows, cols).limits(limits()).find(&mut generator) {
        Ok(board) | Err(DemandError::NotFound { best: Some(board), .. }) => Ok(json!(board)),
        Err(DemandError::NotFound { stopped: Some(stop), .. }) => Err(stop.into()),
        Err(error) => Err(Refusal::bug(error)),
    }
}

/// Solves the puzzle. `posted` holds the answers that the user pasted with the board. If the search
/// finishes, the JSON also has `verdicts`, which says whether each of those answers is wrong. If the
/// search finishes with an empty path, `standstill` says why no move makes a larger tile.
pub fn solve(board: &Board, moves: Depth, posted: &[u64]) -> Value {
    let search = Search::new().moves(moves).limits(limits());
    let solution = search.solve(board);
    let mut answer = json!({ "solution": solution, "marks": solution.replay.sources() });
    if solution.stopped.is_none() {
        let verdict = |&posted: &u64| {
            let dispute = search.dispute(board, posted, solution.replay.max_tile());
            json!({ "posted": posted, "dispute": dispute })
        };
        answer["verdicts"] = posted.iter().map(verdict).collect();
        if solution.replay.path().is_empty() {
            answer["standstill"] = json!(search.standstill(board));
        }
    }
    answer
}

pub fn count(graph: &GraphQuestion) -> Result<Value, Refusal> {
    Ok(json!(graph.search()?.stats(&graph.board)))
}

/// Writes a graph of states as a file. If a limit ends the search early, the HTML viewer shows the
/// depths that were finished. Every other format is a download, and an incomplete one is refused.
pub fn export(question: &ExportQuestion) -> Result<Vec<u8>, Refusal> {
    let mut export = Export::new(question.format).limits(limits());
    if let Some(nodes) = question.nodes {
        export = export.nodes(nodes);
    }
    if let Some(count) = question.max_nodes {
        export = export.max_nodes(count);
    }
    let space = export.explore(&question.graph.search()?, &question.graph.board);
    if let Some(stop) = space.summary().stopped
        && question.format != Format::Html
    {
        return Err(stop.into());
    }
    export.to_bytes(&space).map_err(|error| match Stop::inside(&error) {
        Some(stop) => stop.into(),
        None => Refusal::bug(error),
    })
}
