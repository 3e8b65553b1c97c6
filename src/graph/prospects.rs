//! What each move of each kept state leads to, for playing through a view.

use super::Selection;
use crate::board::{Move, Tile, Transform};
use crate::space::{Dedup, Depth, NodeId};

/// A move that changes a board.
pub(crate) struct Prospect {
    /// The state that it leads to, unless that is left out.
    pub(crate) target: Option<NodeId>,
    pub(crate) transform: Transform,
    /// That state's best tile, if it is known.
    pub(crate) best_tile: Option<Tile>,
    /// A path that has returned has fewer moves left than the state's depth implies. Where that can
    /// happen, these are the fewest moves from there to each larger tile than the start's.
    pub(crate) distances: Vec<u32>,
}

impl Selection<'_> {
    /// By id and move. A state with no moves left has none.
    pub(crate) fn prospects(&self) -> Vec<[Option<Prospect>; 4]> {
        let (source, summary) = (self.source, self.source.summary());
        let links = |id: usize| source.links(self.original(NodeId::new(id)));
        let prospects_of = |(id, board): (NodeId, crate::board::Board)| {
            let (depth, links) = (self.node(id).0.depth, links(id.index()));
            Move::ALL.map(|direction| {
                let unknown = Prospect {
                    target: None,
                    transform: Transform::Identity,
                    best_tile: None,
                    distances: Vec::new(),
                };
                let Some(link) = links[direction as usize] else {
                    return (summary.horizon().left_after(depth) > 0
                        && board.slide(direction) != board)
                        .then_some(unknown);
                };
                let target = NodeId::new(link.target);
                let best_tile = Some(source.facts(target).best_tile);
                let transform = link.first_transform(|| source.board_reader()(target));
                Some(Prospect { target: self.number_of(target), transform, best_tile, ..unknown })
            })
        };
        let mut prospects: Vec<_> = self.boards(0..self.node_count()).map(prospects_of).collect();
        if summary.dedup != Dedup::Global || summary.horizon() == Depth::All {
            return prospects;
        }
        for rank in self.start().max_tile().rank() + 1..=summary.max_tile.rank() {
            let distances = source.distances_to(Tile::from_rank(rank));
            for (id, prospects) in prospects.iter_mut().enumerate() {
                for (prospect, link) in prospects.iter_mut().zip(links(id)) {
                    let Some((prospect, link)) = prospect.as_mut().zip(link) else { continue };
                    match &distances {
                        Some(distances) => prospect.distances.push(distances[link.target]),
                        // Without them, what follows a returning move would be rated too high.
                        None if source.facts(NodeId::new(link.target)).depth
                            <= self.node(NodeId::new(id)).0.depth =>
                        {
                            (prospect.target, prospect.best_tile) = (None, None);
                        }
                        None => {}
                    }
                }
            }
        }
        prospects
    }
}
