use std::num::NonZeroUsize;
use std::path::PathBuf;

use slidegraph::export::{Format, Nodes, Table};
use slidegraph::game::Goal;
use slidegraph::{Board, Depth, Edges, MovePath, Replay, Selection, Space, View};

use crate::options::game::{HEADING, explain};
use crate::options::{GameRules, Moves, Resources, Source, States, Style, only};
use crate::outcome::{Outcome, refuse};
use crate::output::{self, Output};
use crate::posted;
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
    /// How to write it [default: by the extension of OUT, else dot]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Which states to keep [default: auto for a picture of boards, else full]
    #[arg(long, value_enum)]
    view: Option<View>,
    /// Keep this many states, chosen as for --view auto
    #[arg(long, value_name = "N")]
    max_nodes: Option<NonZeroUsize>,
    /// Also keep the states that this path passes; may be repeated
    #[arg(long, value_name = "PATH")]
    keep: Vec<MovePath>,
    #[command(flatten)]
    states: States,
    /// Whether moves that return to an earlier state get edges [default: forward]
    #[arg(long, value_enum, value_name = "WHICH")]
    edges: Option<Edges>,
    /// Give each node its first path in place of its board
    #[arg(long)]
    no_boards: bool,
    /// Which table a CSV file holds [default: nodes]
    #[arg(long, value_enum, value_name = "WHICH")]
    table: Option<Table>,
    /// Export the real game, in which a tile appears after each move
    #[arg(long, conflicts_with_all = ["dedup", "edges", "keep", "max_nodes", "no_boards"], help_heading = HEADING)]
    spawn: bool,
    #[command(flatten)]
    rules: GameRules,
    /// What to make the most of: `score` (the default), the chance of a tile, or `survive`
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
    fn format(&self) -> Format {
        let by_name = |path| {
            output::format_of(path).or_else(|| {
                message::warning(format!(
                    "{} will hold DOT; {}",
                    path.display(),
                    output::conversion(path)?
                ));
                None
            })
        };
        self.format.or_else(|| self.output.as_deref().and_then(by_name)).unwrap_or(Format::Dot)
    }

    fn view(&self, format: Format) -> Outcome<View> {
        match (self.view, self.max_nodes) {
            (None | Some(View::Auto), Some(_)) => Ok(View::Auto),
            (Some(view), Some(_)) => {
                refuse(format!("--max-nodes is for --view auto; drop it, or --view {view}"))
            }
            (Some(view), None) => Ok(view),
            (None, None) => {
                Ok(if self.style.nodes == Nodes::Dots { View::Full } else { format.default_view() })
            }
        }
    }

    fn open(&self, format: Format) -> Outcome<Output> {
        if self.table.is_some() && format != Format::Csv {
            return refuse(format!(
                "--table is for CSV, and this writes {format}; add --format csv, or drop it"
            ));
        }
        if self.no_boards && (format.is_picture() || format == Format::Html) {
            return refuse(
                "--no-boards is for json, csv and graphml; for a picture, use --nodes dots",
            );
        }
        let mut output = Output::open(self.output.as_deref(), format, &self.style)?;
        output.export = output.export.boards(!self.no_boards).table(self.table.unwrap_or_default());
        Ok(output)
    }

    /// The most states that `format` gets.
    fn most_states(&self, format: Format) -> Option<usize> {
        /// More dots than this are a blur, so they are drawn only when asked for.
        const DOTS: usize = 10_000;
        let is_default = self.style.nodes == Nodes::Dots
            && format.is_picture()
            && self.view.is_none()
            && self.max_nodes.is_none();
        if is_default { Some(DOTS) } else { format.most_states() }
    }
}

