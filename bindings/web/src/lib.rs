//! The playground's engine: a question in JSON goes in, and the library's answer comes out.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use slidegraph::export::{Export, Format, TileColors};
use slidegraph::game::{Adviser, Game, GameError, Goal, Player, Start};
use slidegraph::generate::{Demand, DemandError, Family, Generator};
use slidegraph::input::{Cells, ReadError, Reader};
use slidegraph::{Board, Dedup, Depth, MovePath, Progress, Search, Stop, Symmetry, Tile};
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone's browser ends a tab that takes much more.
const MEMORY: u64 = 400 << 20;

/// What an adviser was made for.
type Rules = (Depth, Goal, Duration);

thread_local! {
    /// That of the question in hand.
    static TIME_LIMIT: Cell<Duration> = const { Cell::new(Duration::MAX) };
    /// It keeps a whole game solved from one move to the next.
    static ADVISER: RefCell<Option<(Rules, Adviser)>> = const { RefCell::new(None) };
}

#[wasm_bindgen]
extern "C" {
    /// Tells the worker how far the work has come.
    fn tick(stage: &str, place: Option<f64>, done: f64);
}

fn report(progress: &Progress) {
    let place = progress.place.map(|place| place.number() as f64);
    tick(json!(progress.stage).as_str().unwrap_or_default(), place, progress.done as f64);
}

/// Gives any work of the library's the page's limits.
macro_rules! limited {
    ($work:expr) => {
        $work.threads(1).memory(MEMORY).time_limit(TIME_LIMIT.get()).on_progress(report)
    };
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    Palette,
    Read {
        text: String,
        cells: Cells,
        size: Option<(usize, usize)>,
    },
    Random {
        rows: usize,
        cols: usize,
        seed: u64,
        needs: Option<u32>,
    },
    Solve {
        board: Board,
        moves: Depth,
        posted: Option<u64>,
    },
    Count(Puzzle),
    Export {
        #[serde(flatten)]
        puzzle: Puzzle,
        format: Format,
        max_nodes: Option<usize>,
    },
    Odds {
        board: Board,
        moves: Depth,
        goal: String,
    },
    NewGame {
        rows: usize,
        cols: usize,
        seed: u64,
    },
    Play {
        board: Board,
        path: MovePath,
        seed: u64,
    },
}

#[derive(Deserialize)]
struct Puzzle {
    board: Board,
    moves: Depth,
    symmetry: Symmetry,
    dedup: Dedup,
}

impl Puzzle {
    fn search(&self) -> Search {
        limited!(Search::new().moves(self.moves).symmetry(self.symmetry).dedup(self.dedup))
    }
}

/// Why there is no answer.
#[derive(Default, Serialize)]
struct Refusal {
    message: String,
    /// The place in the text that was read.
    line: Option<usize>,
    excerpt: Option<String>,
    /// The option that would mend it, and the values to choose from.
    option: Option<&'static str>,
    values: Vec<String>,
    stopped: Option<Stop>,
}

impl Refusal {
    fn of(error: impl ToString) -> Self {
        Self { message: error.to_string(), ..Self::default() }
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        let ReadError::Syntax(error) = error else { return Self::of(error) };
        Self {
            line: Some(error.line),
            excerpt: Some(error.excerpt),
            option: error.remedy.as_ref().map(|remedy| remedy.option),
            values: error.remedy.map(|remedy| remedy.values).unwrap_or_default(),
            ..Self::of(error.message)
        }
    }
}

impl From<GameError> for Refusal {
    fn from(error: GameError) -> Self {
        let stopped = match error {
            GameError::Stopped(stop) => Some(stop),
            GameError::OutOfReach { .. } => Some(Stop::Memory),
            _ => None,
        };
        Self { stopped, ..Self::of(error) }
    }
}

/// The answer's JSON, or the bytes of an export. Work that is `hurried` gives what it has after a second.
///
/// # Errors
/// The JSON of a refusal.
#[wasm_bindgen]
pub fn ask(question: &str, hurried: bool) -> Result<Vec<u8>, String> {
    TIME_LIMIT.set(if hurried { Duration::from_secs(1) } else { Duration::MAX });
    let answer = serde_json::from_str(question).map_err(Refusal::of).and_then(answer);
    answer.map_err(|refusal| json!(refusal).to_string())
}

