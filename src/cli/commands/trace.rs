//! `slidegraph trace`: shows a plain depth-first search call by call, or compares its techniques.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::ValueEnum;
use slidegraph::export::{Cap, Export, Format, GraphTable, Topic};
use slidegraph::trace::{Comparison, Prune, Trace, TraceSummary, Tracer};
use slidegraph::{Board, Dedup, Depth, Symmetry, grouped};

use crate::options::{Optional, Resources, Source, Style, only};
use crate::outcome::{Outcome, refuse};
use crate::output::{Output, Request};
use crate::session::Session;
use crate::terminal::{Text, message};

/// The text lists this many calls unless `--max-nodes` gives another number.
const LOGGED_CALLS: usize = 60;
/// The advice for a search that a limit has stopped.
const ASK_FOR_LESS: &str = "lower -k";

#[derive(clap::Args)]
#[command(before_help = "\
Examples:
  slidegraph trace board.txt
  slidegraph trace board.txt --compare
  slidegraph trace board.txt -k 3 --prune none -o search.svg")]
pub struct Args {
    /// The most moves to make: 0 to 1000 [default: 5]
    #[arg(short = 'k', long, value_name = "K", allow_negative_numbers = true)]
    moves: Option<Depth>,
    /// When a board counts as already searched: at the same depth (depth), at the same or a lesser
    /// depth (global), or never (none) [default: depth]
    #[arg(long, value_enum, value_name = "HOW", hide_possible_values = true)]
    dedup: Option<Dedup>,
    /// Whether a rotated or mirrored board counts as already searched [default: full]
    #[arg(long, value_enum, value_name = "HOW")]
    symmetry: Option<Symmetry>,
    /// The bound that cuts boards which cannot beat the best tile so far [default: mass]
    #[arg(long, value_enum, value_name = "BOUND")]
    prune: Option<Prune>,
    /// Also make the moves that change nothing, as a plain brute force does
    #[arg(long)]
    idle: bool,
    /// Run the search once for each technique, and compare the numbers of calls
    #[arg(long, conflicts_with_all = ["dedup", "symmetry", "prune", "idle", "max_nodes", "table"])]
    compare: bool,
    /// Show only the first N calls [default: 60 as text or boards, 2000 as dots, all as data]
    #[arg(long, value_name = "N")]
    max_nodes: Option<NonZeroUsize>,
    /// The file to write a picture or data to [default: standard output]
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// The format of the result [default: by the extension of OUT, or else text]
    #[arg(long, value_enum)]
    format: Option<TraceFormat>,
    /// Which table a CSV file holds [default: nodes]
    #[arg(long, value_enum, value_name = "WHICH")]
    table: Option<GraphTable>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum TraceFormat {
    Text,
    Json,
    Csv,
    Graphml,
    Dot,
    Svg,
    Png,
    Mermaid,
}

impl TraceFormat {
    /// Converts this format to the library's `Format`. Returns `None` for text, which the command
    /// writes without the library.
    fn export_format(self) -> Option<Format> {
        match self {
            Self::Text => None,
            Self::Json => Some(Format::Json),
            Self::Csv => Some(Format::Csv),
            Self::Graphml => Some(Format::Graphml),
            Self::Dot => Some(Format::Dot),
            Self::Svg => Some(Format::Svg),
            Self::Png => Some(Format::Png),
            Self::Mermaid => Some(Format::Mermaid),
        }
    }
}

impl Args {
    /// Opens the output for a picture or for data. Returns `None` if the result is printed as text.
    fn open(&self) -> Outcome<Option<Output>> {
        let is_text = self.format == Some(TraceFormat::Text);
        if is_text && self.output.is_some() {
            return refuse("-o cannot write text; use `> FILE` instead, or drop --format");
        }
        if is_text || (self.format.is_none() && self.output.is_none()) {
            if self.table.is_some() {
                return refuse("--table applies only to CSV; add --format csv, or drop --table");
            }
            self.style.refuse_if_given()?;
            return Ok(None);
        }
        let request = Request {
            topic: if self.compare { Topic::Report } else { Topic::Trace },
            path: self.output.as_deref(),
            format: self.format.and_then(TraceFormat::export_format),
            inputs: vec![self.source.path()],
        };
        let output = request.open(|export| {
            self.style
                .apply(export)
                .with(self.max_nodes.map(NonZeroUsize::get), Export::max_nodes)
                .with(self.table, Export::table)
        })?;
        Ok(Some(output))
    }
}

pub fn run(args: &Args) -> Outcome {
    let output = args.open()?;
    let mut input = only(args.source.read(args.resources)?)?;
    let start = input.entries.remove(0).board;
    // If the input is an exported graph, its stored options are the defaults.
    let stored = input.stored;
    let moves = args.moves.or(stored.map(|stored| stored.moves));
    let moves = moves.map(Tracer::checked_moves).transpose()?;
    let session = Session::start(args.resources, &[]);
    let tracer = Tracer::new()
        .with(moves, Tracer::moves)
        .with(args.dedup.or(stored.map(|stored| stored.dedup)), Tracer::dedup)
        .with(args.symmetry.or(stored.map(|stored| stored.symmetry)), Tracer::symmetry)
        .with(args.prune, Tracer::prune)
        .idle(args.idle)
        .limits(session.limits());
    if args.compare {
        return show_comparison(&tracer.compare(&start), output, &session);
    }
    if let Some(output) = output {
        return export_trace(&tracer, &start, output, &session);
    }
    let logged_calls = args.max_nodes.map_or(LOGGED_CALLS, NonZeroUsize::get);
    let trace = tracer.store_first(logged_calls).trace(&start);
    let mut out = session.text();
    write_log(&mut out, &trace)?;
    write_totals(&mut out, trace.summary())?;
    out.flush()?;
    session.conclude(trace.summary().stopped, ASK_FOR_LESS)
}

fn export_trace(tracer: &Tracer, start: &Board, output: Output, session: &Session) -> Outcome {
    let trace = output.export.trace(tracer, start);
    session.status_line.clear();
    let format = output.format;
    let written = output.deliver(&trace, session)?;
    let TraceSummary { calls, stopped, .. } = *trace.summary();
    if written.nodes < calls {
        let advice = match written.cap {
            Some(Cap::Format) => format!("; {format} holds no more; use --format json to get all"),
            Some(_) => String::new(),
            None => "; --max-nodes sets how many".to_owned(),
        };
        let (shown, calls) = (grouped(written.nodes as u64), grouped(calls as u64));
        message::note(format!("showing the first {shown} of {calls} calls{advice}"));
    }
    session.conclude(stopped.or(written.stopped), ASK_FOR_LESS)
}

/// Writes one line for each stored call, indented by the call's depth.
fn write_log(out: &mut Text, trace: &Trace) -> io::Result<()> {
    let summary = trace.summary();
    let id_width = trace.calls().len().to_string().len().max("call".len());
    let best_width = summary.max_tile.to_string().len().max("best".len());
    let heading = format!("{:>id_width$}  {:>best_width$}  move and outcome", "call", "best");
    writeln!(out, "{}", out.bold(heading))?;
    for (id, call) in trace.calls().enumerate() {
        let indent = "| ".repeat(call.depth as usize);
        let step = call.direction.map_or("start".to_owned(), |direction| direction.to_string());
        let star = if call.on_path { "*" } else { " " };
        let text = format!("{step}{star} {}: {}", call.outcome.name(), trace.reason(id));
        let text = if call.on_path { out.bold(text) } else { text };
        writeln!(out, "{id:>id_width$}  {:>best_width$}  {indent}{text}", call.best.value())?;
    }
    match summary.calls - trace.calls().len() {
        0 => Ok(()),
        1 => writeln!(out, "... and 1 more call; --max-nodes sets how many are listed"),
        rest => {
            let rest = grouped(rest as u64);
            writeln!(out, "... and {rest} more calls; --max-nodes sets how many are listed")
        }
    }
}

fn write_totals(out: &mut Text, summary: &TraceSummary) -> io::Result<()> {
    let TraceSummary { max_tile, path, moves, .. } = summary;
    let claim = if summary.stopped.is_some() {
        "Incomplete. Best tile found so far".to_owned()
    } else {
        format!("Largest tile within {}", Depth::Moves(*moves))
    };
    let how = if path.is_empty() {
        "which the start already has".to_owned()
    } else {
        format!("by {path} (marked *)")
    };
    writeln!(out, "\n{claim}: {}, {how}.", out.bold(max_tile))?;
    let [calls, expanded, hits, cuts, leaves] =
        [summary.calls, summary.expanded, summary.hits, summary.cuts, summary.leaves]
            .map(|count| grouped(count as u64));
    writeln!(
        out,
        "Calls: {calls}. Expanded: {expanded}. Hits: {hits}. Cuts: {cuts}. Leaves: {leaves}."
    )
}

fn show_comparison(comparison: &Comparison, output: Option<Output>, session: &Session) -> Outcome {
    session.status_line.clear();
    if let Some(output) = output {
        return output.conclude(comparison, comparison.stopped, session, ASK_FOR_LESS);
    }
    let mut out = session.text();
    write_comparison_text(&mut out, comparison)?;
    out.flush()?;
    session.conclude(comparison.stopped, ASK_FOR_LESS)
}

fn write_comparison_text(out: &mut Text, comparison: &Comparison) -> io::Result<()> {
    const HEADINGS: [&str; 5] = ["calls", "expanded", "hits", "cuts", "leaves"];
    let mut rows = vec![("technique".to_owned(), HEADINGS.map(str::to_owned))];
    for (index, row) in comparison.techniques.iter().enumerate() {
        let plus = if index == 0 { "" } else { "+ " };
        let unfinished = if row.stopped.is_some() { " (unfinished)" } else { "" };
        let counts = [row.calls, row.expanded, row.hits, row.cuts, row.leaves];
        let label = format!("{plus}{}{unfinished}", row.description);
        rows.push((label, counts.map(|count| grouped(count as u64))));
    }
    let label_width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    for (index, (label, cells)) in rows.iter().enumerate() {
        let mut line = format!("{label:label_width$}");
        for (column, cell) in cells.iter().enumerate() {
            let width = rows.iter().map(|(_, cells)| cells[column].len()).max().unwrap_or(0);
            line += &format!("  {cell:>width$}");
        }
        writeln!(out, "{}", if index == 0 { out.bold(line) } else { line })?;
    }
    Ok(())
}
