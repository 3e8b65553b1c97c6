//! Decides which nodes each [`View`] keeps, for every kind of graph.
//!
//! [`choose`] picks a view's nodes from a graph. The real game's graph is too large to build whole,
//! so [`grow_for`] first builds only the nodes that [`choose`] will look at.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;
use petgraph::visit::{DfsPostOrder, IntoNeighbors, NodeFiltered, Visitable};

use super::auto_view;
use super::layered::{Action, Forward, LayeredGraph, Optimality};
use crate::runtime::{Run, Stop};
use crate::space::View;

/// Which nodes the user has asked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ViewRequest {
    View(View),
    /// This many nodes, chosen in the way of [`View::Auto`]. The whole optimal path is kept even if
    /// it has more nodes.
    NodeCount(usize),
}

impl ViewRequest {
    /// Returns the view to record in an exported file. A request for a number of nodes is recorded
    /// as [`View::Auto`].
    pub(crate) fn view(self) -> View {
        if let Self::View(view) = self { view } else { View::Auto }
    }
}

/// Returns the set of nodes that `request` keeps, or `None` if the request keeps every node.
pub(super) fn choose(graph: &dyn LayeredGraph, request: ViewRequest) -> Option<FixedBitSet> {
    match request {
        ViewRequest::View(View::Full) => None,
        ViewRequest::View(View::Optimal) => Some(optimal_nodes(graph)),
        ViewRequest::View(View::Path) => {
            Some(graph.optimal_path().iter().map(|node| node.index()).collect())
        }
        ViewRequest::View(View::Auto) => auto_view::choose(graph, None),
        ViewRequest::NodeCount(count) => auto_view::choose(graph, Some(count)),
    }
}

/// Returns the nodes of [`View::Optimal`]. In the puzzle, these are the states on any shortest path
/// to the largest tile. In the real game, these are the nodes that the best moves can reach.
pub(super) fn optimal_nodes(graph: &dyn LayeredGraph) -> FixedBitSet {
    let forward = Forward(graph);
    let candidates =
        NodeFiltered::from_fn(forward, |node| graph.optimality(node) != Optimality::Suboptimal);
    let mut kept = forward.visit_map();
    let mut walk = DfsPostOrder::empty(&candidates);
    for start in graph.starts() {
        walk.move_to(start);
        // A post-order walk visits a node after its children, so `kept` is final for the children.
        while let Some(node) = walk.next(&candidates) {
            let is_kept = graph.optimality(node) == Optimality::Optimal
                || forward.neighbors(node).any(|child| kept[child.index()]);
            kept.set(node.index(), is_kept);
        }
    }
    kept
}

/// A graph that starts empty, and gains a node only when [`grow_for`] asks for the node.
pub(crate) trait GrowingGraph {
    /// Identifies a node while the graph grows. The final ids are known only afterwards.
    type Handle: Copy;

    /// Adds the nodes in which play can begin, and returns them.
    fn add_starts(&mut self) -> Result<Vec<Self::Handle>, Stop>;

    /// Adds the children that `parent` reaches by the actions which `follows` accepts. Returns the
    /// children that were not in the graph before.
    fn add_children(
        &mut self,
        parent: Self::Handle,
        follows: fn(Action) -> bool,
    ) -> Result<Vec<Self::Handle>, Stop>;

    /// Adds the optimal path, up to `most_moves` moves of it, and returns the path's nodes.
    fn add_optimal_path(&mut self, most_moves: usize) -> Result<Vec<Self::Handle>, Stop>;

    /// Removes every node.
    fn clear(&mut self);
}

/// Adds to the empty `graph` the nodes that `view` can keep, and returns nodes of the optimal path. For
/// [`View::Path`], the result is the whole path. For the other views, it covers only the path's first
/// `SHOWN_MOVES` moves.
pub(crate) fn grow_for<G: GrowingGraph>(
    view: View,
    graph: &mut G,
    run: &Run,
) -> Result<Vec<G::Handle>, Stop> {
    /// The number of moves of the optimal path that a trimmed picture of the real game shows. Each move
    /// takes one layer for the move and one for the new tile, so three moves fill the width of a page.
    const SHOWN_MOVES: usize = 3;
    match view {
        View::Full => _ = add_reachable(graph, |_| true, usize::MAX, run)?,
        View::Optimal => _ = add_reachable(graph, Action::is_in_optimal_play, usize::MAX, run)?,
        View::Path => return graph.add_optimal_path(usize::MAX),
        View::Auto => {
            let is_small = add_reachable(graph, |_| true, View::AUTO_NODES, run)?;
            if !is_small {
                graph.clear();
                let path = graph.add_optimal_path(SHOWN_MOVES)?;
                add_alternatives(graph, &path)?;
                return Ok(path);
            }
        }
    }
    graph.add_optimal_path(SHOWN_MOVES)
}

/// Adds, breadth first, the nodes that can be reached by the actions which `follows` accepts. Gives
/// up and returns false as soon as the graph has more than `most_nodes` nodes.
fn add_reachable(
    graph: &mut impl GrowingGraph,
    follows: fn(Action) -> bool,
    most_nodes: usize,
    run: &Run,
) -> Result<bool, Stop> {
    let mut queue = VecDeque::from(graph.add_starts()?);
    let mut count = queue.len();
    while count <= most_nodes
        && let Some(parent) = queue.pop_front()
    {
        run.check()?;
        let children = graph.add_children(parent, follows)?;
        count += children.len();
        queue.extend(children);
    }
    Ok(count <= most_nodes)
}

/// Adds the other children of each node along `path`, and the result of each such child's best move.
fn add_alternatives<G: GrowingGraph>(graph: &mut G, path: &[G::Handle]) -> Result<(), Stop> {
    for &node in &path[..path.len() - 1] {
        for child in graph.add_children(node, |_| true)? {
            graph.add_children(child, Action::is_best_move)?;
        }
    }
    Ok(())
}
