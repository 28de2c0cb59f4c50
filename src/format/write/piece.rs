//! What a worker has written of a document.

use crate::record::{Leaf, Stored};
use std::ops::{Deref, DerefMut};

/// Whole records: text, which it derefs to, or else rows for Parquet.
#[derive(Debug, Default)]
pub struct Piece {
    text: Vec<u8>,
    pub(super) leaves: Vec<Leaf>,
    /// The rows that are complete, and the leaf that the next one has got to.
    pub(super) rows: usize,
    next_leaf: usize,
    weight: usize,
}

impl Piece {
    /// About the bytes that it holds.
    #[inline]
    pub fn size(&self) -> usize {
        self.text.len() + self.weight
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.rows == 0
    }

    /// Keeps its room, for more of the same document.
    pub fn clear(&mut self) {
        self.text.clear();
        self.leaves.iter_mut().for_each(Leaf::clear);
        (self.rows, self.next_leaf, self.weight) = (0, 0, 0);
    }

    /// Has `write` append the row's next leaf. `new` makes that leaf for the first row.
    #[inline]
    pub(super) fn push_leaf(&mut self, new: impl FnOnce() -> Leaf, write: impl FnOnce(&mut Leaf)) {
        if self.next_leaf == self.leaves.len() {
            self.leaves.push(new());
        }
        let leaf = &mut self.leaves[self.next_leaf];
        let start = leaf.end();
        write(leaf);
        self.weight += leaf.weight(start..leaf.end());
        self.next_leaf += 1;
    }

    /// Appends the row's next leaves, just as they were read.
    #[inline]
    pub(super) fn push_stored(&mut self, Stored { leaves, place }: Stored) {
        for (from, first) in leaves {
            let part = from.part(first + place..first + place + 1);
            self.push_leaf(|| from.emptied(), |leaf| leaf.extend(from, part));
        }
    }

    #[inline]
    pub(super) fn end_row(&mut self) {
        (self.rows, self.next_leaf) = (self.rows + 1, 0);
    }
}

impl<Text: Into<Vec<u8>>> From<Text> for Piece {
    fn from(text: Text) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl Deref for Piece {
    type Target = Vec<u8>;

    #[inline]
    fn deref(&self) -> &Vec<u8> {
        &self.text
    }
}

impl DerefMut for Piece {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.text
    }
}
