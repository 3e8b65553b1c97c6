//! Tests that the explorer stays exact when hashes collide and when threads race.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::cursor::BoardCursor;
use super::explorer::STATES_PER_JOB;
use super::packed_edge::PackedEdge;
use super::transposition_table::{Insertion, TranspositionTable};
use super::*;
use crate::board::{Board, Move, Tile, Transform};
use crate::generate::{Family, Generator};
use crate::kernel::WordFormat;
use crate::runtime::Stop;

/// A hasher that produces only `2^BITS` different values, so that many boards collide.
#[derive(Default)]
struct WeakHasher<const BITS: u32>(u64);

impl<const BITS: u32> Hasher for WeakHasher<BITS> {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(0, |hash: u64, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        });
    }

    fn finish(&self) -> u64 {
        // All lower bits are set to 1. The largest hash then belongs in the last slot of the
        // transposition table, which tests that probes wrap around to the first slot.
        self.0 | u64::MAX >> BITS
    }
}

/// Returns the number of new boards at each depth from 1 on. This is a plain breadth-first search
/// that keeps the canonical form of every board in a `HashSet`.
fn plain_counts(start: &Board, symmetry: Symmetry, depth: usize) -> Vec<u64> {
    let state_of =
        |board: &Board| if symmetry == Symmetry::Full { board.canonical() } else { board.clone() };
    let mut seen = HashSet::from([state_of(start)]);
    let mut layer = vec![start.clone()];
    let mut counts = Vec::new();
    for _ in 0..depth {
        let children =
            layer.iter().flat_map(|board| Move::ALL.map(|direction| board.slide(direction)));
        layer = children.filter(|child| seen.insert(state_of(child))).collect();
        counts.push(layer.len() as u64);
    }
    counts
}

/// Explores a generated board with a hash of only `BITS` bits, and checks its counts and its links.
fn assert_exact<const BITS: u32>(family: Family, side: usize, depth: usize) {
    let board = Generator::new(3).square(family, side);
    let search = Search::new().threads(4);
    for symmetry in [Symmetry::Full, Symmetry::None] {
        let context = Context::new(&search, &board, symmetry);
        let mut explorer = Explorer::with_hasher(
            &context,
            Recording::Links,
            BuildHasherDefault::<WeakHasher<BITS>>::default(),
        );
        let counts: Vec<_> =
            (0..depth).map(|_| explorer.advance(None, |_, _| {}).unwrap().states).collect();
        assert_eq!(counts, plain_counts(&board, symmetry, depth), "{board:?}");
        explorer.number_frontier().unwrap();
        assert_links_replay(&context, explorer.layers());
    }
}

/// Checks that every recorded link leads to the board that [`Board::slide`] gives for that move.
fn assert_links_replay(context: &Context, layers: &StateLayers) {
    let mut cursor = BoardCursor::new(context, layers);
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
fn small_boards_have_equal_canonical_words_exactly_when_their_canonical_forms_are_equal() {
    let mut random = Generator::new(5);
    for (rows, cols) in (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols))) {
        let mut boards = Vec::new();
        for _ in 0..8 {
            // Every board gets a tile 2, so that all boards have the same smallest tile. A word stores
            // tiles relative to the smallest tile, so the words could not be compared otherwise.
            let mut tiles = random.scatter(rows * cols, 60, 1..=12);
            tiles[random.below(rows * cols)] = Tile::power(1);
            let board = Board::from_tiles(cols, tiles);
            let transforms = board.shape_preserving_transforms();
            boards.extend(transforms.iter().map(|&transform| board.transformed(transform)));
        }
        let mut pairs = HashSet::new();
        for board in &boards {
            let (format, word) = WordFormat::of(board, board.max_tile(), true).unwrap();
            let mut words = [word];
            format.canonicalise(&mut words);
            pairs.insert((board.canonical(), words[0]));
        }
        let forms: HashSet<_> = pairs.iter().map(|(form, _)| form).collect();
        let words: HashSet<_> = pairs.iter().map(|(_, word)| word).collect();
        assert_eq!((forms.len(), words.len()), (pairs.len(), pairs.len()), "{rows}x{cols}");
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
    assert_exact::<10>(Family::Dense, 17, 6);
}

/// A hasher that sometimes sleeps. Other threads then overtake the sleeping one, even on a machine
/// with one core.
#[derive(Default)]
struct SleepyHasher(std::hash::DefaultHasher);

impl Hasher for SleepyHasher {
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
        // Start the threads first. A search this small would not start them, but it does use
        // threads that are already running.
        search.limits.map(crate::runtime::Work::WORTH_STARTING, 0..2, drop);
        let context = Context::new(&search, &board, Symmetry::Full);
        let mut explorer = Explorer::with_hasher(
            &context,
            Recording::Links,
            BuildHasherDefault::<SleepyHasher>::default(),
        );
        let mut displaced = 0;
        for _ in 0..17 {
            explorer.advance(None, |_, _| {}).unwrap();
            displaced += explorer.expansion.as_ref().unwrap().displaced.len();
        }
        explorer.number_frontier().unwrap();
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
fn a_layer_of_several_rounds_is_counted_exactly() {
    let board = Generator::new(0).square(Family::Dense, 9);
    let context = Context::new(&Search::new().threads(3), &board, Symmetry::Full);
    let mut explorer = Explorer::new(&context, Recording::Links);
    explorer.jobs_per_round = 3;
    let counts: Vec<_> =
        (0..12).map(|_| explorer.advance(None, |_, _| {}).unwrap().states).collect();
    assert!(counts[10] as usize > 4 * 3 * STATES_PER_JOB, "{counts:?}");
    assert_eq!(counts, plain_counts(&board, Symmetry::Full, 12));
    explorer.number_frontier().unwrap();
    assert_links_replay(&context, explorer.layers());
}

#[test]
fn states_that_cannot_be_numbered_stop_the_search() {
    let context =
        Context::new(&Search::new(), &Generator::new(0).square(Family::Dense, 20), Symmetry::Full);
    let mut explorer = Explorer::new(&context, Recording::Links);
    explorer.max_sources = 21;
    let outcomes = [(); 4].map(|()| explorer.advance(None, |_, _| {}).err());
    assert_eq!(outcomes, [None, None, None, Some(Stop::Capacity)]);
    assert_eq!(
        PackedEdge::new(PackedEdge::MAX_SOURCES - 1, Move::Right).split(),
        Some((PackedEdge::MAX_SOURCES - 1, Move::Right))
    );
}

#[test]
fn the_first_edge_wins_in_whatever_order_edges_come() {
    let mut table = TranspositionTable::new();
    let same = |_| Some(Transform::Identity);
    let table = table.share();
    assert!(matches!(table.insert(7, PackedEdge(20), same), Insertion::New));
    assert!(matches!(
        table.insert(7, PackedEdge(10), same),
        Insertion::Displaced(PackedEdge(20), _)
    ));
    assert!(matches!(table.insert(7, PackedEdge(15), same), Insertion::Known(PackedEdge(10), _)));
    assert!(matches!(table.insert(7, PackedEdge(16), |_| None), Insertion::New));
}
