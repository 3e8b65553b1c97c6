use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::cursor::Cursor;
use super::edge::Edge;
use super::explorer::STATES_PER_JOB;
use super::table::{Entry, Table};
use super::*;
use crate::board::{Board, Move, Transform};
use crate::generate::{Family, Generator};
use crate::runtime::Stop;

/// A hash with only `2^BITS` values.
#[derive(Default)]
struct Weak<const BITS: u32>(u64);

impl<const BITS: u32> Hasher for Weak<BITS> {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(0, |hash: u64, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
    }

    fn finish(&self) -> u64 {
        // Ones below the kept bits send the last value to the table's end, where probes wrap.
        self.0 | u64::MAX >> BITS
    }
}

/// The number of new boards at each depth, from a set of whole boards.
fn plain_counts(start: &Board, symmetry: Symmetry, depth: usize) -> Vec<u64> {
    let images =
        if symmetry == Symmetry::Full { &Transform::ALL[..] } else { &[Transform::Identity] };
    let key = |board: &Board| images.iter().map(|&t| board.transformed(t).tiles().to_vec()).min();
    let mut seen = HashSet::from([key(start)]);
    let mut layer = vec![start.clone()];
    let next_count = |_| {
        let children =
            layer.iter().flat_map(|board| Move::ALL.map(|direction| board.slide(direction)));
        layer = children.filter(|child| seen.insert(key(child))).collect();
        layer.len() as u64
    };
    (0..depth).map(next_count).collect()
}

fn assert_exact<const BITS: u32>(family: Family, side: usize, depth: usize) {
    let board = Generator::new(3).square(family, side);
    let search = Search::new().threads(4);
    for symmetry in [Symmetry::Full, Symmetry::None] {
        let context = Context::new(&search, &board, symmetry);
        let mut explorer = Explorer::with_hasher(
            &context,
            Keep::Links,
            BuildHasherDefault::<Weak<BITS>>::default(),
        );
        let counts: Vec<_> =
            (0..depth).map(|_| explorer.advance(None, |_, _| {}).unwrap().states).collect();
        assert_eq!(counts, plain_counts(&board, symmetry, depth), "{board:?}");
        explorer.frontier().unwrap();
        assert_links_replay(&context, explorer.layers());
    }
}

fn assert_links_replay(context: &Context, layers: &Layers) {
    let mut cursor = Cursor::new(context, layers);
    let boards: Vec<_> = (0..layers.state_count()).map(|state| cursor.board(state)).collect();
    for (state, board) in boards.iter().enumerate().take(layers[layers.len() - 1].ids.start) {
        assert_eq!(layers.of(state).max_tile(state), board.max_tile());
        for (direction, link) in Move::ALL.into_iter().zip(layers.of(state).links(state)) {
            let shown = link.map(|link| boards[link.target].transformed(link.transform.inverse()));
            assert_eq!(shown, Some(board.slide(direction)).filter(|after| after != board));
        }
    }
}

#[test]
fn counts_are_exact_when_every_hash_is_the_same() {
    assert_exact::<0>(Family::Low, 4, 8);
    assert_exact::<0>(Family::Mirrored, 12, 4);
    assert_exact::<0>(Family::Dense, 20, 4);
}

#[test]
fn counts_are_exact_when_many_hashes_are_the_same() {
    assert_exact::<10>(Family::Low, 6, 11);
    assert_exact::<10>(Family::Dense, 17, 7);
}

/// Holds up one thread now and then, so that others overtake it, even on one core.
#[derive(Default)]
struct Dawdling(std::hash::DefaultHasher);

impl Hasher for Dawdling {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn finish(&self) -> u64 {
        if self.0.finish().is_multiple_of(512) {
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        self.0.finish()
    }
}

#[test]
fn edges_that_are_overtaken_by_another_thread_still_come_first() {
    let board = Generator::new(3).square(Family::Mirrored, 6);
    let explore = |threads| {
        let search = Search::new().threads(threads);
        // Threads that have been started are woken for less work.
        search.limits.map(crate::runtime::Work::WORTH_STARTING, 0..2, drop);
        let context = Context::new(&search, &board, Symmetry::Full);
        let mut explorer =
            Explorer::with_hasher(&context, Keep::Links, BuildHasherDefault::<Dawdling>::default());
        let mut displaced = 0;
        for _ in 0..17 {
            explorer.advance(None, |_, _| {}).unwrap();
            displaced += explorer.expansion.as_ref().unwrap().displaced.len();
        }
        explorer.frontier().unwrap();
        assert_links_replay(&context, explorer.layers());
        (
            explorer
                .layers()
                .iter()
                .flat_map(|layer| layer.first_edges.to_vec())
                .collect::<Vec<_>>(),
            displaced,
        )
    };
    let alone = explore(1);
    let shared = explore(4);
    assert!(alone.0 == shared.0 && alone.1 == 0 && shared.1 > 20, "{} were displaced", shared.1);
}

#[test]
fn a_layer_of_several_batches_is_counted_exactly() {
    let board = Generator::new(0).square(Family::Dense, 9);
    let context = Context::new(&Search::new().threads(3), &board, Symmetry::Full);
    let mut explorer = Explorer::new(&context, Keep::Links);
    explorer.jobs_per_batch = 3;
    let counts: Vec<_> =
        (0..12).map(|_| explorer.advance(None, |_, _| {}).unwrap().states).collect();
    assert!(counts[10] as usize > 4 * 3 * STATES_PER_JOB, "{counts:?}");
    assert_eq!(counts, plain_counts(&board, Symmetry::Full, 12));
    explorer.frontier().unwrap();
    assert_links_replay(&context, explorer.layers());
}

#[test]
fn states_that_cannot_be_numbered_stop_the_search() {
    let context =
        Context::new(&Search::new(), &Generator::new(0).square(Family::Dense, 20), Symmetry::Full);
    let mut explorer = Explorer::new(&context, Keep::Links);
    explorer.max_sources = 21;
    let outcomes = [(); 4].map(|()| explorer.advance(None, |_, _| {}).err());
    assert_eq!(outcomes, [None, None, None, Some(Stop::Capacity)]);
    assert_eq!(
        Edge::new(Edge::MAX_SOURCES - 1, Move::Right).split(),
        Some((Edge::MAX_SOURCES - 1, Move::Right))
    );
}

#[test]
fn the_first_edge_wins_in_whatever_order_edges_come() {
    let mut table = Table::new();
    let same = |_| Some(Transform::Identity);
    let table = table.open();
    assert!(matches!(table.insert(7, Edge(20), same), Entry::New));
    assert!(matches!(table.insert(7, Edge(10), same), Entry::Displaced(Edge(20), _)));
    assert!(matches!(table.insert(7, Edge(15), same), Entry::Known(Edge(10), _)));
    assert!(matches!(table.insert(7, Edge(16), |_| None), Entry::New));
}