pub fn run(args: &Args) -> Outcome {
    let format = args.format();
    if args.spawn {
        return run_game(args, format);
    }
    args.rules.refuse_for_puzzle()?;
    let (view, search) = (args.view(format)?, args.states.search(&args.moves)?);
    let (entry, output) = (args.source.read_one()?, args.open(format)?);
    args.keep.iter().try_for_each(|path| check_length(path, &entry.board, args.moves.get()))?;
    let session = Session::start(args.resources, &[]);
    let search = session.watch(search);
    let is_streamed = view == View::Full && args.most_states(format).is_none();
    let space = if is_streamed {
        output.export.explore(&search, &entry.board)
    } else {
        search.explore(&entry.board)
    };
    session.status_line.clear();

    let (summary, selection) = (space.summary(), select(&space, view, format, args));
    if summary.stopped.is_none() {
        posted::dispute(&entry, summary.max_tile, &args.moves, &session)
            .iter()
            .for_each(message::note);
    }
    output.conclude(&selection, summary.stopped, &session, "lower -k")
}

fn run_game(args: &Args, format: Format) -> Outcome {
    if format == Format::Html {
        return refuse(
            "there is no page for the real game; write .svg or .png to see it, or .json for its data",
        );
    }
    let (view, entry, output) =
        (args.view(format)?, only(args.rules.entries(&args.source)?)?, args.open(format)?);
    let session = Session::start(args.resources, &[]);
    let game = args
        .rules
        .game(&args.moves, false, None, &session)
        .symmetry(args.states.symmetry)
        .goal(args.goal.unwrap_or_default());
    let graph = game.graph(&args.rules.start(&entry), view);
    session.status_line.clear();
    let graph = graph.map_err(|error| explain(error, &session))?;
    if let Some(most) = args.most_states(format).filter(|&most| graph.dag.node_count() > most) {
        let count = graph.dag.node_count();
        return refuse(format!(
            "the graph has {count} nodes and a picture holds {most}; lower -k, or use --view auto or optimal"
        ));
    }
    output.conclude(&graph, graph.stopped, &session, "lower -k")
}

/// A path that the graph cannot hold is better refused than quietly cut short.
fn check_length(path: &MovePath, board: &Board, moves: Depth) -> Outcome<()> {
    let replay = Replay::new(board.clone(), path.clone());
    let made = replay.boards().windows(2).filter(|pair| pair[0] != pair[1]).count();
    match moves {
        Depth::Moves(most) if made > most as usize => {
            refuse(format!("--keep {path} makes {made} moves, but -k is {most}; raise -k"))
        }
        _ => Ok(()),
    }
}

/// Takes the view, and says so where that hides states or leaves too many.
fn select<'s>(space: &'s Space, view: View, format: Format, args: &Args) -> Selection<'s> {
    let (total, most) =
        (space.summary().total_states, args.most_states(format).unwrap_or(usize::MAX));
    let asked = args.max_nodes.map(NonZeroUsize::get);
    let mut selection =
        asked.map_or_else(|| space.view(view), |nodes| space.auto_view(nodes.min(most)));
    let is_capped =
        selection.node_count() > most || asked.is_some_and(|nodes| nodes.min(total) > most);
    if selection.node_count() > most {
        selection = space.auto_view(most);
    }
    let selection =
        args.keep.iter().fold(selection, Selection::keep).edges(args.edges.unwrap_or_default());

    let shown = selection.node_count();
    if shown < total {
        let holder = if format == Format::Html { "a page" } else { "a picture" };
        let remedy = match total {
            _ if is_capped => format!("; {holder} holds at most {most}; --format json for all"),
            _ if total <= 60 || !format.is_picture() => "; --view full for all".to_owned(),
            ..=10_000 if args.view.is_none() && asked.is_none() => {
                "; --nodes dots for all".to_owned()
            }
            _ => String::new(),
        };
        message::note(format!("{shown} of {total} states{remedy}"));
    }
    if format == Format::Dot
        && args.style.nodes == Nodes::Boards
        && format.comfortable_states().is_some_and(|most| shown > most)
    {
        message::warning(format!(
            "{shown} states are too many to lay out or to read; use --nodes dots, or --format html to explore them"
        ));
    }
    selection
}
