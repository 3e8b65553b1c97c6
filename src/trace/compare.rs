//! Measures what each technique saves, by running the search again with one more technique each time.

use serde::{Deserialize, Serialize};

use super::calls::TraceSummary;
use super::tracer::{Prune, Tracer};
use crate::board::Board;
use crate::runtime::{Run, Stop, completion};
use crate::space::{Dedup, Symmetry};

/// The number of calls that one board needs as each technique is added to the search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The number of rows of the board.
    pub rows: usize,
    /// The number of columns of the board.
    pub cols: usize,
    /// The most moves that each search could make from the start.
    pub moves: u32,
    /// The first limit that ended a search early, or `None` if every search was completed.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// One search for each technique, beginning with the brute force. Each search also uses all the
    /// techniques before it.
    pub techniques: Vec<Technique>,
}

/// The totals of one search in a [`Comparison`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Technique {
    /// A fixed name for programs to use, such as `skip_idle`.
    pub name: String,
    /// A few words for people to read, such as `skip moves that change nothing`.
    pub description: String,
    /// The limit that ended this search early, in which case its true totals are higher.
    #[serde(flatten, with = "completion")]
    pub stopped: Option<Stop>,
    /// The number of calls.
    pub calls: usize,
    /// The number of calls that went on to try the moves from their board.
    pub expanded: usize,
    /// The number of calls whose state was already in the transposition table.
    pub hits: usize,
    /// The number of calls whose bound showed that they could not beat the best tile.
    pub cuts: usize,
    /// The number of calls that had no move left.
    pub leaves: usize,
}

/// A technique's name, its description, and a function that switches the technique on.
type TechniqueSwitch = (&'static str, &'static str, fn(Tracer) -> Tracer);

const TECHNIQUES: [TechniqueSwitch; 6] = [
    ("every_sequence", "try every sequence of moves", brute_force),
    ("skip_idle", "skip moves that change nothing", |tracer| tracer.idle(false)),
    ("table", "transposition table", |tracer| tracer.dedup(Dedup::Depth)),
    ("symmetry", "symmetry", |tracer| tracer.symmetry(Symmetry::Full)),
    ("doubling_bound", "doubling bound", |tracer| tracer.prune(Prune::Doubling)),
    ("mass_bound", "mass bound", |tracer| tracer.prune(Prune::Mass)),
];

fn brute_force(tracer: Tracer) -> Tracer {
    tracer.idle(true).dedup(Dedup::None).symmetry(Symmetry::None).prune(Prune::None)
}

impl Tracer {
    /// Searches from `start` once for each technique, and counts the calls. Of this tracer's settings,
    /// only the number of moves and the limits are used. All the searches share one time limit.
    pub fn compare(&self, start: &Board) -> Comparison {
        let mut searches = Vec::new();
        let mut tracer = self.clone().store_first(1);
        for (name, description, switch_on) in TECHNIQUES {
            tracer = switch_on(tracer);
            searches.push((name, description, tracer.clone()));
        }
        // The cheapest search runs first, so that as many as possible finish within the time limit.
        let run = Run::start(&self.limits);
        let mut techniques = Vec::new();
        for (name, description, tracer) in searches.into_iter().rev() {
            let TraceSummary { stopped, calls, expanded, hits, cuts, leaves, .. } =
                tracer.trace_within(start, usize::MAX, &run).summary;
            let (name, description) = (name.to_owned(), description.to_owned());
            techniques.push(Technique {
                name,
                description,
                stopped,
                calls,
                expanded,
                hits,
                cuts,
                leaves,
            });
        }
        let stopped = techniques.iter().find_map(|technique| technique.stopped);
        techniques.reverse();
        Comparison {
            rows: start.rows(),
            cols: start.cols(),
            moves: self.moves,
            stopped,
            techniques,
        }
    }
}
