//! What a worker has written of a document.

use crate::pipeline::lock;
use crate::record::{Leaf, Stored};
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Whole records: text, which it derefs to, or else rows for Parquet.
#[derive(Debug, Default)]
pub struct Piece {
    text: Vec<u8>,
    /// The file may take these in exchange for empty ones, so a piece is written only once.
    leaves: Mutex<Vec<Leaf>>,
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
        self.leaves_mut().iter_mut().for_each(Leaf::clear);
        (self.rows, self.next_leaf, self.weight) = (0, 0, 0);
    }

    pub(super) fn leaves(&self) -> MutexGuard<'_, Vec<Leaf>> {
        lock(&self.leaves)
    }

    #[inline]
    fn leaves_mut(&mut self) -> &mut Vec<Leaf> {
        self.leaves.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has `write` append the row's next leaf, and say what that weighs. `new` makes the leaf for the first row.
    #[inline(always)]
    pub(super) fn push_leaf(&mut self, new: impl FnOnce() -> Leaf, write: impl FnOnce(&mut Leaf) -> usize) {
        let (place, leaves) = (self.next_leaf, self.leaves_mut());
        if place == leaves.len() {
            leaves.push(new());
        }
        self.weight += write(&mut leaves[place]);
        self.next_leaf += 1;
    }

    /// Appends the row's next leaves, just as they were read.
    #[inline]
    pub(super) fn push_stored(&mut self, Stored { leaves, place }: Stored) {
        for (from, first) in leaves {
            let part = from.part(first + place..first + place + 1);
            self.push_leaf(
                || from.emptied(),
                |leaf| {
                    leaf.extend(from, part.clone());
                    from.weight(part)
                },
            );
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