fn answer(question: Question) -> Result<Vec<u8>, Refusal> {
    let answer = match question {
        Question::Palette => palette(),
        Question::Read { text, cells, size } => {
            let mut reader = Reader::new().cells(cells);
            if let Some((rows, cols)) = size {
                reader = reader.size(rows, cols);
            }
            json!(reader.parse(&text)?.entries)
        }
        Question::Random { rows, cols, seed, needs } => json!(random(rows, cols, seed, needs)?),
        Question::Solve { board, moves, posted } => solve(&board, moves, posted),
        Question::Count(puzzle) => json!(puzzle.search().stats(&puzzle.board)),
        Question::Export { puzzle, format, max_nodes } => {
            return export(&puzzle, format, max_nodes);
        }
        Question::Odds { board, moves, goal } => {
            odds(board, moves, goal.parse().map_err(Refusal::of)?)?
        }
        Question::NewGame { rows, cols, seed } => json!(Game::new().play(
            &Start::New { rows, cols },
            &Player::Moves(MovePath::default()),
            seed
        )?),
        Question::Play { board, path, seed } => {
            json!(Game::new().play(&board.into(), &Player::Moves(path), seed)?)
        }
    };
    Ok(answer.to_string().into_bytes())
}

/// The colours of each tile, by its value.
fn palette() -> Value {
    let values = std::iter::once(0).chain((0..u64::BITS).map(|exponent| 1 << exponent));
    let colors = |tile: Tile| {
        let TileColors { fill, ink, .. } = TileColors::of(tile);
        (tile.to_string(), json!({ "background": fill.to_string(), "color": ink.to_string() }))
    };
    Value::Object(values.map_while(|value| Tile::new(value).ok()).map(colors).collect())
}

/// If no board that `needs` its moves is found, it is the best that was.
fn random(rows: usize, cols: usize, seed: u64, needs: Option<u32>) -> Result<Board, Refusal> {
    let mut generator = Generator::new(seed);
    let Some(moves) = needs else {
        return generator.rectangle(Family::Mixed, rows, cols).map_err(Refusal::of);
    };
    match limited!(Demand::new(moves, rows, cols)).find(&mut generator) {
        Ok(board) | Err(DemandError::NotFound { best: Some(board), .. }) => Ok(board),
        Err(error) => Err(Refusal::of(error)),
    }
}

fn solve(board: &Board, moves: Depth, posted: Option<u64>) -> Value {
    let search = limited!(Search::new().moves(moves));
    let solution = search.solve(board);
    let is_proven = solution.stopped.is_none();
    let dispute = posted
        .filter(|_| is_proven)
        .and_then(|posted| search.dispute(board, posted, solution.replay.max_tile()));
    let standstill =
        (is_proven && solution.replay.path().is_empty()).then(|| search.standstill(board));
    json!({ "solution": solution, "marks": solution.replay.sources(), "dispute": dispute, "standstill": standstill })
}

fn export(puzzle: &Puzzle, format: Format, max_nodes: Option<usize>) -> Result<Vec<u8>, Refusal> {
    let mut export = limited!(Export::new(format));
    if let Some(count) = max_nodes {
        export = export.max_nodes(count);
    }
    let space = export.explore(&puzzle.search(), &puzzle.board);
    export
        .to_bytes(&space)
        .map_err(|error| Refusal { stopped: Stop::inside(&error), ..Refusal::of(error) })
}

fn odds(board: Board, moves: Depth, goal: Goal) -> Result<Value, Refusal> {
    let rules = (moves, goal, TIME_LIMIT.get());
    let odds = ADVISER.with_borrow_mut(|kept| {
        kept.take_if(|(kept, _)| *kept != rules);
        let (_, adviser) = kept.get_or_insert_with(|| {
            (rules, limited!(Game::new().moves(moves).goal(goal)).adviser())
        });
        adviser.odds(&board.into())
    })?;
    let shown = |value: &Option<f64>| value.map(|value| goal.format(value));
    let options: Vec<_> = odds.options.values().map(shown).collect();
    Ok(
        json!({ "odds": odds, "indifference": odds.indifference, "value": shown(&odds.value), "options": options }),
    )
}
