use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::*;
use crate::board::{Board, Transform};
use crate::generate::{Family, Generator};
use crate::search::{Search, Symmetry};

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
    let (mut seen, mut layer) = (HashSet::from([key(start)]), vec![start.clone()]);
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
        let run = Run::new(&search, &board, symmetry);
        let mut explorer =
            Explorer::with_hasher(&run, BuildHasherDefault::<Weak<BITS>>::default()).unwrap();
        let counts: Vec<_> =
            (0..depth).map(|_| explorer.advance(None, |_, _| {}).unwrap().states).collect();
        assert_eq!(counts, plain_counts(&board, symmetry, depth), "{board:?}");
    }
}

#[test]
fn counts_are_exact_when_every_hash_is_the_same() {
    assert_exact::<0>(Family::Low, 4, 8);
    assert_exact::<0>(Family::Mirrored, 12, 4);
    assert_exact::<0>(Family::Dense, 20, 4);
}

#[test]
fn counts_are_exact_when_threads_collide() {
    assert_exact::<10>(Family::Low, 6, 11);
    assert_exact::<10>(Family::Dense, 17, 7);
}

#[test]
fn the_first_edge_wins_in_whatever_order_edges_come() {
    use table::Entry;
    let (search, board) = (Search::new(), Board::new([[2]]).unwrap());
    let run = Run::new(&search, &board, Symmetry::Full);
    let mut table = Table::new(&run).unwrap();
    let table = table.open();
    assert!(matches!(table.insert(7, Edge(20), |_| true), Entry::New));
    assert!(matches!(table.insert(7, Edge(10), |_| true), Entry::Displaced(Edge(20))));
    assert!(matches!(table.insert(7, Edge(15), |_| true), Entry::Known(Edge(10))));
    assert!(matches!(table.insert(7, Edge(16), |_| false), Entry::New));
}
