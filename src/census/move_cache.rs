//! Remembers the moves of every board that a thread has met.
//!
//! The start boards of a census lead to the same boards again and again. The first search that meets a
//! board slides it, canonicalises its four children, and finds their ids in a transposition table.
//! Every later search only reads those four ids, which is many times faster.

use std::hint::select_unpredictable;

use hashbrown::HashTable;

use super::HASHER;
use super::packed::{PackedShape, max_exponent};
use crate::space::Symmetry;

/// The number of a board in a [`MoveCache`]. The ids count up from 0 without gaps.
pub(super) type BoardId = u32;

/// The id of the empty board. It stands in for the child of a move that changes nothing.
pub(super) const NO_CHILD: BoardId = 0;
/// The placeholder that stands in for a board's children until its moves have been made.
const NOT_EXPANDED: [BoardId; 4] = [BoardId::MAX; 4];

/// The boards that one thread has met, and the moves between them.
pub(super) struct MoveCache<'a> {
    shape: &'a PackedShape,
    symmetry: Symmetry,
    /// The transposition table, which finds the id of a packed board.
    ids: HashTable<BoardId>,
    /// The packed board for each id. With symmetry on, it is in canonical form.
    boards: Vec<u64>,
    /// The exponent of the largest tile for each id.
    max_exponents: Vec<u8>,
    /// For each id, the ids of the boards after the four moves.
    children: Vec<[BoardId; 4]>,
}

impl<'a> MoveCache<'a> {
    pub(super) fn new(shape: &'a PackedShape, symmetry: Symmetry) -> Self {
        let (boards, max_exponents, children) = Default::default();
        let mut cache =
            Self { shape, symmetry, ids: HashTable::new(), boards, max_exponents, children };
        cache.clear();
        cache
    }

    /// Returns the number of boards in the cache.
    pub(super) fn len(&self) -> usize {
        self.boards.len()
    }

    /// Forgets all boards. This never changes a result, because boards are added again when needed.
    pub(super) fn clear(&mut self) {
        self.ids.clear();
        self.boards.clear();
        self.max_exponents.clear();
        self.children.clear();
        let empty_board = self.id_of(0);
        debug_assert_eq!(empty_board, NO_CHILD);
    }

    /// Returns the id of a packed board, and first adds the board to the cache if it is new.
    #[inline(always)]
    pub(super) fn id_of(&mut self, board: u64) -> BoardId {
        let hash = HASHER.hash_one(board);
        if let Some(&id) = self.ids.find(hash, |&id| self.boards[id as usize] == board) {
            return id;
        }
        let id = self.boards.len() as BoardId;
        self.boards.push(board);
        self.max_exponents.push(max_exponent(board));
        self.children.push(NOT_EXPANDED);
        self.ids.insert_unique(hash, id, |&id| HASHER.hash_one(self.boards[id as usize]));
        id
    }

    /// Returns the exponent of the largest tile of the board with this `id`.
    #[inline]
    pub(super) fn max_exponent(&self, id: BoardId) -> u8 {
        self.max_exponents[id as usize]
    }

    /// Returns the ids of the boards after the four moves. The board must have been expanded.
    #[inline]
    pub(super) fn children(&self, id: BoardId) -> [BoardId; 4] {
        self.children[id as usize]
    }

    /// Makes the moves of each of these boards, unless the cache has them already. This adds at most
    /// four boards for each id.
    #[inline(never)]
    pub(super) fn expand(&mut self, ids: &[BoardId]) {
        // The boards are handled in small groups. Each step is done for the whole group before the next
        // step begins. This is faster than finishing one board at a time, because the CPU can overlap
        // the same step for several boards.
        const GROUP_LEN: usize = 64;
        for group in ids.chunks(GROUP_LEN) {
            let mut parents = [NO_CHILD; GROUP_LEN];
            let mut parent_count = 0;
            for &id in group {
                parents[parent_count] = id;
                parent_count += usize::from(self.children(id)[0] == NOT_EXPANDED[0]);
            }
            let parents = &parents[..parent_count];

            let mut child_boards = [[0; 4]; GROUP_LEN];
            for (children, &id) in child_boards.iter_mut().zip(parents) {
                let parent = self.boards[id as usize];
                *children = self.shape.children(parent);
                for child in children {
                    *child = select_unpredictable(*child == parent, 0, *child);
                }
            }
            if self.symmetry == Symmetry::Full {
                for child in child_boards[..parent_count].as_flattened_mut() {
                    *child = self.shape.canonical(*child);
                }
            }
            for (children, &id) in child_boards.iter().zip(parents) {
                for (direction, &child) in children.iter().enumerate() {
                    self.children[id as usize][direction] = self.id_of(child);
                }
            }
        }
    }
}
