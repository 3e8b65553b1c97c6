use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use slidegraph::export::Format;
use slidegraph::input::Entry;
use slidegraph::{StateGraph, View};

use crate::args::{SearchArgs, StateArgs};
use crate::batch::{Batch, Finding};
use crate::outcome::{Error, Outcome};
use crate::output_file::OutputFile;
use crate::source::Source;
use crate::terminal::message;

/// Write the graph of states, with the optimal path highlighted
#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph export board.txt -o graph.html
  slidegraph export board.txt | dot -Tpng -o graph.png")]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    states: StateArgs,
    /// Which states to keep [default: auto for dot and svg, else full]
    #[arg(long, value_enum)]
    view: Option<View>,
    /// How many states the auto view keeps; it always keeps the optimal path [default: 30]
    #[arg(long, value_name = "N")]
    max_nodes: Option<NonZeroUsize>,
    /// How to write the result [default: by the extension of OUT, else dot]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The file to write, which is replaced only once the new one is whole [default: standard output]
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Which board to take, from 1, if the input has several
    #[arg(long, value_name = "N")]
    board: Option<NonZeroUsize>,
}

pub fn run(args: &Args) -> Outcome {
    let path = args.output.as_deref().filter(|&path| path != Path::new("-"));
    let format = args.format.unwrap_or_else(|| path.map_or(Format::Dot, format_of));
    let view = match (args.view, args.max_nodes) {
        (None | Some(View::Auto), Some(_)) => View::Auto,
        (Some(view), Some(_)) => {
            return Err(Error::Message(format!(
                "--max-nodes is for --view auto; drop it, or --view {view}"
            )));
        }
        (view, None) => view.unwrap_or(format.default_view()),
    };
    let entry = [choose(args.source.read()?, args.board)?];
    let mut file = path.map(OutputFile::open).transpose()?;
    let batch = Batch::new(&entry, &args.search, args.states.search());
    batch.run(
        false,
        |search, entry| search.graph(&entry.board),
        |out, graph| {
            let graph = trim(graph, view, args.max_nodes, format);
            batch.interrupt.make_fatal();
            match file.take() {
                Some(file) => file.write(|file| graph.export(format, file))?,
                None => graph.export(format, out)?,
            }
            Ok(Finding::new(graph.summary().max_tile, graph.summary().stopped))
        },
    )
}

fn format_of(path: &Path) -> Format {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match extension.as_str() {
        "htm" => Format::Html,
        "png" | "pdf" | "jpg" | "jpeg" | "gif" => {
            message::warning(format!(
                "this writes DOT, not a picture; use .svg, \
                 or pipe the output to `dot -T{extension}`"
            ));
            Format::Dot
        }
        name => Format::from_str(name, false).unwrap_or(Format::Dot),
    }
}

fn choose(mut entries: Vec<Entry>, number: Option<NonZeroUsize>) -> Outcome<Entry> {
    let count = entries.len();
    match number.map(NonZeroUsize::get).or((count == 1).then_some(1)) {
        Some(number) if number <= count => Ok(entries.swap_remove(number - 1)),
        Some(number) => Err(Error::Message(format!(
            "there is no board {number}; give --board a number from 1 to {count}"
        ))),
        None => Err(Error::Message(format!(
            "the input has {count} boards and export takes one; choose it with --board N"
        ))),
    }
}

/// Applies the view, and says so where that hides states or leaves too many.
fn trim(
    graph: StateGraph,
    view: View,
    max_nodes: Option<NonZeroUsize>,
    format: Format,
) -> StateGraph {
    let mut graph = match max_nodes {
        Some(max_nodes) => graph.auto_view(max_nodes.get()),
        None => graph.view(view),
    };
    let mut remedy = "--view full for all".to_owned();
    match format.comfortable_states().filter(|&most| graph.dag().node_count() > most) {
        Some(most) if format == Format::Html && max_nodes.is_none() => {
            graph = graph.auto_view(most);
            remedy = format!("a page holds at most {most}; --format json for all");
        }
        Some(_) if format != Format::Html => message::warning(format!(
            "{} states are too many to lay out or to read; \
             use --view auto, or --format html to explore them",
            graph.dag().node_count()
        )),
        _ => {}
    }
    if graph.is_trimmed() {
        message::note(format!(
            "{} of {} states; {remedy}",
            graph.dag().node_count(),
            graph.summary().total_states
        ));
    }
    graph
}
