//! `slidegraph export`: writes the graph of the puzzle or of the real game.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use slidegraph::export::{Cap, Export, Format, GraphTable, Nodes, Topic, Written};
use slidegraph::game::{Game, Goal};
use slidegraph::{Edges, MovePath, View};

use crate::answers::Finding;
use crate::options::game::HEADING;
use crate::options::{GameRules, Moves, Optional, Resources, Source, States, Style, only};
use crate::outcome::Outcome;
use crate::output::{Output, Request};
use crate::session::Session;
use crate::terminal::message;

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph export board.txt -o graph.svg
  slidegraph export board.txt -o graph.html
  slidegraph export board.txt -k 12 --no-boards -o nodes.csv")]
pub struct Args {
    #[command(flatten)]
    moves: Moves,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// The format of the file [default: by the extension of OUT, or else dot]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Which states to keep [default: auto for a picture of boards, and full otherwise]
    #[arg(long, value_enum)]
    view: Option<View>,
    /// Keep N states, which are chosen in the same way as for --view auto
    #[arg(long, value_name = "N")]
    max_nodes: Option<NonZeroUsize>,
    /// Also keep the states that these moves visit, such as LLU; you can repeat this option
    #[arg(long, value_name = "PATH")]
    keep: Vec<MovePath>,
    #[command(flatten)]
    states: States,
    /// Which moves get an edge: `all` adds the moves that return to an earlier state [default: forward]
    #[arg(long, value_enum, value_name = "WHICH")]
    edges: Option<Edges>,
    /// Leave out each state's board, and give the first path that reaches the state instead
    #[arg(long)]
    no_boards: bool,
    /// Which table a CSV file holds [default: nodes]
    #[arg(long, value_enum, value_name = "WHICH")]
    table: Option<GraphTable>,
    /// Export the real game, in which a tile appears after each move
    #[arg(long, conflicts_with_all = ["dedup"], help_heading = HEADING)]
    spawn: bool,
    #[command(flatten)]
    rules: GameRules,
    /// What the player aims for: `score` (the default), a tile such as 512, or `survive`
    #[arg(long, value_name = "G", requires = "spawn", help_heading = HEADING)]
    goal: Option<Goal>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    resources: Resources,
}

impl Args {
    /// Opens the output, so that a bad file name or a useless option fails before the search starts.
    fn open(&self) -> Outcome<Output> {
        let topic = if self.spawn { Topic::GameGraph } else { Topic::Graph };
        let request = Request {
            topic,
            path: self.output.as_deref(),
            format: self.format,
            inputs: self.rules.inputs(&self.source, None),
        };
        request.open(|export| {
            let export = self.keep.iter().cloned().fold(self.style.apply(export), Export::keep);
            export
                .with(self.view, Export::view)
                .with(self.max_nodes.map(NonZeroUsize::get), Export::max_nodes)
                .with(self.edges, Export::edges)
                .with(self.table, Export::table)
                .boards(!self.no_boards)
        })
    }
}

pub fn run(args: &Args) -> Outcome {
    let output = args.open()?;
    if args.spawn {
        return run_game(args, output);
    }
    args.rules.refuse_for_puzzle()?;
    let mut input = only(args.source.read(args.resources)?)?;
    let moves = args.moves.or_stored(&input);
    let search = args.states.or_stored(&input, &moves).search(&moves)?;
    let entry = input.entries.remove(0);
    output.export.check_paths(&entry.board, moves.get())?;
    let session = Session::start(args.resources, &[]);
    let search = session.search(search);
    let space = output.export.explore(&search, &entry.board);
    session.status_line.clear();

    let summary = space.summary();
    for note in &Finding::of(&search, &entry, summary.max_tile, summary.stopped).notes {
        message::note(note);
    }
    let format = output.format;
    let written = output.deliver(&space, &session)?;
    report_size(&written, summary.total_states, format, args);
    session.conclude(summary.stopped.or(written.stopped), "lower -k")
}

fn run_game(args: &Args, output: Output) -> Outcome {
    let input = only(args.rules.read(&args.source, args.resources)?)?;
    let session = Session::start(args.resources, &[]);
    let game = args.rules.to_game(args.moves.moves, &args.source, args.resources);
    let game = game
        .with(args.states.symmetry, Game::symmetry)
        .with(args.goal, Game::goal)
        .limits(session.limits());
    let graph = game.graph(&args.rules.start(&input.entries[0]), output.export.chosen_view());
    session.status_line.clear();
    let graph = graph.map_err(|error| session.explain(error))?;
    let format = output.format;
    let written = output.deliver(&graph, &session)?;
    if written.cap == Some(Cap::Format) {
        message::note(format!(
            "only {} nodes are drawn, because {format} holds no more; use --format json to get all",
            written.nodes
        ));
    }
    session.conclude(graph.summary().stopped.or(written.stopped), "lower -k")
}

/// Prints a note if fewer than the `total` states were written. Prints a warning if a DOT file has too
/// many boards for Graphviz.
fn report_size(written: &Written, total: usize, format: Format, args: &Args) {
    /// A picture of up to this many boards can still be read.
    const LEGIBLE_BOARDS: usize = 60;
    /// In a picture of up to this many dots, the dots can still be told apart.
    const LEGIBLE_DOTS: usize = 10_000;
    /// Graphviz takes minutes to lay out a graph with many more boards than this.
    const GRAPHVIZ_BOARDS: usize = 1000;
    let shown = written.nodes;
    let has_default_view = args.view.is_none() && args.max_nodes.is_none();
    let advice = match written.cap {
        Some(Cap::Format) => format!("; {format} holds no more; use --format json to get all"),
        Some(_) => String::new(),
        None if total <= LEGIBLE_BOARDS || !format.is_picture() => {
            "; to get all of them, add --view full".to_owned()
        }
        None if total <= LEGIBLE_DOTS && has_default_view && format != Format::Mermaid => {
            "; to draw all of them, add --nodes dots".to_owned()
        }
        None => String::new(),
    };
    if shown < total {
        message::note(format!("the output has {shown} of {total} states{advice}"));
    }
    if format == Format::Dot && args.style.nodes != Some(Nodes::Dots) && shown > GRAPHVIZ_BOARDS {
        message::warning(format!(
            "{shown} boards are too many for Graphviz to draw; use --nodes dots, or use --format html to explore them"
        ));
    }
}
