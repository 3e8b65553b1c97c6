//! Choosing the nodes of a view.

use fixedbitset::FixedBitSet;
use petgraph::visit::{DfsPostOrder, IntoNeighbors, NodeFiltered, Visitable};

use super::auto_view;
use super::layered::{Forward, Layered, Outlook};
use crate::space::View;

/// Which nodes to keep.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    View(View),
    /// As [`View::Auto`], but so many if there are, and in any case those of the best path.
    Nodes(usize),
}

impl Wanted {
    pub(crate) fn view(self) -> View {
        if let Self::View(view) = self { view } else { View::Auto }
    }
}

/// The nodes to keep, unless that is all of them.
pub(super) fn choose(graph: &dyn Layered, wanted: Wanted) -> Option<FixedBitSet> {
    match wanted {
        Wanted::View(View::Full) => None,
        Wanted::View(View::Optimal) => Some(of_best_play(graph)),
        Wanted::View(View::Path) => {
            Some(graph.best_path().iter().map(|node| node.index()).collect())
        }
        Wanted::View(View::Auto) => auto_view::choose(graph, None, || of_best_play(graph)),
        Wanted::Nodes(count) => auto_view::choose(graph, Some(count), || of_best_play(graph)),
    }
}

/// The states on any shortest path to the largest tile, or all that the real game's best play reaches.
fn of_best_play(graph: &dyn Layered) -> FixedBitSet {
    let forward = Forward(graph);
    let in_reach = NodeFiltered::from_fn(forward, |node| graph.outlook(node) != Outlook::Worse);
    let mut kept = forward.visit_map();
    let mut walk = DfsPostOrder::empty(&in_reach);
    for start in graph.starts() {
        walk.move_to(start);
        // A node comes after all that it leads to.
        while let Some(node) = walk.next(&in_reach) {
            let leads_on = || forward.neighbors(node).any(|next| kept[next.index()]);
            kept.set(node.index(), graph.outlook(node) == Outlook::Best || leads_on());
        }
    }
    kept
}
